//! The window's size, from one run to the next.

use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;
use inarow_store::WindowSize;

use crate::services::Services;
use crate::widgets::timer::Timer;

/// A drag is many sizes, and only the last is saved.
const SETTLED: Duration = Duration::from_millis(400);

pub fn remember(services: &Rc<Services>) {
    let WindowSize { width, height, maximized } = services.settings().window.within_limits();
    services.window.set_default_size(width, height);
    services.window.set_maximized(maximized);
    let timer = Rc::new(Timer::default());
    for property in ["default-width", "default-height", "maximized"] {
        let (owner, timer) = (services.clone(), timer.clone());
        services.window.connect_notify_local(Some(property), move |_, _| {
            let services = owner.clone();
            timer.set(SETTLED, move || save(&services));
        });
    }
}

pub fn save(services: &Services) {
    let ((width, height), maximized) =
        (services.window.default_size(), services.window.is_maximized());
    services.change_settings(|settings| settings.window = WindowSize { width, height, maximized });
}
