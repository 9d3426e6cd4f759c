//! What is left out of start-up, or put off until the window is on the screen.

use std::rc::Rc;
use std::time::Duration;
use std::{env, fs};

use crate::prelude::*;
use crate::shared::{Request, Shell};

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

    adw::StyleManager::default();
    if let Some(blank) = &blank {
        gio::resources_unregister(blank);
    }
}

/// Has another thread read the icon theme's folders while the widgets are made. The application has
/// just added its own folder, which made GTK forget what it had read.
#[allow(unsafe_code, reason = "the bindings do not say that a theme can be read from any thread")]
pub fn read_icons_meanwhile() {
    struct SharedTheme(gtk::IconTheme);
    // SAFETY: GTK guards a theme with a lock so that lookups can run on any thread, and a lookup is all
    // that is done with it. The display keeps the theme alive, so this thread never finalises it.
    unsafe impl Send for SharedTheme {}
    impl SharedTheme {
        fn read(self) {
            self.0.has_icon("open-menu-symbolic");
        }
    }

    if let Some(display) = gdk::Display::default() {
        let theme = SharedTheme(gtk::IconTheme::for_display(&display));
        std::thread::spawn(move || theme.read());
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

/// The first launch and every later one present the window, with any file that was given.
pub fn answer_launches(application: &adw::Application, shell: Shell) {
    let window = shell.window.clone();
    application.connect_activate(move |_| window.present());
    application.connect_open(move |_, files, _| {
        shell.window.present();
        let Some(path) = files.iter().find_map(|file| file.path()) else { return };
        let asked = shell.clone();
        // A dialog about the file takes its shape from the window's size.
        after_first_frame(&shell.window, move || asked.request(Request::Open(path)));
    });
}
