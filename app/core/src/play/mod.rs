//! The Play page without its widgets: the form, the session, the coach, and the work they cause.

mod coaching;
mod engines;
mod seating;
pub mod session;
mod stored;
mod streak;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Lesson, Rules, Side};
pub use coaching::Coaching;
use engines::{Engines, Report};
pub use seating::Lineup;
pub use session::Session;
use session::{Cue, Effect, Event, Objection};
use stored::{Count, UnfinishedGames};
pub use streak::Streak;

use crate::coach::{self, Finding};
use crate::game::form::{Edit, Form, Players, Role};
use crate::game::{EngineSpec, Game, Task, lone_person};
use crate::host::{Catalog, EngineError, Launcher, Learned};
use crate::store::{GameId, Games, SavedGame, Saver, Settings};

/// Between two computers, a move is shown no sooner than this after the last.
const WATCHABLE_PACE: Duration = Duration::from_millis(600);

/// What the user, or another page, asks for.
#[derive(Debug)]
pub enum Command {
    Session(Event),
    Edit(Edit),
    Hint,
    Analysis(bool),
    /// Takes the offer of another level, and starts a game at it.
    ChangeLevel,
    /// Starts a game against this engine.
    Challenge(Rules, EngineSpec),
    /// Shows a game out of a file.
    Open(Box<Game>),
    /// Shows `game` in place of `misread`, which was opened from the same file under other rules.
    Reopen {
        misread: Box<Game>,
        game: Box<Game>,
    },
    /// Plays on from a position, with the players of the game that it is from, if that was played here.
    Retry(Board, Option<Box<Game>>),
    /// Brings a stored game back to the board.
    TakeUp(GameId),
    /// The stored games have been changed by another page.
    Recount,
    /// The plugins' files have changed.
    RenewEngines,
    ForgetLessons,
    Completed(Completion),
}

/// A result of work on another thread, to be given back as [`Command::Completed`].
#[derive(Debug)]
pub struct Completion(Arrival);

#[derive(Debug)]
enum Arrival {
    Engine(Report),
    UnfinishedGames(UnfinishedGames),
    Counted(Count),
    Fetched(Box<SavedGame>),
}

/// What the window is to do, beyond showing the new state.
#[derive(Debug)]
pub enum Signal {
    Sound(Cue),
    /// A game has begun or goes on.
    Began,
    PutAway(GameId),
    /// Why the game or the coach has stopped.
    Fault(EngineError),
    /// Why an engine did not learn.
    Trouble(EngineError),
    Learned,
    /// A result has been stored, or taken back.
    Counted,
}

/// What an engine says of the position on the board.
#[derive(Debug)]
pub enum Remark {
    /// The lesson that decided its move.
    Reason(Side, Lesson),
    Learned(Side, Learned),
}

pub struct Play {
    pub session: Session,
    pub coaching: Coaching,
    pub remarks: Vec<Remark>,
    /// To the move that was last tried.
    pub objection: Option<Objection>,
    form: Form,
    /// Whether the user has done anything yet. Until then the last run's game may take the board.
    is_touched: bool,
    catalog: Arc<Catalog>,
    preferred_coach: Option<String>,
    streak: Option<(GameId, Streak)>,
    /// Whether plugin files have changed since the last game began.
    engines_are_stale: bool,
    engines: Engines,
    games: Games,
    saver: Arc<Saver>,
    complete: Arc<dyn Fn(Arrival) + Send + Sync>,
    signals: Vec<Signal>,
}

impl Play {
    /// `complete` is called on other threads.
    pub fn new(
        settings: &Settings,
        launcher: Launcher,
        (games, saver): (Games, Arc<Saver>),
        complete: impl Fn(Completion) + Send + Sync + 'static,
    ) -> Play {
        let complete = Arc::new(move |arrival| complete(Completion(arrival)));
        let (from_engines, from_store) = (complete.clone(), complete.clone());
        saver.list(move |games, listed| {
            from_store(Arrival::UnfinishedGames(UnfinishedGames::find(games, listed)));
            from_store(Arrival::Counted(Count::of(listed)));
        });
        let lineup = settings.form.lineup(&Catalog::default());
        let mut play = Play {
            session: Session::new(lineup, GameId::fresh(), Instant::now()),
            coaching: Coaching::default(),
            remarks: Vec::new(),
            objection: None,
            form: settings.form.clone(),
            is_touched: false,
            catalog: Arc::default(),
            preferred_coach: None,
            streak: None,
            engines_are_stale: false,
            engines: Engines::new(launcher, move |report| from_engines(Arrival::Engine(report))),
            games,
            saver,
            complete,
            signals: Vec::new(),
        };
        play.adapt(settings, Arc::default());
        play
    }

