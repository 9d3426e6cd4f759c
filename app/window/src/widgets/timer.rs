use std::cell::Cell;
use std::time::Duration;

use gtk::glib;

/// Calls one thing later. Setting it again, or dropping it, takes back the call that was set.
#[derive(Default)]
pub struct Timer(Cell<Option<glib::JoinHandle<()>>>);

impl Timer {
    pub fn set(&self, wait: Duration, then: impl FnOnce() + 'static) {
        self.clear();
        self.0.set(Some(glib::spawn_future_local(async move {
            glib::timeout_future(wait).await;
            then();
        })));
    }

    pub fn send<M: 'static>(&self, wait: Duration, page: &relm4::Sender<M>, message: M) {
        let page = page.clone();
        self.set(wait, move || drop(page.send(message)));
    }

    pub fn clear(&self) {
        if let Some(waiting) = self.0.take() {
            waiting.abort();
        }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.clear();
    }
}
