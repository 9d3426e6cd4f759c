use std::rc::Rc;

use inarow_model::library::Library;
use inarow_model::{practice, wording};
use inarow_store::Journal;
use tr::tr;

use crate::shared::{Change, Shell, background};
use crate::widgets::confirm;
use crate::widgets::toasts::Toasts;

/// What it takes to clear the progress in Practice.
#[derive(Clone)]
pub struct Clearing {
    pub journal: Journal,
    pub library: Library,
    pub shell: Shell,
    pub window: adw::PreferencesWindow,
    pub toasts: Rc<Toasts>,
}

impl Clearing {
    pub fn ask(&self) {
        let body = tr!(
            "Your ratings, the puzzles that you have tried and your oversights will be forgotten. Your games stay."
        );
        let clearing = self.clone();
        let clear = move || clearing.clone().clear();
        confirm::ask(&self.window, &tr!("Clear Your Progress?"), &body, &tr!("Clear"), clear);
    }

    fn clear(self) {
        let Clearing { journal, library, shell, window, toasts } = self;
        background::run(
            move || practice::clear(&journal, &library),
            move |cleared| match cleared {
                Ok(()) => {
                    shell.tell(Change::Progress);
                    toasts.show(&tr!("Progress cleared"), None);
                }
                Err(error) => confirm::tell_unchanged(&window, &wording::store_trouble(&error)),
            },
        );
    }
}
