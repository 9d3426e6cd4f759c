//! The window: a tree of relm4 components that mirrors the original form.
//!
//! Components show the state that `App` sends them and report what the user did. The game's logic
//! is in `inarow_core::session`.

mod about;
mod accessible;
mod actions;
mod app;
mod appearance;
mod backend;
mod board;
mod confirm;
mod controls;
mod file_chooser;
mod help;
mod knowledge;
mod learned_data;
mod notices;
mod paint;
mod picker;
mod plugins;
mod preferences;
mod radio_group;
mod remark;
mod setup;
mod sound;
mod status;
mod tournament;
mod wording;

use std::process::ExitCode;

use gtk::{gio, glib};
use relm4::RelmApp;

const APP_ID: &str = "app.inarow.InARow";
const APP_NAME: &str = "In a Row";

pub fn run() -> ExitCode {
    glib::set_application_name(APP_NAME);
    if gtk::init().is_err() {
        eprintln!("error: there is no display for the window; `inarow --help` lists the commands");
        return ExitCode::FAILURE;
    }
    // libadwaita finds the style sheet, the icon and the shortcuts window there by the id.
    gio::resources_register_include!("resources.gresource").expect("build.rs made the resources");
    gtk::Window::set_default_icon_name(APP_ID);
    let application = adw::Application::builder().application_id(APP_ID).build();
    RelmApp::from_app(application).with_args(Vec::new()).run::<app::App>(());
    ExitCode::SUCCESS
}
