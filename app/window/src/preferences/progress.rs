use std::rc::Rc;

use inarow_model::practice;
use tr::tr;

use crate::services::{Change, Services, in_background};
use crate::widgets::confirm;
use crate::widgets::toasts::Toasts;
use crate::wording;

pub fn ask_to_clear(services: &Rc<Services>, window: &adw::PreferencesWindow, toasts: &Rc<Toasts>) {
    let (services, parent, toasts) = (services.clone(), window.clone(), toasts.clone());
    let clear = move || {
        let (journal, services) = (services.journal.clone(), services.clone());
        let (window, toasts) = (parent.clone(), toasts.clone());
        let library = services.library.clone();
        in_background(
            move || practice::clear(&journal, &library),
            move |cleared| match cleared {
                Ok(()) => {
                    services.tell(Change::Progress);
                    toasts.show(&tr!("Progress cleared"), None);
                }
                Err(error) => confirm::tell_unchanged(&window, &wording::store_trouble(&error)),
            },
        );
    };
    let body = tr!(
        "Your ratings, the puzzles that you have tried and your oversights will be forgotten. Your games stay."
    );
    confirm::ask(window, &tr!("Clear Your Progress?"), &body, &tr!("Clear"), clear);
}
