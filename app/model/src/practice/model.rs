//! The state of the Practice page, and what each event does to it.

use ai_api::{Board, Rules};
use inarow_base::job::{Background, Job};
use inarow_coach::course::{Course, LessonLink};
use inarow_game::EngineSpec;
use inarow_host::Launcher;
use inarow_store::{GameId, Journal, StoreError, micros_since_1970};
use itertools::Itertools;
use tr::tr;

use super::entry::{Entry, catch_up};
use super::problem_sets::{Added, SetFolder};
use super::{
    LessonEvent, OpenLesson, OpenSet, ProblemSet, Progress, PuzzleEvent, Puzzles, SetEvent,
};
use crate::library::{Library, OpenGame};
use crate::play::Command;
use crate::wording::capitalised;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Course,
    Ladder,
    Puzzles,
    Progress,
}

#[derive(Debug)]
pub enum Event {
    /// The page has come into view, or a game has ended.
    Refresh,
    Cleared,
    Game(Rules),
    Show(Part),
    OpenLesson(LessonLink),
    CloseLesson,
    Lesson(LessonEvent),
    Puzzle(PuzzleEvent),
    Set(SetEvent),
    StudyPuzzle,
    StudyBoard,
    Challenge(EngineSpec),
    Read(Result<Vec<Entry>, StoreError>, Vec<Result<ProblemSet, StoreError>>),
}

#[derive(Debug)]
pub enum Effect {
    /// The progress has changed, or is now that of another game.
    ShowProgress,
    /// The journal has entries to write.
    Flush,
    Failure(StoreError),
    /// Tell the user a heading, and these sentences.
    Tell(String, Vec<String>),
    Study(OpenGame),
    Play(Box<Command>),
}

pub struct Model {
    pub part: Part,
    pub progress: Progress,
    /// The progress at the game whose course is shown, which may only be like the chosen one.
    pub course_progress: Progress,
    pub lesson: Option<OpenLesson>,
    pub puzzles: Puzzles,
    /// The sets of problems of every game, and the one that takes the place of the puzzles.
    pub sets: Vec<ProblemSet>,
    pub open_set: Option<OpenSet>,
    /// How many of how many positions have been checked for a new set.
    adding: Option<((usize, usize), Job)>,
    launcher: Launcher,
    /// The journal's entries. `None` until they have been read.
    entries: Option<Vec<Entry>>,
    reading: Option<Job>,
    journal: Journal,
    library: Library,
    background: Background<Event>,
    effects: Vec<Effect>,
}

