//! The window: a tree of relm4 components that mirrors the original form.
//!
//! Components show the state that `App` sends them and report what the user did. The game's logic
//! is in `inarow_core::play::session`.

mod about;
mod accessible;
mod actions;
mod app;
pub mod appearance;
mod backend;
pub mod board;
mod confirm;
mod controls;
mod file_chooser;
mod game_chooser;
mod header;
mod help;
mod history;
mod knowledge;
mod learned_data;
mod notices;
mod page;
mod paint;
mod picker;
mod plugins;
mod preferences;
mod radio_group;
mod remark;
mod review;
mod setup;
mod shortcuts;
mod sound;
mod start_up;
mod status;
mod tournament;
mod wording;

use std::path::PathBuf;
use std::process::ExitCode;

use gtk::prelude::*;
use gtk::{gio, glib};
use inarow_core::translation;
use relm4::RelmApp;

const APP_ID: &str = "app.inarow.InARow";

/// Opens the window, or hands `file` to the one that is open.
pub fn run(file: Option<PathBuf>) -> ExitCode {
    start_up::skip_unused_opengl();
    let languages = glib::language_names();
    if let Some(catalogue) = translation::activate(languages.iter().map(|name| name.as_str())) {
        tr::set_translator!(catalogue);
    }
    glib::set_application_name(&wording::app_name());
    if gtk::init().is_err() {
        eprintln!("error: there is no display for the window; `inarow --help` lists the commands");
        return ExitCode::FAILURE;
    }
    // libadwaita finds the style sheet and the icons there by the id.
    gio::resources_register_include!("resources.gresource").expect("build.rs made the resources");
    let application = adw::Application::new(Some(APP_ID), gio::ApplicationFlags::HANDLES_OPEN);
    // As a URI, which is text whatever bytes the name has.
    let uri = file.map(|file| gio::File::for_path(file).uri().into());
    let arguments = std::iter::once("inarow".to_owned()).chain(uri).collect();
    RelmApp::from_app(application).with_args(arguments).run::<app::App>(());
    ExitCode::SUCCESS
}
