//! What the main menu and the keyboard shortcuts do.

use gtk::gio;
use gtk::prelude::*;
use inarow_core::play::session::Event;
use tr::tr;

use super::app::{Message, Page, Transfer};

/// A name, its keys as GTK writes them, and what it sends.
type Action = (&'static str, &'static [&'static str], fn() -> Message);

const ACTIONS: &[Action] = &[
    ("new-game", &["<Control>n"], || Message::Play(Event::Start)),
    ("undo", &["<Control>z"], || Message::Play(Event::Undo)),
    ("redo", &["<Control><Shift>z"], || Message::Play(Event::Redo)),
    ("hint", &["<Control>h"], || Message::Hint),
    ("analysis", &["<Control>e"], || Message::SwitchAnalysis),
    ("review", &["<Control>r"], || Message::Review),
    ("open", &["<Control>o"], || Message::Transfer(Transfer::ChooseToOpen)),
    ("save", &["<Control>s"], || Message::Transfer(Transfer::ChooseToSave)),
    ("export", &["<Control><Shift>s"], || Message::Transfer(Transfer::ChooseToExport)),
    ("copy", &["<Control>c"], || Message::Transfer(Transfer::Copy)),
    ("paste", &["<Control>v"], || Message::Transfer(Transfer::Paste)),
    ("history", &["<Control><Shift>h"], || Message::Open(Page::History)),
    ("knowledge", &["<Control>k"], || Message::Open(Page::Knowledge)),
    ("tournament", &["<Control>t"], || Message::Open(Page::Tournament)),
    ("plugins", &["<Control>p"], || Message::Open(Page::Plugins)),
    ("preferences", &["<Control>comma"], || Message::Open(Page::Preferences)),
    ("shortcuts", &["<Control>question"], || Message::Open(Page::Shortcuts)),
    ("help", &["F1"], || Message::Open(Page::Help)),
    ("about", &[], || Message::Open(Page::About)),
    ("quit", &["<Control>q", "<Control>w"], || Message::Quit),
];

pub struct Actions(gio::ActionMap);

impl Actions {
    pub fn install(window: &adw::ApplicationWindow, sender: &relm4::Sender<Message>) -> Actions {
        // Behind the focused widget, so that a text field keeps its own Copy and Undo.
        let shortcuts = gtk::ShortcutController::new();
        for &(name, keys, message) in ACTIONS {
            let action = match name {
                "analysis" => gio::SimpleAction::new_stateful(name, None, &false.into()),
                _ => gio::SimpleAction::new(name, None),
            };
            let sender = sender.clone();
            action.connect_activate(move |_, _| sender.emit(message()));
            window.add_action(&action);
            // A menu shows the last that was added.
            for trigger in keys.iter().rev().map(|keys| gtk::ShortcutTrigger::parse_string(keys)) {
                let action = gtk::NamedAction::new(&format!("win.{name}"));
                shortcuts.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
            }
        }
        window.add_controller(shortcuts);
        Actions(window.clone().upcast())
    }

    pub fn enable(&self, name: &str, enabled: bool) {
        self.find(name).inspect(|action| action.set_enabled(enabled));
    }

    pub fn tick(&self, name: &str, ticked: bool) {
        self.find(name).inspect(|action| action.set_state(&ticked.into()));
    }

    fn find(&self, name: &str) -> Option<gio::SimpleAction> {
        self.0.lookup_action(name).and_downcast()
    }
}

/// The keys of an action, as the shortcuts window takes them.
pub fn keys(name: &str) -> String {
    ACTIONS.iter().filter(|action| action.0 == name).map(|action| action.1.join(" ")).collect()
}

pub fn main_menu() -> gio::Menu {
    let section = |items: &[(String, &str)]| {
        let section = gio::Menu::new();
        for (label, action) in items {
            section.append(Some(label), Some(&format!("win.{action}")));
        }
        section
    };
    let game = section(&[
        (tr!("_New Game"), "new-game"),
        (tr!("_Open…"), "open"),
        (tr!("_Save As…"), "save"),
    ]);
    let sharing = [
        (tr!("_Copy Game"), "copy"),
        (tr!("_Paste Game"), "paste"),
        (tr!("_Export Picture…"), "export"),
    ];
    game.append_submenu(Some(&tr!("_Copy and Export")), &section(&sharing));
    let sections = [
        game,
        section(&[
            (tr!("Anal_ysis"), "analysis"),
            (tr!("_Review Game"), "review"),
            (tr!("H_istory"), "history"),
        ]),
        section(&[
            (tr!("Know_ledge"), "knowledge"),
            (tr!("_Tournament"), "tournament"),
            (tr!("Plu_gins"), "plugins"),
        ]),
        section(&[
            (tr!("_Preferences"), "preferences"),
            (tr!("_Keyboard Shortcuts"), "shortcuts"),
            (tr!("_Help"), "help"),
            (tr!("_About In a Row"), "about"),
        ]),
        section(&[(tr!("_Quit"), "quit")]),
    ];
    let menu = gio::Menu::new();
    sections.iter().for_each(|section| menu.append_section(None, section));
    menu
}