    pub fn form(&self) -> &Form {
        &self.form
    }

    pub fn coach(&self) -> Option<EngineSpec> {
        coach::choose(&self.catalog, self.session.game().rules(), self.preferred_coach.as_deref())
    }

    pub fn can_hint(&self) -> bool {
        !self.session.game().is_over()
            && self.session.is_persons_turn()
            && self.session.game().turn().task == Task::Move
            && self.coach().is_some()
    }

    /// The run that the game on the board has completed.
    pub fn streak(&self) -> Option<&Streak> {
        let (id, streak) = self.streak.as_ref()?;
        (*id == self.session.filing().id && self.session.game().is_over()).then_some(streak)
    }

    /// Takes up the preferences and the plugins that there are now.
    pub fn adapt(&mut self, settings: &Settings, catalog: Arc<Catalog>) {
        self.session.thinking_time = settings.preferences.thinking_time();
        (self.preferred_coach, self.catalog) = (settings.coach.clone(), catalog);
        self.settle();
    }

    pub fn execute(&mut self, command: Command) -> Vec<Signal> {
        self.is_touched |= !matches!(
            command,
            Command::Completed(_) | Command::RenewEngines | Command::Analysis(_) | Command::Hint
        );
        if !matches!(command, Command::Completed(_) | Command::Session(Event::Wake)) {
            self.objection = None;
        }
        match command {
            Command::Session(event) => self.handle(event),
            Command::Edit(edit) if !self.session.is_in_play() => self.form.apply(edit),
            Command::Hint if self.can_hint() => self.coaching.ask_for_hint(),
            Command::Edit(_) | Command::Hint => {}
            Command::Analysis(is_on) => self.coaching.switch_analysis(is_on),
            Command::ChangeLevel => self.change_level(),
            Command::Challenge(rules, engine) => {
                self.handle(Event::Stop);
                self.form.turn_to(rules);
                self.form.apply(Edit::Players(Players::One));
                self.start_against(engine);
            }
            Command::Open(game) | Command::Reopen { game, .. } => {
                self.form.take_over(game.board());
                self.handle(Event::Import(game, self.lineup()));
            }
            Command::Retry(board, played) => self.retry(board, played.as_deref()),
            Command::TakeUp(id) => {
                let complete = self.complete.clone();
                self.saver.fetch(id, move |saved| complete(Arrival::Fetched(Box::new(saved))));
            }
            Command::Recount => self.recount(),
            Command::RenewEngines => self.engines_are_stale = true,
            Command::ForgetLessons => self.remarks.clear(),
            Command::Completed(Completion(arrival)) => self.receive(arrival),
        }
        self.settle();
        std::mem::take(&mut self.signals)
    }

    fn lineup(&self) -> Lineup {
        self.form.lineup(&self.catalog)
    }

    /// What follows every command: the session takes up the form, and the coach the position.
    fn settle(&mut self) {
        self.handle(Event::Configure(self.lineup()));
        let wanted = self.coaching.follow(&self.session, self.coach());
        self.engines.coach.consult(wanted);
    }

    fn change_level(&mut self) {
        if let Some(next) = self.streak().and_then(|run| run.next_level(&self.catalog)) {
            self.start_against(next);
        }
    }

    fn start_against(&mut self, engine: EngineSpec) {
        self.form.apply(Edit::Engine(Role::Opponent, engine));
        self.handle(Event::Configure(self.lineup()));
        self.handle(Event::Start);
    }

    fn retry(&mut self, board: Board, played: Option<&Game>) {
        let has_person = |game: &&Game| Side::BOTH.iter().any(|&it| game.agents[it].is_person());
        let mut game = Game::from(board);
        match played.filter(has_person) {
            Some(played) => {
                self.form.adopt(played);
                // The new game has no opening rule, so its colours are as they ended up.
                lone_person(&played.players()).inspect(|&side| self.form.seat_person(side));
                game.seat(played.players());
            }
            None => self.form.take_over(game.board()),
        }
        let begin = if game.is_blank() { Event::Start } else { Event::Continue };
        self.handle(Event::Import(Box::new(game), self.lineup()));
        self.handle(begin);
    }

