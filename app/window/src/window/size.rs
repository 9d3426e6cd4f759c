//! The window's size, from one run to the next.

use std::rc::Rc;
use std::time::Duration;

use inarow_store::WindowSize;

use crate::prelude::*;
use crate::shared::SharedSettings;

/// A drag is many sizes, and only the last is saved.
const SETTLED: Duration = Duration::from_millis(400);

pub fn remember(window: &adw::ApplicationWindow, settings: &SharedSettings) {
    let WindowSize { width, height, maximized } = settings.get().window.within_limits();
    window.set_default_size(width, height);
    window.set_maximized(maximized);
    let timer = Rc::new(Timer::default());
    for property in ["default-width", "default-height", "maximized"] {
        let settings = settings.clone();
        let timer = timer.clone();
        window.connect_notify_local(Some(property), move |window, _| {
            let window = window.clone();
            let settings = settings.clone();
            timer.set(SETTLED, move || save(&window, &settings));
        });
    }
}

pub fn save(window: &adw::ApplicationWindow, settings: &SharedSettings) {
    let (width, height) = window.default_size();
    let size = WindowSize { width, height, maximized: window.is_maximized() };
    settings.change(|settings| settings.window = size);
}
