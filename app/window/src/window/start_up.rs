//! What is left out of start-up, or put off until the window is on the screen.

use std::rc::Rc;
use std::time::Duration;
use std::{env, fs};

use crate::prelude::*;

/// A window that starts hidden paints nothing, and must still get its plugins.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Device files through which a graphics card draws: any with a kernel driver, NVIDIA's, and WSL's.
const GRAPHICS_CARDS: [(&str, &str); 3] =
    [("/dev/dri", "renderD"), ("/dev", "nvidia"), ("/dev", "dxg")];

/// With no graphics card, GTK would draw through a software OpenGL driver, which is slower than
/// cairo and doubles both start-up and memory. Before 4.16 it loads that driver even for cairo.
///
/// Call it before any thread is started.
#[allow(unsafe_code, reason = "the environment is the only way to tell GTK")]
pub fn choose_renderer() {
    // SAFETY: there is no other thread yet to read the environment.
    let set = |name, value| unsafe { env::set_var(name, value) };
    if env::var_os("GSK_RENDERER").is_none() && !has_graphics_card() {
        set("GSK_RENDERER", "cairo");
    }
    let draws_with_cairo = env::var_os("GSK_RENDERER").is_some_and(|name| name == "cairo");
    if draws_with_cairo && gtk::minor_version() < 16 && env::var_os("GDK_DEBUG").is_none() {
        set("GDK_DEBUG", "gl-disable");
    }
}

fn has_graphics_card() -> bool {
    GRAPHICS_CARDS.iter().any(|(folder, prefix)| {
        let mut devices = fs::read_dir(folder).into_iter().flatten().flatten();
        devices.any(|device| device.file_name().to_string_lossy().starts_with(prefix))
    })
}

/// Loads libadwaita's style sheet, which the application would do later and more slowly.
pub fn load_style() {
    // GTK parses its own theme first, only for libadwaita to replace it, unless the user names one.
    let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/blank-theme.gresource"));
    let mut blank = None;
    if env::var_os("GTK_THEME").is_none() {
        blank = gio::Resource::from_data(&glib::Bytes::from_static(bytes)).ok();
    }
    if let Some(blank) = &blank {
        gio::resources_register(blank);
    }
    // Asking for the icon theme makes another thread read its folders meanwhile.
    if let Some(display) = gdk::Display::default() {
        gtk::IconTheme::for_display(&display);
    }
    adw::StyleManager::default();
    if let Some(blank) = &blank {
        gio::resources_unregister(blank);
    }
}

/// Calls `then` once, when `window` has painted its first frame.
pub fn after_first_frame(window: &impl IsA<gtk::Widget>, then: impl FnOnce() + 'static) {
    let then = Rc::new(crate::widgets::once(|()| then()));
    let run = move || then(());
    glib::timeout_add_local_once(LONGEST_WAIT, run.clone());
    window.add_tick_callback(move |_, _| {
        glib::idle_add_local_once(run.clone());
        glib::ControlFlow::Break
    });
}
