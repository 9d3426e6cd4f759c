use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use gtk::prelude::*;
use gtk::{FileChooserAction, gio};
use inarow_core::host::FileKind;
use inarow_core::play::Command;
use inarow_core::record::{self, Contents, Options, Record, RecordError, RulesHint};
use tr::tr;

use super::{doubt, file_name, game_chooser, install};
use crate::ui::services::{Notice, Request, Services, in_background};
use crate::ui::widgets::confirm;
use crate::ui::widgets::file_chooser::{self, Question};
use crate::ui::wording;

/// More refused games than this are only counted.
const MOST_REFUSALS_NAMED: usize = 5;

type Reading = Result<Contents, RecordError>;

/// A file or the clipboard. It is read again if the user says that it means something else.
#[derive(Clone)]
struct Source {
    services: Rc<Services>,
    name: String,
    /// The heading for when nothing can be read.
    refusal: String,
    read: Arc<dyn Fn(Options) -> Reading + Send + Sync>,
}

pub fn choose_to_open(services: &Rc<Services>) {
    let question = Question::new(FileChooserAction::Open, tr!("Open a Game"), tr!("Open"));
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| open(&owner, path));
}

pub fn open(services: &Rc<Services>, path: PathBuf) {
    let name = file_name(&path);
    let refusal = tr!("{file} Was Not Opened", file = name);
    let read = Arc::new(move |options| record::read_file(&path, options));
    Source { services: services.clone(), name, refusal, read }.open();
}

pub fn paste(services: &Rc<Services>) {
    let owner = services.clone();
    services.window.clipboard().read_text_async(gio::Cancellable::NONE, move |text| {
        let text = text.ok().flatten().map(String::from).unwrap_or_default();
        let read = Arc::new(move |options| record::read_text(&text, options));
        let (name, refusal) = (tr!("Pasted text"), tr!("Nothing Was Pasted"));
        Source { services: owner, name, refusal, read }.open();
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

impl Source {
    fn open(self) {
        let rules = RulesHint::Preferred(self.services.settings().form.rules());
        self.read_with(rules.into());
    }

    fn read_with(self, options: Options) {
        let read = self.read.clone();
        in_background(move || read(options), move |reading| self.settle(reading, options));
    }

    fn settle(self, reading: Reading, options: Options) {
        let window = self.services.window.clone();
        match (reading.as_ref().map_or_else(RecordError::doubt, Contents::doubt), reading) {
            (Some(doubt), reading) => {
                doubt::ask(&window, doubt, reading.is_ok(), move |is_so| match reading {
                    Ok(contents) if !is_so => self.offer(contents),
                    _ => self.read_with(options.with(doubt)),
                })
            }
            (None, Ok(contents)) => self.offer(contents),
            (None, Err(error)) => {
                confirm::tell(&window, &self.refusal, &wording::capitalised(&error.to_string()))
            }
        }
    }

    fn offer(self, contents: Contents) {
        let (window, about_the_file) = (self.services.window.clone(), sentences(&contents));
        game_chooser::ask(&window, contents.records, move |Record { game, warnings, .. }| {
            self.services.request(Request::Play(Command::Open(Box::new(game))));
            let own = warnings.iter().map(ToString::to_string);
            let text = Vec::from_iter(about_the_file.iter().cloned().chain(own)).join(" ");
            if !text.is_empty() {
                let text = format!("{}: {text}", wording::isolated(&self.name));
                self.services.request(Request::Notice(Notice::Trouble(text)));
            }
        });
    }
}

/// The refused games, and the warnings that the user has not been asked about.
fn sentences(contents: &Contents) -> Vec<String> {
    let count = contents.refused.len();
    let counted = tr!("{n} game cannot be opened." | "{n} games cannot be opened." % count);
    let named = contents.refused.iter().take(MOST_REFUSALS_NAMED);
    let named = named.map(|error| wording::capitalised(&format!("{error}.")));
    let warnings = contents.warnings.iter().filter(|warning| warning.doubt().is_none());
    let refusals = (count > 0).then_some(counted).into_iter().chain(named);
    refusals.chain(warnings.map(ToString::to_string)).collect()
}
