//! The state of the Practice page, and what each event does to it.

use std::time::{Duration, Instant};

use ai_api::{Board, Cell, Rules};
use inarow_base::job::{Background, Job};
use inarow_coach::Motif;
use inarow_coach::puzzle::{Attempt, Puzzle, Stage, Verdict};
use inarow_store::{GameId, Journal, StoreError, micros_since_1970};

use super::entry::{Entry, catch_up};
use super::progress::Progress;
use crate::library::{Library, OpenGame};
use crate::play::Command;

/// The computer's reply comes no sooner, so that both moves can be seen.
const REPLY_PACE: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub enum Event {
    /// The page has come into view, or a game has ended.
    Refresh,
    Cleared,
    Game(Rules),
    Play(Cell),
    /// Tries again after a wrong move, and otherwise turns to another puzzle.
    GoOn,
    GiveUp,
    Study,
    Explain(Motif),
    ExplainTheme,
    StudyBoard,
    Challenge,

    Read(Result<Vec<Entry>, StoreError>),
    Judged(Verdict),
}

#[derive(Debug)]
pub enum Effect {
    ShowProgress,
    /// The journal has entries to write.
    Flush,
    Failure(StoreError),
    Study(OpenGame),
    Play(Box<Command>),
    Explain(Motif),
    /// Another puzzle is on the board.
    Began,
    FocusBoard,
    FocusGoOn,
}

pub struct Model {
    pub progress: Progress,
    pub attempt: Option<Attempt>,
    /// What the puzzle on the board did to the player's rating.
    pub rating_change: Option<i32>,
    /// The journal's entries. `None` until they have been read.
    entries: Option<Vec<Entry>>,
    /// The positions that have been passed over.
    skipped: Vec<String>,
    reading: Option<Job>,
    judging: Option<Job>,
    journal: Journal,
    library: Library,
    background: Background<Event>,
    effects: Vec<Effect>,
}

impl Model {
    /// Begins with the game that is being played, if that has puzzles.
    pub fn new(
        playing: Rules,
        journal: Journal,
        library: Library,
        background: Background<Event>,
    ) -> Model {
        let rules = if Puzzle::games().contains(&playing) { playing } else { Rules::FOUR_IN_A_ROW };
        Model {
            progress: Progress::of(rules, []),
            attempt: None,
            rating_change: None,
            entries: None,
            skipped: Vec::new(),
            reading: None,
            judging: None,
            journal,
            library,
            background,
            effects: Vec::new(),
        }
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        let rules = self.progress.rules;
        match event {
            Event::Refresh => self.read(),
            Event::Cleared => {
                self.entries = None;
                self.attempt = None;
                self.judging = None;
                self.read();
            }
            Event::Game(rules) => {
                self.count(rules);
                self.attempt = None;
                self.next_puzzle();
            }
            Event::Play(cell) => self.play(cell),
            Event::GoOn => {
                match &mut self.attempt {
                    Some(attempt) if matches!(attempt.stage, Stage::Wrong(_)) => attempt.retry(),
                    _ => self.next_puzzle(),
                }
                self.effects.push(Effect::FocusBoard);
            }
            Event::GiveUp => self.advance(Attempt::give_up),
            Event::Study => {
                if let Some(attempt) = &self.attempt {
                    self.study(attempt.start.clone());
                }
            }
            Event::StudyBoard => self.study(Board::new(rules)),
            Event::Explain(motif) => self.effects.push(Effect::Explain(motif)),
            Event::ExplainTheme => self.effects.extend(self.theme().map(Effect::Explain)),
            Event::Challenge => {
                if let Some((engine, _)) = self.progress.next_opponent() {
                    self.effects.push(Effect::Play(Box::new(Command::Challenge(rules, engine))));
                }
            }
            Event::Read(entries) => self.take_entries(entries),
            Event::Judged(verdict) => self.advance(|attempt| attempt.hear(verdict)),
        }
        std::mem::take(&mut self.effects)
    }

