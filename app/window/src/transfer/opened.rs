//! What the window says of the game that was opened last, and reading it again under other rules.

use std::rc::Rc;

use ai_api::Rules;
use inarow_game::Game;
use inarow_model::play::Command;
use inarow_record::{Contents, Options, Record, RecordError, RulesHint};

use super::rules_chooser;
use super::source::Source;
use crate::prelude::*;
use crate::shared::{Notice, NoticeLine, Remedy, Shell, background};

/// More refused games than this are only counted.
const MOST_REFUSALS_NAMED: usize = 5;

/// A game out of a file or the clipboard, with all that it takes to read it again.
#[derive(Clone)]
pub struct Opened {
    source: Source,
    options: Options,
    /// The game's place in its file, from 1.
    number: usize,
    game: Game,
    sentences: Vec<String>,
    /// The file does not state the rules, so they were assumed or the user chose them.
    rules_may_change: bool,
}

impl Opened {
    /// `about_the_file` is what [`sentences_about`] gave for the record's file.
    pub fn new(
        source: Source,
        options: Options,
        record: Record,
        about_the_file: Vec<String>,
    ) -> Opened {
        let mut sentences = about_the_file;
        sentences.extend(record.warnings.iter().map(ToString::to_string));
        let rules = record.rules();
        let were_chosen = options.rules == RulesHint::Given(rules);
        if were_chosen {
            sentences.push(tr!("It is read as {rules}.", rules));
        }
        let rules_may_change = were_chosen || record.has_assumed_rules();
        let Record { game, number, .. } = record;
        Opened { source, options, number, game, sentences, rules_may_change }
    }

    /// Puts the game on the board.
    pub fn show(self, shell: &Shell) {
        shell.play(Command::Open(Box::new(self.game.clone()), self.source.origin.clone()));
        self.notify(shell);
    }

    /// Says what was assumed or left out, if anything was.
    fn notify(self, shell: &Shell) {
        if self.sentences.is_empty() {
            return shell.notify(Notice::Opened(None));
        }
        let text =
            format!("{}: {}", wording::isolated(&self.source.name), self.sentences.join(" "));
        let mut remedy = None;
        if self.rules_may_change {
            let shell = shell.clone();
            remedy = Some(Remedy(Rc::new(move || self.change_rules(&shell))));
        }
        shell.notify(Notice::Opened(Some(NoticeLine { text, remedy })));
    }

    /// Asks for other rules. The game as they read it then takes the place of this one.
    fn change_rules(&self, shell: &Shell) {
        let opened = self.clone();
        let owner = shell.clone();
        rules_chooser::ask(&shell.window, self.game.rules(), move |rules| {
            let misread = Box::new(opened.game.clone());
            background::run(
                move || opened.read_as(rules),
                move |read| replace(&owner, misread, read),
            );
        });
    }

    /// The error is a sentence for the user.
    fn read_as(mut self, rules: Rules) -> Result<Opened, String> {
        let options = Options { rules: RulesHint::Given(rules), ..self.options };
        let contents = (self.source.read)(options).map_err(|error| error.to_string())?;
        self.source.origin.take_if(|origin| !origin.can_take_back(&contents));
        let about_the_file = sentences_about(&contents);
        let Some(record) = contents.records.into_iter().find(|it| it.number == self.number) else {
            let is_this_game = |error: &RecordError| matches!(error, RecordError::Game { number, .. } if *number == self.number);
            let refusal = contents.refused.into_iter().find(is_this_game);
            return Err(refusal.unwrap_or(RecordError::NoGame).to_string());
        };
        if record.rules() != rules {
            return Err(tr!(
                "The file says that its board is {width} × {height}.",
                width = record.rules().width(),
                height = record.rules().height()
            ));
        }
        Ok(Opened::new(self.source, options, record, about_the_file))
    }
}

fn replace(shell: &Shell, misread: Box<Game>, read: Result<Opened, String>) {
    match read {
        Ok(opened) => {
            let game = Box::new(opened.game.clone());
            shell.play(Command::Reopen { misread, game, origin: opened.source.origin.clone() });
            opened.notify(shell);
        }
        Err(reason) => {
            let heading = tr!("These Rules Do Not Fit");
            confirm::tell(&shell.window, &heading, &wording::capitalised(&reason));
        }
    }
}

/// The refused games of a file, and those of its warnings that the user has not been asked about.
pub fn sentences_about(contents: &Contents) -> Vec<String> {
    let mut sentences = Vec::new();
    let count = contents.refused.len();
    if count > 0 {
        sentences.push(tr!("{n} game cannot be opened." | "{n} games cannot be opened." % count));
    }
    for error in contents.refused.iter().take(MOST_REFUSALS_NAMED) {
        sentences.push(wording::capitalised(&format!("{error}.")));
    }
    let warnings = contents.warnings.iter().filter(|warning| warning.doubt().is_none());
    sentences.extend(warnings.map(ToString::to_string));
    sentences
}
