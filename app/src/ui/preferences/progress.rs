use std::rc::Rc;

use adw::prelude::*;
use inarow_core::practice;
use tr::tr;

use crate::ui::services::{Change, Services, in_background};
use crate::ui::widgets::confirm;
use crate::ui::wording;

pub fn ask_to_clear(services: &Rc<Services>, window: &adw::PreferencesWindow) {
    let (services, parent) = (services.clone(), window.clone());
    let clear = move || {
        let (journal, services, window) =
            (services.journal.clone(), services.clone(), parent.clone());
        in_background(
            move || practice::clear(&journal),
            move |cleared| match cleared {
                Ok(()) => {
                    services.tell(Change::Progress);
                    window.add_toast(adw::Toast::new(&tr!("Progress cleared")));
                }
                Err(error) => confirm::tell(
                    &window,
                    &tr!("Nothing Was Changed"),
                    &wording::store_trouble(&error),
                ),
            },
        );
    };
    let body = tr!(
        "Your ratings, the puzzles that you have tried and your oversights will be forgotten. Your games stay."
    );
    confirm::ask(window, &tr!("Clear Your Progress?"), &body, &tr!("Clear"), clear);
}