    pub fn has_read_journal(&self) -> bool {
        self.entries.is_some()
    }

    /// The games that can be practised.
    pub fn games(&self) -> Vec<Rules> {
        Progress::games(self.entries.iter().flatten())
    }

    pub fn stage(&self) -> Option<&Stage> {
        Some(&self.attempt.as_ref()?.stage)
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self.stage(), Some(Stage::Wrong(_)))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage(), Some(Stage::Solved | Stage::Shown))
    }

    pub fn theme(&self) -> Option<Motif> {
        self.attempt.as_ref()?.puzzle.theme
    }

    fn study(&mut self, board: Board) {
        self.effects.push(Effect::Study(self.library.begin_study(board)));
    }

    fn read(&mut self) {
        let journal = self.journal.clone();
        let library = self.library.clone();
        self.reading = Some(self.background.spawn(move |_, deliver| {
            let entries = catch_up(&journal, &library).and_then(|()| journal.entries());
            deliver(Event::Read(entries.map(|entries| entries.into_values().collect())));
        }));
    }

    fn take_entries(&mut self, entries: Result<Vec<Entry>, StoreError>) {
        match entries {
            Ok(entries) => self.entries = Some(entries),
            Err(error) => {
                self.entries.get_or_insert_default();
                self.effects.push(Effect::Failure(error));
            }
        }
        self.effects.push(Effect::Flush);
        self.count(self.progress.rules);
        if self.attempt.is_none() {
            self.next_puzzle();
            self.effects.push(Effect::FocusBoard);
        }
    }

    fn count(&mut self, rules: Rules) {
        self.progress = Progress::of(rules, self.entries.iter().flatten());
        self.effects.push(Effect::ShowProgress);
    }

    fn next_puzzle(&mut self) {
        let is_skipped = !self.is_over();
        let last = self.attempt.take().map(|attempt| attempt.puzzle);
        if is_skipped && let Some(last) = &last {
            self.skipped.push(last.position.clone());
        }
        let now = micros_since_1970();
        while let Some(next) = self.progress.next_puzzle(last.as_ref(), &self.skipped, now) {
            let position = next.position.clone();
            self.attempt = Attempt::at(self.progress.rules, next);
            if self.attempt.is_some() || self.skipped.contains(&position) {
                break;
            }
            self.skipped.push(position);
        }
        self.judging = None;
        self.rating_change = None;
        self.effects.push(Effect::Began);
    }

    fn play(&mut self, cell: Cell) {
        let Some(question) = self.attempt.as_mut().and_then(|attempt| attempt.play(cell)) else {
            return;
        };
        let asked = Instant::now();
        self.judging = Some(self.background.spawn(move |_, deliver| {
            let verdict = question.answer();
            if matches!(verdict, Verdict::GoesOn(..)) {
                std::thread::sleep(REPLY_PACE.saturating_sub(asked.elapsed()));
            }
            deliver(Event::Judged(verdict));
        }));
    }

    /// Takes the attempt a step on, and enters its outcome if `step` gives one.
    fn advance(&mut self, step: impl FnOnce(&mut Attempt) -> Option<bool>) {
        let Some(attempt) = &mut self.attempt else { return };
        self.judging = None;
        let outcome = step(attempt);
        if attempt.stage != Stage::Solving {
            self.effects.push(Effect::FocusGoOn);
        }
        let Some(solved) = outcome else { return };
        let game = self.progress.rules;
        let puzzle = attempt.puzzle.clone();
        let entry = Entry::Tried { time: micros_since_1970(), game, puzzle, solved };
        self.journal.put(GameId::fresh(), &entry);
        self.effects.push(Effect::Flush);
        self.entries.get_or_insert_default().push(entry);
        // A read that is under way may lack this entry.
        self.reading = None;
        let earlier = self.progress.puzzle_ratings.len();
        self.count(game);
        if let [before, now] = self.progress.puzzle_ratings[earlier - 1..] {
            self.rating_change = Some(now.rating.round() as i32 - before.rating.round() as i32);
        }
    }
}