impl Model {
    /// Begins with the game that is being played if that has a name, and else with the most like it.
    pub fn new(
        playing: Rules,
        journal: Journal,
        library: Library,
        launcher: Launcher,
        background: Background<Event>,
    ) -> Model {
        let taught = Course::nearest(playing).game;
        let rules = if Progress::games([]).contains(&playing) { playing } else { taught };
        Model {
            part: Part::Course,
            progress: Progress::of(rules, []),
            course_progress: Progress::of(taught, []),
            lesson: None,
            puzzles: Puzzles::default(),
            sets: Vec::new(),
            open_set: None,
            adding: None,
            launcher,
            entries: None,
            reading: None,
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
                self.puzzles = Puzzles::default();
                self.read();
            }
            Event::Game(rules) => self.turn_to(rules),
            Event::Show(part) => self.part = part,
            Event::OpenLesson(link) => {
                if link.game != self.course().game {
                    self.turn_to(link.game);
                }
                self.part = Part::Course;
                self.lesson = Some(OpenLesson::new(link));
            }
            Event::CloseLesson => self.lesson = None,
            Event::Lesson(event) => self.act_in_lesson(event),
            Event::Puzzle(event) => self.act_in_puzzle(event),
            Event::Set(event) => self.act_on_sets(event),
            Event::StudyPuzzle => {
                let problem = self.open_set.as_ref().map(|open| &open.problem().start);
                if let Some(start) = problem.or(self.puzzles.start()) {
                    self.study(start.clone());
                }
            }
            Event::StudyBoard => self.study(Board::new(rules)),
            Event::Challenge(engine) => {
                self.effects.push(Effect::Play(Box::new(Command::Challenge(rules, engine))));
            }
            Event::Read(entries, sets) => {
                let failures: Vec<StoreError>;
                (self.sets, failures) = sets.into_iter().partition_result();
                self.effects.extend(failures.into_iter().map(Effect::Failure));
                self.take_entries(entries);
            }
        }
        if self.part == Part::Puzzles && self.has_read_journal() && self.puzzles.puzzle().is_none()
        {
            self.puzzles.turn_to_next(&self.progress);
        }
        std::mem::take(&mut self.effects)
    }

    pub fn has_read_journal(&self) -> bool {
        self.entries.is_some()
    }

    /// The games that can be practised.
    pub fn games(&self) -> Vec<Rules> {
        let of_sets = self.sets.iter().map(|set| set.rules);
        Progress::games(self.entries.iter().flatten()).into_iter().chain(of_sets).unique().collect()
    }

    pub fn adding_progress(&self) -> Option<(usize, usize)> {
        self.adding.as_ref().map(|&(progress, _)| progress)
    }

    pub fn course(&self) -> &'static Course {
        Course::nearest(self.progress.rules)
    }

    fn turn_to(&mut self, rules: Rules) {
        self.count(rules);
        self.lesson = None;
        self.puzzles = Puzzles::default();
        self.open_set = None;
    }

    fn act_on_sets(&mut self, event: SetEvent) {
        let folder = SetFolder::new(&self.launcher.folders);
        let background = self.background.map(Event::Set);
        match event {
            SetEvent::Add(path) => {
                let rules = self.progress.rules;
                let launcher = self.launcher.clone();
                let job = background.spawn(move |token, deliver| {
                    let checked = |done, all| deliver(SetEvent::Checked(done, all));
                    let added =
                        folder.add(&path, rules, &launcher, &|| token.is_cancelled(), &checked);
                    deliver(SetEvent::Added(
                        added.map_err(|error| capitalised(&error.to_string())),
                    ));
                });
                self.adding = Some(((0, 0), job));
            }
            SetEvent::CancelAdding => self.adding = None,
            SetEvent::Open(name) => {
                if let Some(set) = self.sets.iter().find(|set| set.name == name).cloned() {
                    self.turn_to(set.rules);
                    self.open_set = Some(OpenSet::new(set, &self.progress, self.launcher.clone()));
                }
            }
            SetEvent::Remove => {
                if let Some(OpenSet { set, .. }) = self.open_set.take() {
                    self.sets.retain(|other| other.name != set.name);
                    background.run(move || SetEvent::Removed(folder.remove(&set.name)));
                }
            }

            SetEvent::Checked(done, all) => {
                if let Some((progress, _)) = &mut self.adding {
                    *progress = (done, all);
                }
            }
            SetEvent::Added(added) => {
                self.adding = None;
                match added {
                    Ok(added) => self.take_set(added),
                    Err(reason) => {
                        self.effects.push(Effect::Tell(tr!("No Set Was Added"), vec![reason]));
                    }
                }
            }
            SetEvent::Removed(Ok(())) => {}
            SetEvent::Removed(Err(reason)) => {
                self.effects.push(Effect::Tell(tr!("Nothing Was Changed"), vec![reason]));
            }
        }
    }

    fn take_set(&mut self, Added { set, skipped }: Added) {
        let name = set.name.clone();
        self.sets.retain(|other| other.name != name);
        self.sets.push(set);
        self.act_on_sets(SetEvent::Open(name));
        if !skipped.is_empty() {
            let heading =
                tr!("{n} Position Is Left Out" | "{n} Positions Are Left Out" % skipped.len());
            self.effects.push(Effect::Tell(heading, skipped));
        }
    }

    fn act_in_lesson(&mut self, event: LessonEvent) {
        let Some(open) = &mut self.lesson else { return };
        open.handle(event, &self.background.map(Event::Lesson));
        if open.is_finished() && !self.course_progress.has_learned(open.lesson()) {
            let lesson = open.lesson().id.clone();
            let game = open.link.game;
            self.enter(Entry::Learned { time: micros_since_1970(), game, lesson });
        }
    }

    fn act_in_puzzle(&mut self, event: PuzzleEvent) {
        let background = self.background.map(Event::Puzzle);
        if matches!(event, PuzzleEvent::Theme(_) | PuzzleEvent::Daily) {
            self.open_set = None;
        } else if let Some(open) = &mut self.open_set {
            if let Some(entry) = open.handle(event, &background) {
                self.enter(entry);
            }
            return;
        }
        let Some(entry) = self.puzzles.handle(event, &self.progress, &background) else { return };
        let earlier = self.progress.puzzle_ratings.len();
        let was_rated = earlier > 1 && self.progress.solved_count() > 0;
        self.enter(entry);
        // Until a puzzle has been solved the rating is a guess, and its change would only discourage.
        if was_rated && let [before, now] = self.progress.puzzle_ratings[earlier - 1..] {
            let change = now.rating.round() as i32 - before.rating.round() as i32;
            self.puzzles.rating_change = if change == 0 { None } else { Some(change) };
        }
    }

    fn enter(&mut self, entry: Entry) {
        self.journal.put(GameId::fresh(), &entry);
        self.effects.push(Effect::Flush);
        if let Some(entries) = &mut self.entries {
            entries.push(entry);
            self.count(self.progress.rules);
        }
        // A read that is under way may lack this entry.
        if self.reading.is_some() {
            self.read();
        }
    }

    fn study(&mut self, board: Board) {
        self.effects.push(Effect::Study(self.library.begin_study(board)));
    }

    fn read(&mut self) {
        let journal = self.journal.clone();
        let library = self.library.clone();
        let sets = SetFolder::new(&self.launcher.folders);
        self.reading = Some(self.background.spawn(move |_, deliver| {
            let entries = catch_up(&journal, &library).and_then(|()| journal.entries());
            deliver(Event::Read(
                entries.map(|entries| entries.into_values().collect()),
                sets.list(),
            ));
        }));
    }

    fn take_entries(&mut self, entries: Result<Vec<Entry>, StoreError>) {
        self.reading = None;
        match entries {
            Ok(entries) => self.entries = Some(entries),
            Err(error) => {
                self.entries.get_or_insert_default();
                self.effects.push(Effect::Failure(error));
            }
        }
        self.effects.push(Effect::Flush);
        self.count(self.progress.rules);
    }

    fn count(&mut self, rules: Rules) {
        let entries = || self.entries.iter().flatten();
        self.progress = Progress::of(rules, entries());
        self.course_progress = Progress::of(Course::nearest(rules).game, entries());
        self.effects.push(Effect::ShowProgress);
    }
}
