//! A short message in a bar at the foot of a window. It has room of its own, since a toast that
//! floats would cover a button on one page or another. A new one takes the place of the last.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::prelude::*;

const TIME_TO_READ: Duration = Duration::from_secs(5);
/// Time to read it, decide, and reach the button by keyboard.
const TIME_TO_ANSWER: Duration = Duration::from_secs(12);
/// The window's CSS class while a toast shows. A page with a board then gives up room from its
/// text, so that the board keeps its size.
const WITH_TOAST: &str = "with-toast";

pub struct Toasts {
    pub bar: gtk::Box,
    label: gtk::Label,
    button: gtk::Button,
    pressed: RefCell<Option<Box<dyn FnOnce()>>>,
    timer: Timer,
}

impl Toasts {
    pub fn new() -> Rc<Toasts> {
        relm4::view! {
            bar = gtk::Box {
                set_visible: false,
                set_spacing: 6,
                add_css_class: "toast",

                #[name = "label"]
                layout::paragraph("") -> gtk::Label {
                    set_hexpand: true,
                    set_yalign: 0.5,
                },
                #[name = "button"]
                gtk::Button {
                    set_valign: Align::Center,
                    set_focus_on_click: false,
                },
                #[name = "dismiss"]
                gtk::Button {
                    set_icon_name: "window-close-symbolic",
                    set_icon_label: &tr!("Dismiss"),
                    set_valign: Align::Center,
                    set_focus_on_click: false,
                    set_css_classes: &["flat", "circular"],
                },
            }
        }
        let pressed = RefCell::default();
        let toasts = Rc::new(Toasts { bar, label, button, pressed, timer: Timer::default() });
        toasts.on_click(&dismiss, Toasts::hide);
        toasts.on_click(&toasts.button, |toasts| {
            let pressed = toasts.pressed.take();
            toasts.hide();
            if let Some(pressed) = pressed {
                pressed();
            }
        });
        toasts
    }

    pub fn show(self: &Rc<Self>, text: &str) {
        self.pressed.take();
        self.button.set_visible(false);
        self.present(text, TIME_TO_READ);
    }

    /// Shows a toast with a button that calls `pressed`.
    pub fn offer(self: &Rc<Self>, text: &str, button: &str, pressed: impl FnOnce() + 'static) {
        self.pressed.replace(Some(Box::new(pressed)));
        self.button.set_label(button);
        self.button.set_visible(true);
        self.present(text, TIME_TO_ANSWER);
    }

    fn on_click(self: &Rc<Self>, button: &gtk::Button, act: fn(&Toasts)) {
        let toasts = Rc::downgrade(self);
        button.connect_clicked(move |_| {
            if let Some(toasts) = toasts.upgrade() {
                act(&toasts);
            }
        });
    }

    fn present(self: &Rc<Self>, text: &str, time: Duration) {
        self.label.set_label(text);
        self.bar.set_visible(true);
        if let Some(window) = self.bar.root() {
            window.add_css_class(WITH_TOAST);
        }
        speech::announce(&self.bar, text);
        self.hide_after(time);
    }

    /// The toast stays for as long as the pointer or the focus is on it.
    fn hide_after(self: &Rc<Self>, time: Duration) {
        let toasts = Rc::downgrade(self);
        self.timer.set(time, move || {
            let Some(toasts) = toasts.upgrade() else { return };
            let in_use = gtk::StateFlags::PRELIGHT | gtk::StateFlags::FOCUS_WITHIN;
            if toasts.bar.state_flags().intersects(in_use) {
                toasts.hide_after(TIME_TO_READ);
            } else {
                toasts.hide();
            }
        });
    }

    pub fn hide(&self) {
        self.timer.clear();
        self.pressed.take();
        let had_focus = self.bar.state_flags().contains(gtk::StateFlags::FOCUS_WITHIN);
        self.bar.set_visible(false);
        if let Some(window) = self.bar.root() {
            window.remove_css_class(WITH_TOAST);
            if had_focus {
                // A page's keys work only while the focus is in it.
                window.set_focus(gtk::Widget::NONE);
                window.child_focus(gtk::DirectionType::TabBackward);
            }
        }
    }
}
