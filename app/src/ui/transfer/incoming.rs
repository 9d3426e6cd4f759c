use std::path::PathBuf;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{FileChooserAction, gio};
use inarow_core::game::Game;
use inarow_core::host::FileKind;
use inarow_core::play::Command;
use inarow_core::record::{self, RecordError, RulesHint};
use tr::tr;

use super::{file_name, game_chooser, install};
use crate::ui::services::{Request, Services, in_background};
use crate::ui::widgets::confirm;
use crate::ui::widgets::file_chooser::{self, Question};
use crate::ui::wording;

pub fn choose_to_open(services: &Rc<Services>) {
    let question = Question::new(FileChooserAction::Open, tr!("Open a Game"), tr!("Open"));
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| open(&owner, path));
}

pub fn open(services: &Rc<Services>, path: PathBuf) {
    let heading = tr!("{file} Was Not Opened", file = file_name(&path));
    read(services.clone(), heading, move |hint| record::read_file(&path, hint));
}

pub fn paste(services: &Rc<Services>) {
    let owner = services.clone();
    services.window.clipboard().read_text_async(gio::Cancellable::NONE, move |text| {
        let text = text.ok().flatten().map(String::from).unwrap_or_default();
        read(owner, tr!("Nothing Was Pasted"), move |hint| record::read_text(&text, hint));
    });
}

/// A file that is dropped on the window is a plugin, or else a game.
pub fn accept_drops(services: &Rc<Services>) {
    let owner = services.clone();
    file_chooser::accept_drops(&services.window, move |window, file| match FileKind::of(&file) {
        Err(fault) if fault.is_about_data(&file) => open(&owner, file),
        _ => install::offer(window, &owner.launcher.folders.user_plugins(), &file),
    });
}

fn read(
    services: Rc<Services>,
    refusal: String,
    read: impl FnOnce(RulesHint) -> Result<Vec<Game>, RecordError> + Send + 'static,
) {
    let hint = RulesHint::Preferred(services.settings().form.rules());
    let window = services.window.clone();
    let show = move |game| services.request(Request::Play(Command::Open(Box::new(game))));
    in_background(
        move || read(hint),
        move |games| match games {
            Ok(games) => game_chooser::ask(&window, games, show),
            Err(error) => {
                confirm::tell(&window, &refusal, &wording::capitalised(&error.to_string()))
            }
        },
    );
}
