//! Deleting one game, which can be undone, and all of them, which cannot.

use std::rc::Rc;

use inarow_core::store::SavedGame;
use tr::tr;

use crate::ui::services::{Change, Services, in_background};
use crate::ui::widgets::confirm;
use crate::ui::wording;

pub fn delete(services: Rc<Services>, saved: SavedGame) {
    let edited = |services: &Services| {
        services.saver.flush();
        services.tell(Change::GamesEdited);
    };
    services.games.delete(&saved.filing);
    services.tell(Change::GameDeleted(Some(saved.filing.id)));
    edited(&services);
    services.clone().offer(&tr!("Game deleted"), &tr!("Undo"), move || {
        services.games.restore(saved.clone());
        edited(&services);
    });
}

pub fn ask_to_delete_all(services: &Rc<Services>) {
    let body = tr!("Every game will be deleted, with its result. This cannot be undone.");
    let owner = services.clone();
    confirm::ask(&services.window, &tr!("Delete All Games?"), &body, &tr!("Delete"), move || {
        let (services, games) = (owner.clone(), owner.games.clone());
        in_background(
            move || games.clear(),
            move |cleared| match cleared {
                Ok(()) => [Change::GameDeleted(None), Change::GamesEdited]
                    .into_iter()
                    .for_each(|it| services.tell(it)),
                Err(error) => {
                    confirm::tell_unchanged(&services.window, &wording::store_trouble(&error))
                }
            },
        );
    });
}
