//! One toast at a time. A new one takes the place of the last, rather than wait behind it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gtk::glib;

/// libadwaita 1.2 reads freed memory if a toast has faded out before it has slid in. So each such
/// movement is given time to end before the next begins.
const MOVEMENT: Duration = Duration::from_millis(350);

#[derive(Default)]
pub struct Toasts {
    pub overlay: adw::ToastOverlay,
    shown: Cell<Option<adw::Toast>>,
    waiting: RefCell<Option<adw::Toast>>,
    movements: Cell<u32>,
}

impl Toasts {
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
        self.waiting.replace(Some(toast.clone()));
        self.advance();
        toast
    }

    fn advance(self: &Rc<Self>) {
        if self.movements.get() > 0 || self.waiting.borrow().is_none() {
            return;
        }
        if let Some(earlier) = self.shown.take() {
            earlier.dismiss();
        } else if let Some(toast) = self.waiting.take() {
            self.shown.set(Some(toast.clone()));
            self.overlay.add_toast(toast);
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
