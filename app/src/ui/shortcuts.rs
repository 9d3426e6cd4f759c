//! The page that lists the keyboard shortcuts. GTK's own does not fit a narrow screen.

use adw::prelude::*;
use tr::tr;

use super::actions::keys;
use super::page;

fn groups() -> [(String, Vec<(String, String)>); 5] {
    let game = vec![
        (tr!("New Game"), keys("new-game")),
        (tr!("Undo"), keys("undo")),
        (tr!("Redo"), keys("redo")),
        (tr!("Hint"), keys("hint")),
        (tr!("Analysis"), keys("analysis")),
    ];
    let board = vec![
        (tr!("Move Over the Board"), "Left Right Up Down".into()),
        (tr!("Play the Cell"), "Return space".into()),
        (tr!("Drop a Disc in a Column"), "1...9".into()),
    ];
    let review = vec![
        (tr!("Review Game"), keys("review")),
        (tr!("Previous Move"), "Left".into()),
        (tr!("Next Move"), "Right".into()),
        (tr!("Start of the Game"), "Home".into()),
        (tr!("End of the Game"), "End".into()),
    ];
    let files = vec![
        (tr!("Open a Game"), keys("open")),
        (tr!("Save the Game"), keys("save")),
        (tr!("Export a Picture"), keys("export")),
        (tr!("Copy Game"), keys("copy")),
        (tr!("Paste Game"), keys("paste")),
    ];
    let general = vec![
        (tr!("Help"), keys("help")),
        (tr!("Main Menu"), "F10".into()),
        (tr!("History"), keys("history")),
        (tr!("Knowledge"), keys("knowledge")),
        (tr!("Tournament"), keys("tournament")),
        (tr!("Plugins"), keys("plugins")),
        (tr!("Preferences"), keys("preferences")),
        (tr!("Keyboard Shortcuts"), keys("shortcuts")),
        (tr!("Close Window"), "<Control>w".into()),
        (tr!("Quit"), "<Control>q".into()),
    ];
    [
        (tr!("Game"), game),
        (tr!("Board"), board),
        (tr!("Review"), review),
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
            let caps = gtk::ShortcutLabel::builder().accelerator(keys).valign(gtk::Align::Center);
            row.add_suffix(&caps.build());
            group.add(&row);
        }
        list.add(&group);
    }
    let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
    content.append(&adw::HeaderBar::new());
    content.append(&list);
    let window = page::window(&tr!("Keyboard Shortcuts"), (520, 620));
    window.set_content(Some(&content));
    window
}
