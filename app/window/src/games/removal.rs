//! Deleting all games, which cannot be undone.

use inarow_model::library::Library;
use inarow_model::wording;
use tr::tr;

use crate::shared::background;
use crate::widgets::confirm;

pub fn ask_to_delete_all(parent: &adw::ApplicationWindow, library: Library) {
    let body = tr!("Every game will be deleted, with its result. This cannot be undone.");
    let window = parent.clone();
    confirm::ask(parent, &tr!("Delete All Games?"), &body, &tr!("Delete"), move || {
        let window = window.clone();
        let library = library.clone();
        background::run(
            move || library.clear(),
            move |cleared| {
                if let Err(error) = cleared {
                    confirm::tell_unchanged(&window, &wording::store_trouble(&error));
                }
            },
        );
    });
}
