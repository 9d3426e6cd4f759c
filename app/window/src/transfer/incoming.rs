//! Games that come from a file or the clipboard.

use std::path::PathBuf;
use std::sync::Arc;

use ai_api::Rules;
use inarow_host::FileKind;
use inarow_record::{self as record, Contents, Options, RecordError, RulesHint};

use super::context::{Transfer, file_name};
use super::opened::{Opened, sentences_about};
use super::source::{Reading, Source};
use super::{doubt, game_chooser, install, rules_chooser};
use crate::prelude::*;
use crate::shared::Request;
use crate::shared::background;

impl Transfer {
    pub fn choose_to_open(&self) {
        let transfer = self.clone();
        file_chooser::open(&tr!("Open a Game"), &tr!("Open"))
            .ask(&self.context.shell.window, move |path| transfer.open(path));
    }

    pub fn open(&self, path: PathBuf) {
        let name = file_name(&path);
        let refusal = tr!("{file} Was Not Opened", file = name);
        let read = Arc::new(move |options| record::read_file(&path, options));
        self.open_source(Source { name, refusal, read });
    }

    pub fn paste(&self) {
        let transfer = self.clone();
        self.context.shell.window.clipboard().read_text_async(
            gio::Cancellable::NONE,
            move |text| {
                let text = text.ok().flatten().map(String::from).unwrap_or_default();
                transfer.open_source(Source {
                    name: tr!("Pasted text"),
                    refusal: tr!("Nothing Was Pasted"),
                    read: Arc::new(move |options| record::read_text(&text, options)),
                });
            },
        );
    }

    /// A file that is dropped on the window is a plugin, or else a game.
    pub fn accept_drops(&self) {
        let shell = self.context.shell.clone();
        let folder = self.context.plugins.launcher.folders.user_plugins();
        file_chooser::accept_drops(&self.context.shell.window, move |window, file| {
            match FileKind::of(&file) {
                Err(fault) if fault.is_about_data(&file) => shell.request(Request::Open(file)),
                _ => install::offer(window, &folder, &file),
            }
        });
    }

    fn open_source(&self, source: Source) {
        let options = RulesHint::Preferred(self.context.settings.get().form.rules()).into();
        Attempt { transfer: self.clone(), source, options }.begin();
    }
}

/// One try at reading a source.
struct Attempt {
    transfer: Transfer,
    source: Source,
    options: Options,
}

impl Attempt {
    fn begin(self) {
        let read = self.source.read.clone();
        let options = self.options;
        background::run(move || read(options), move |reading| self.settle(reading));
    }

    fn settle(self, reading: Reading) {
        let Some(doubt) = reading.as_ref().map_or_else(RecordError::doubt, Contents::doubt) else {
            match reading {
                Ok(contents) => self.offer(contents),
                Err(error) => self.refuse(&error),
            }
            return;
        };
        let window = self.transfer.context.shell.window.clone();
        doubt::ask(&window, doubt, reading.is_ok(), move |is_so| match reading {
            Ok(contents) if !is_so => self.offer(contents),
            _ => Attempt { options: self.options.with(doubt), ..self }.begin(),
        });
    }

    fn offer(self, contents: Contents) {
        let shell = self.transfer.context.shell;
        let about_the_file = sentences_about(&contents);
        game_chooser::ask(&shell.window.clone(), contents.records, move |record| {
            Opened::new(self.source, self.options, record, about_the_file).show(&shell);
        });
    }

    /// Says why nothing can be read, and offers other rules if they might mend that.
    fn refuse(self, error: &RecordError) {
        let body = wording::capitalised(&error.to_string());
        let window = &self.transfer.context.shell.window;
        let dialog = adw::MessageDialog::new(Some(window), Some(&self.source.refusal), Some(&body));
        dialog.add_response("close", &tr!("Close"));
        if error.may_need_other_rules() {
            dialog.add_response("rules", &tr!("Choose Rules…"));
            confirm::on_response(&dialog, "rules", || self.choose_rules());
        }
        dialog.present();
    }

    fn choose_rules(self) {
        let tried = match self.options.rules {
            RulesHint::Given(rules) | RulesHint::Preferred(rules) => rules,
            RulesHint::None => Rules::GOMOKU,
        };
        rules_chooser::ask(&self.transfer.context.shell.window.clone(), tried, move |rules| {
            let options = Options { rules: RulesHint::Given(rules), ..self.options };
            Attempt { options, ..self }.begin();
        });
    }
}