    fn recount(&self) {
        let complete = self.complete.clone();
        self.saver.list(move |_, listed| complete(Arrival::Counted(Count::of(listed))));
    }

    fn turn_to(&mut self, SavedGame { game, filing }: &SavedGame) {
        if filing.imported { self.form.take_over(game.board()) } else { self.form.adopt(game) }
    }

    fn receive(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::Engine(report) => self.receive_report(report),
            Arrival::UnfinishedGames(UnfinishedGames { games, is_latest }) => {
                if let Some(latest) = games.first().filter(|_| is_latest && !self.is_touched) {
                    self.turn_to(latest);
                    self.handle(Event::Configure(self.lineup()));
                }
                self.handle(Event::Restore(games));
            }
            Arrival::Counted(Count { scores, streak }) => {
                self.streak = streak;
                self.signals.push(Signal::Counted);
                self.handle(Event::Scored(scores));
            }
            Arrival::Fetched(saved) => {
                self.turn_to(&saved);
                let goes_on = !saved.filing.imported && saved.game.time_control.is_none();
                self.handle(Event::TakeUp(saved, self.lineup()));
                if goes_on {
                    self.handle(Event::Continue);
                }
            }
        }
    }

    fn receive_report(&mut self, report: Report) {
        match report {
            Report::Moved(ticket, _) if self.session.awaited() != Some(ticket) => {}
            Report::Moved(ticket, Ok((steps, reason))) => {
                let side = self.session.board().to_move();
                self.handle(Event::EngineMoved(ticket, steps));
                let reason = reason.filter(|_| self.session.is_in_play());
                self.remarks.extend(reason.map(|lesson| Remark::Reason(side, lesson)));
            }
            Report::Moved(ticket, Err(error)) => {
                self.signals.push(Signal::Fault(error));
                self.handle(Event::EngineFailed(ticket));
            }
            Report::Taught(board, side, Ok(learned)) => {
                self.signals.push(Signal::Learned);
                let is_current = board == *self.session.board();
                self.remarks.extend(is_current.then_some(Remark::Learned(side, learned)));
            }
            Report::Taught(.., Err(error)) => self.signals.push(Signal::Trouble(error)),
            Report::Found(token, _) if token.is_cancelled() => {}
            Report::Found(_, finding) => {
                self.coaching.take(&finding);
                if let Finding::Failure(error) = finding {
                    self.signals.push(Signal::Fault(error));
                } else if self.session.is_persons_turn() {
                    self.handle(Event::Helped);
                }
            }
        }
    }

    fn handle(&mut self, event: Event) {
        let before = self.session.board().clone();
        let may_begin = matches!(event, Event::Start) || !self.session.is_in_play();
        let effects = self.session.handle(event, Instant::now());
        if may_begin && self.session.is_in_play() {
            self.signals.push(Signal::Began);
        }
        if may_begin && std::mem::take(&mut self.engines_are_stale) {
            self.engines.dismiss();
        }
        effects.into_iter().for_each(|effect| self.perform(effect));
        if *self.session.board() != before {
            self.remarks.clear();
        }
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Ask { ticket, engine, game, time } => {
                let is_watched = self.session.lone_person().is_none();
                let pace = if is_watched { WATCHABLE_PACE } else { Duration::ZERO };
                self.engines.ask(ticket, engine, *game, Budget::of_time(time), pace);
            }
            Effect::Cancel => self.engines.cancel(),
            Effect::Teach { engine, board, side } => self.engines.teach(engine, board, side),
            Effect::Save(saved) => {
                self.games.save(*saved);
                self.saver.flush();
            }
            Effect::Object(objection) => self.objection = Some(objection),
            Effect::Recount => self.recount(),
            Effect::PutAway(id) => self.signals.push(Signal::PutAway(id)),
            Effect::Sound(cue) => self.signals.push(Signal::Sound(cue)),
        }
    }
}

/// A running clock is stopped, so that the time used is kept.
impl Drop for Play {
    fn drop(&mut self) {
        if self.session.wake_at().is_some() {
            self.handle(Event::Stop);
        }
    }
}
