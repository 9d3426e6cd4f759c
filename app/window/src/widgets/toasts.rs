//! One toast at a time. A new one takes the place of the last, rather than wait behind it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gtk::glib;
use gtk::prelude::*;

use super::speech;

/// libadwaita 1.2 reads freed memory if a toast has faded out before it has slid in. So each such
/// movement is given time to end before the next begins.
const MOVEMENT: Duration = Duration::from_millis(350);
/// The libadwaita 1.x from which a toast speaks for itself.
const FIRST_TO_ANNOUNCE: u32 = 6;

/// Shows a toast that has this text.
type Add = dyn Fn(adw::Toast, &str);

pub struct Toasts {
    add: Box<Add>,
    shown: Cell<Option<adw::Toast>>,
    waiting: RefCell<Option<(adw::Toast, String)>>,
    movements: Cell<u32>,
}

impl Toasts {
    /// `add` puts a toast on `place`, an overlay or a window.
    pub fn new<W: IsA<gtk::Widget>>(place: W, add: fn(&W, adw::Toast)) -> Rc<Toasts> {
        let add = move |toast, text: &str| {
            add(&place, toast);
            if adw::minor_version() < FIRST_TO_ANNOUNCE {
                speech::announce(&place, text);
            }
        };
        Rc::new(Toasts {
            add: Box::new(add),
            shown: Cell::default(),
            waiting: RefCell::default(),
            movements: Cell::default(),
        })
    }

    pub fn show(self: &Rc<Self>, text: &str, button: Option<&str>) -> adw::Toast {
        let toast = adw::Toast::new(&glib::markup_escape_text(text));
        toast.set_button_label(button);
        // Time to read it, decide, and reach the button by keyboard.
        toast.set_timeout(if button.is_some() { 12 } else { 5 });
        let toasts = Rc::downgrade(self);
        toast.connect_dismissed(move |_| {
            if let Some(toasts) = toasts.upgrade() {
                toasts.shown.take();
                toasts.await_movement();
            }
        });
        self.waiting.replace(Some((toast.clone(), text.to_owned())));
        self.advance();
        toast
    }

    fn advance(self: &Rc<Self>) {
        if self.movements.get() > 0 || self.waiting.borrow().is_none() {
            return;
        }
        if let Some(earlier) = self.shown.take() {
            earlier.dismiss();
        } else if let Some((toast, text)) = self.waiting.take() {
            self.shown.set(Some(toast.clone()));
            (self.add)(toast, &text);
            self.await_movement();
        }
    }

    fn await_movement(self: &Rc<Self>) {
        self.movements.update(|count| count + 1);
        let toasts = self.clone();
        glib::timeout_add_local_once(MOVEMENT, move || {
            toasts.movements.update(|count| count - 1);
            toasts.advance();
        });
    }
}
