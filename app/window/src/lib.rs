//! The window: a tree of relm4 components that mirrors the original form.
//!
//! `window` is the root, and only navigates. Each page is a folder that shows its model from
//! `inarow_model`, and imports no other page.

mod actions;
pub mod board;
mod games;
mod lab;
mod play;
mod practice;
mod preferences;
mod prelude;
mod shared;
mod study;
mod transfer;
mod widgets;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use gtk::prelude::*;
use gtk::{gio, glib};
use inarow_base::translation;
use inarow_model::wording;
use relm4::prelude::*;
use window::about::APP_ID;
pub use window::start_up::choose_renderer;

/// Opens the window, or presents the one that is open and hands it `file`.
pub fn run(file: Option<PathBuf>) -> ExitCode {
    choose_renderer();
    let languages = glib::language_names();
    translation::activate(languages.iter().map(|name| name.as_str()));
    glib::set_application_name(&wording::app_name());
    if gtk::init().is_err() {
        eprintln!("error: there is no display for the window; `inarow --help` lists the commands");
        return ExitCode::FAILURE;
    }
    window::start_up::load_style();
    // libadwaita finds the style sheet and the icons there by the id.
    gio::resources_register_include!("resources.gresource").expect("build.rs made the resources");
    // Not through `RelmApp`, whose `run` never returns in a second instance.
    let application = adw::Application::new(Some(APP_ID), gio::ApplicationFlags::HANDLES_OPEN);
    application.connect_startup(|application| {
        window::start_up::read_icons_meanwhile();
        window::Window::builder().launch(application.clone()).detach().detach_runtime();
    });
    // As a URI, which is text whatever bytes the name has.
    let uri = file.map(|file| gio::File::for_path(file).uri().into());
    let arguments: Vec<String> = std::iter::once("inarow".to_owned()).chain(uri).collect();
    application.run_with_args(&arguments).into()
}
