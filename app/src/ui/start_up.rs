//! What is left out of start-up, or put off until the window is on the screen.

use std::cell::Cell;
use std::env;
use std::rc::Rc;
use std::time::Duration;

use gtk::glib;
use gtk::prelude::*;

/// A window that starts hidden paints nothing, and must still get its plugins.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Before 4.16, GTK loads the OpenGL driver even when it is told to draw with cairo. That is a
/// quarter of start-up, and with a software driver half of the memory.
///
/// Call it before any thread is started.
#[allow(unsafe_code, reason = "the environment is the only way to tell GTK")]
pub fn skip_unused_opengl() {
    let draws_with_cairo = env::var_os("GSK_RENDERER").is_some_and(|name| name == "cairo");
    if draws_with_cairo && gtk::minor_version() < 16 && env::var_os("GDK_DEBUG").is_none() {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { env::set_var("GDK_DEBUG", "gl-disable") };
    }
}

/// Calls `then` once, when `window` has painted its first frame.
pub fn after_first_frame(window: &impl IsA<gtk::Widget>, then: impl FnOnce() + 'static) {
    let waiting = Rc::new(Cell::new(Some(then)));
    let run = move || waiting.take().into_iter().for_each(|then| then());
    glib::timeout_add_local_once(LONGEST_WAIT, run.clone());
    window.add_tick_callback(move |_, _| {
        glib::idle_add_local_once(run.clone());
        glib::ControlFlow::Break
    });
}
