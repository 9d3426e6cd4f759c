//! Deleting one game, which can be undone, and all of them, which cannot.

use std::rc::Rc;

use inarow_model::library::OpenGame;
use tr::tr;

use crate::services::{Services, in_background};
use crate::widgets::confirm;
use crate::wording;

pub fn delete(services: &Services, game: OpenGame) {
    game.delete();
    services.offer(&tr!("Game deleted"), &tr!("Undo"), move || game.restore());
}

pub fn ask_to_delete_all(services: &Rc<Services>) {
    let body = tr!("Every game will be deleted, with its result. This cannot be undone.");
    let owner = services.clone();
    confirm::ask(&services.window, &tr!("Delete All Games?"), &body, &tr!("Delete"), move || {
        let window = owner.window.clone();
        let library = owner.library.clone();
        in_background(
            move || library.clear(),
            move |cleared| {
                if let Err(error) = cleared {
                    confirm::tell_unchanged(&window, &wording::store_trouble(&error));
                }
            },
        );
    });
}
