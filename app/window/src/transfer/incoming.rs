//! Games that come from a file or the clipboard.

use std::path::PathBuf;
use std::sync::Arc;

use ai_api::{Board, Rules};
use inarow_game::Game;
use inarow_host::FileKind;
use inarow_model::library::Origin;
use inarow_record::{self as record, Contents, Options, RecordError, RulesHint};

use super::context::{Transfer, file_name};
use super::opened::{Opened, sentences_about};
use super::source::{Reading, Source};
use super::{doubt, game_chooser, install, rules_chooser};
use crate::prelude::*;
use crate::shared::Request;
use crate::shared::background;

/// A larger database of RenjuNet has too many games to choose one from, so it becomes a collection.
const LARGEST_DATABASE_OPENED: u64 = 256 << 10;

impl Transfer {
    pub fn choose_to_open(&self) {
        let transfer = self.clone();
        file_chooser::open(&tr!("Open a Game"), &tr!("Open"))
            .ask(&self.context.shell.window, move |path| transfer.open(path));
    }

    pub fn open(&self, path: PathBuf) {
        let is_database = record::ending_of(&path).as_deref() == Some("rif")
            && path.metadata().is_ok_and(|file| file.len() > LARGEST_DATABASE_OPENED);
        if is_database {
            return self.context.shell.request(Request::Explore(vec![path]));
        }
        let origin = Some(Origin::at(&path));
        let name = file_name(&path);
        let refusal = tr!("{file} Was Not Opened", file = name);
        let read = Arc::new(move |options| record::read_file(&path, options));
        self.open_source(Source { name, refusal, origin, read });
    }

    /// Asks for a file, and gives `then` its games as one tree that begins as `start` does.
    pub fn choose_to_merge(&self, start: Board, then: impl FnOnce(Game) + 'static) {
        let window = self.context.shell.window.clone();
        file_chooser::open(&tr!("Merge a File"), &tr!("Merge")).ask(
            &self.context.shell.window,
            move |path| {
                let heading = tr!("{file} Was Not Merged", file = file_name(&path));
                let read = move || {
                    let mut contents = record::read_file(&path, RulesHint::Given(start.rules()))?;
                    if !contents.refused.is_empty() {
                        return Err(contents.refused.swap_remove(0));
                    }
                    let warnings =
                        contents.warnings.iter().chain(contents.iter().flat_map(|it| &it.warnings));
                    let losses = warnings
                        .filter(|it| it.is_about_a_loss())
                        .map(ToString::to_string)
                        .unique()
                        .join(" ");
                    Ok((record::merge(&start, contents.iter().map(|it| &it.game))?, losses))
                };
                background::run(read, move |merged| match merged {
                    Ok((game, losses)) => {
                        then(game);
                        if !losses.is_empty() {
                            confirm::tell(&window, &tr!("Not All of It Was Merged"), &losses);
                        }
                    }
                    Err(error) => {
                        confirm::tell(&window, &heading, &wording::capitalised(&error.to_string()));
                    }
                });
            },
        );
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
                    origin: None,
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
                Err(fault) if !file.is_dir() && fault.is_about_data(&file) => {
                    shell.request(Request::Open(file));
                }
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

    fn offer(mut self, contents: Contents) {
        self.source.origin.take_if(|origin| !origin.can_take_back(&contents));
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
