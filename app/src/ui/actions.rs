//! The main menu and the keyboard shortcuts. `data/shortcuts.ui` lists them for the user.

use gtk::gio;
use gtk::prelude::*;
use inarow_core::session::Event;

use super::app::{Message, Page};

type Action = (&'static str, &'static [&'static str], fn() -> Message);

const ACTIONS: &[Action] = &[
    ("new-game", &["<Control>n"], || Message::Play(Event::Start)),
    ("undo", &["<Control>z"], || Message::Play(Event::Undo)),
    ("redo", &["<Control><Shift>z"], || Message::Play(Event::Redo)),
    ("knowledge", &["<Control>k"], || Message::Open(Page::Knowledge)),
    ("tournament", &["<Control>t"], || Message::Open(Page::Tournament)),
    ("plugins", &["<Control>p"], || Message::Open(Page::Plugins)),
    ("preferences", &["<Control>comma"], || Message::Open(Page::Preferences)),
    ("help", &["F1"], || Message::Open(Page::Help)),
    ("about", &[], || Message::Open(Page::About)),
    ("quit", &["<Control>q", "<Control>w"], || Message::Quit),
];

pub fn install(window: &adw::ApplicationWindow, sender: &relm4::Sender<Message>) {
    for &(name, accelerators, message) in ACTIONS {
        let (action, sender) = (gio::SimpleAction::new(name, None), sender.clone());
        action.connect_activate(move |_, _| sender.emit(message()));
        window.add_action(&action);
        relm4::main_application().set_accels_for_action(&format!("win.{name}"), accelerators);
    }
}

pub fn main_menu() -> gio::Menu {
    let sections: [&[(&str, &str)]; 4] = [
        &[("_New Game", "win.new-game")],
        &[
            ("Know_ledge", "win.knowledge"),
            ("_Tournament", "win.tournament"),
            ("Plu_gins", "win.plugins"),
        ],
        &[
            ("_Preferences", "win.preferences"),
            ("_Keyboard Shortcuts", "win.show-help-overlay"),
            ("_Help", "win.help"),
            ("_About In a Row", "win.about"),
        ],
        &[("_Quit", "win.quit")],
    ];
    let menu = gio::Menu::new();
    for items in sections {
        let section = gio::Menu::new();
        items.iter().for_each(|(label, action)| section.append(Some(label), Some(action)));
        menu.append_section(None, &section);
    }
    menu
}
