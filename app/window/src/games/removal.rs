//! Deleting all games, which cannot be undone.

use inarow_model::library::Library;

use crate::prelude::*;
use crate::shared::background;

pub fn ask_to_delete_all(parent: &adw::ApplicationWindow, library: Library) {
    let body = tr!("Every game will be deleted, with its result. This cannot be undone.");
    let window = parent.clone();
    confirm::ask(parent, &tr!("Delete All Games?"), &body, &tr!("Delete"), move || {
        background::run(
            move || library.clear(),
            move |cleared| {
                if let Err(error) = cleared {
                    confirm::tell_unchanged(&window, &wording::store_failure(&error));
                }
            },
        );
    });
}
