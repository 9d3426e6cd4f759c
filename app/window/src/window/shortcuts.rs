//! The page that lists the keyboard shortcuts. GTK's own does not fit a narrow screen.

use crate::actions::{Action, LabSection, Place, PlayAction, Share};
use crate::prelude::*;

fn keys(action: impl Into<Action>) -> String {
    action.into().keys()
}

fn groups() -> [(String, Vec<(String, String)>); 6] {
    let game = vec![
        (tr!("New Game"), keys(PlayAction::NewGame)),
        (tr!("Undo"), keys(PlayAction::Undo)),
        (tr!("Redo"), keys(PlayAction::Redo)),
        (tr!("Hint"), keys(PlayAction::Hint)),
        (tr!("Analysis"), keys(PlayAction::Analysis)),
        (tr!("Game Setup"), keys(PlayAction::Form)),
    ];
    let lab = |section| keys(Place::Lab(Some(section)));
    let pages = vec![
        (tr!("Play"), keys(Place::Play)),
        (tr!("Practice"), keys(Place::Practice)),
        (tr!("Other Parts of Practice"), "<Control>Page_Up <Control>Page_Down".into()),
        (tr!("Games"), keys(Place::Games)),
        (tr!("Lab"), keys(Place::Lab(None))),
        (tr!("Learning"), lab(LabSection::Learning)),
        (tr!("Tournament"), lab(LabSection::Tournament)),
        (tr!("Plugins"), lab(LabSection::Plugins)),
    ];
    let board = vec![
        (tr!("Move Over the Board"), "Left Right Up Down".into()),
        (tr!("Play the Cell"), "Return space".into()),
        (tr!("Drop a Disc in a Column"), "1...9".into()),
    ];
    let review = vec![
        (tr!("Review Game"), keys(PlayAction::Review)),
        (tr!("Previous Move"), "Left Page_Up".into()),
        (tr!("Next Move"), "Right Page_Down".into()),
        (tr!("Start of the Game"), "Home".into()),
        (tr!("End of the Game"), "End".into()),
        (tr!("Other Variations"), "Up Down".into()),
        (tr!("Write a Comment"), "F2".into()),
        (tr!("Find Win"), "F3".into()),
        (tr!("Explorer"), "F4".into()),
        (tr!("Deep Analysis"), "F5".into()),
        (tr!("Search"), "<Control>f".into()),
        (tr!("Delete the Move"), "Delete".into()),
        (tr!("Undo"), keys(PlayAction::Undo)),
        (tr!("Redo"), keys(PlayAction::Redo)),
        (tr!("Back"), "Escape".into()),
    ];
    let files = vec![
        (tr!("Open a Game"), keys(Action::Open)),
        (tr!("Save the Game"), keys(Share::Save)),
        (tr!("Export a Picture"), keys(Share::Picture)),
        (tr!("Copy Game"), keys(Share::Copy)),
        (tr!("Paste Game"), keys(Action::Paste)),
    ];
    let general = vec![
        (tr!("Help"), keys(Place::Help)),
        (tr!("Main Menu"), "F10".into()),
        (tr!("Preferences"), keys(Place::Preferences)),
        (tr!("Keyboard Shortcuts"), keys(Place::Shortcuts)),
        (tr!("Quit"), keys(Action::Quit)),
    ];
    [
        (tr!("Game"), game),
        (tr!("Pages"), pages),
        (tr!("Board"), board),
        (tr!("Study"), review),
        (tr!("Files"), files),
        (tr!("General"), general),
    ]
}

pub fn window() -> adw::Window {
    let list = adw::PreferencesPage::builder().vexpand(true).build();
    for (title, shortcuts) in groups() {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for (title, keys) in shortcuts {
            let row = adw::ActionRow::builder().title(title).build();
            let caps = gtk::ShortcutLabel::builder().accelerator(keys).valign(Align::Center);
            row.add_suffix(&caps.build());
            group.add(&row);
        }
        list.add(&group);
    }
    let content = gtk::Box::new(Vertical, 0);
    content.append(&adw::HeaderBar::new());
    content.append(&list);
    let window = layout::window(&tr!("Keyboard Shortcuts"), (520, 620));
    window.set_content(Some(&content));
    window
}
