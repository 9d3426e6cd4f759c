//! Games that come from a file or the clipboard.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use adw::prelude::*;
use ai_api::Rules;
use gtk::{FileChooserAction, gio};
use inarow_host::FileKind;
use inarow_record::{self as record, Contents, Options, RecordError, RulesHint};
use tr::tr;

use super::opened::{Opened, sentences_about};
use super::{doubt, file_name, game_chooser, install, rules_chooser};
use crate::services::{Services, in_background};
use crate::widgets::file_chooser::{self, Question};
use crate::wording;

type Reading = Result<Contents, RecordError>;

/// A file or the clipboard's text. It is read again if the user says that it means something else.
#[derive(Clone)]
pub(super) struct Source {
    pub name: String,
    /// The heading for when nothing can be read.
    refusal: String,
    reader: Arc<dyn Fn(Options) -> Reading + Send + Sync>,
}

pub fn choose_to_open(services: &Rc<Services>) {
    let question = Question::new(FileChooserAction::Open, tr!("Open a Game"), tr!("Open"));
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| open(&owner, path));
}

pub fn open(services: &Rc<Services>, path: PathBuf) {
    let name = file_name(&path);
    let refusal = tr!("{file} Was Not Opened", file = name);
    let reader = Arc::new(move |options| record::read_file(&path, options));
    Source { name, refusal, reader }.open(services.clone());
}

pub fn paste(services: &Rc<Services>) {
    let owner = services.clone();
    services.window.clipboard().read_text_async(gio::Cancellable::NONE, move |text| {
        let text = text.ok().flatten().map(String::from).unwrap_or_default();
        let reader = Arc::new(move |options| record::read_text(&text, options));
        Source { name: tr!("Pasted text"), refusal: tr!("Nothing Was Pasted"), reader }.open(owner);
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
    pub fn read(&self, options: Options) -> Reading {
        (self.reader)(options)
    }

    fn open(self, services: Rc<Services>) {
        let rules = RulesHint::Preferred(services.settings().form.rules());
        self.open_with(services, rules.into());
    }

    fn open_with(self, services: Rc<Services>, options: Options) {
        let source = self.clone();
        in_background(
            move || source.read(options),
            move |reading| self.settle(services, reading, options),
        );
    }

    fn settle(self, services: Rc<Services>, reading: Reading, options: Options) {
        let Some(doubt) = reading.as_ref().map_or_else(RecordError::doubt, Contents::doubt) else {
            match reading {
                Ok(contents) => self.offer(services, contents, options),
                Err(error) => self.refuse(services, &error, options),
            }
            return;
        };
        let window = services.window.clone();
        doubt::ask(&window, doubt, reading.is_ok(), move |is_so| match reading {
            Ok(contents) if !is_so => self.offer(services, contents, options),
            _ => self.open_with(services, options.with(doubt)),
        });
    }

    fn offer(self, services: Rc<Services>, contents: Contents, options: Options) {
        let window = services.window.clone();
        let about_the_file = sentences_about(&contents);
        game_chooser::ask(&window, contents.records, move |record| {
            Opened::new(self.clone(), options, record, about_the_file.clone()).show(&services);
        });
    }

    /// Says why nothing can be read, and offers other rules if they might mend that.
    fn refuse(self, services: Rc<Services>, error: &RecordError, options: Options) {
        let body = wording::capitalised(&error.to_string());
        let dialog =
            adw::MessageDialog::new(Some(&services.window), Some(&self.refusal), Some(&body));
        dialog.add_response("close", &tr!("Close"));
        if error.may_need_other_rules() {
            dialog.add_response("rules", &tr!("Choose Rules…"));
            dialog.connect_response(Some("rules"), move |_, _| {
                self.choose_rules(&services, options);
            });
        }
        dialog.present();
    }

    fn choose_rules(&self, services: &Rc<Services>, options: Options) {
        let tried = match options.rules {
            RulesHint::Given(rules) | RulesHint::Preferred(rules) => rules,
            RulesHint::None => Rules::GOMOKU,
        };
        let source = self.clone();
        let owner = services.clone();
        rules_chooser::ask(&services.window, tried, move |rules| {
            let options = Options { rules: RulesHint::Given(rules), ..options };
            source.clone().open_with(owner.clone(), options);
        });
    }
}
