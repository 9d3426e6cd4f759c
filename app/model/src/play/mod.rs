//! The Play page without its widgets: the form, the session, the coach, and the work they cause.

mod coaching;
mod driving;
mod engines;
mod epilogue;
mod messages;
mod pulse;
mod receiving;
mod seating;
pub mod session;
mod stored;
mod streak;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use ai_api::{Board, BySide, Side};
pub use coaching::Coaching;
use engines::Engines;
pub use epilogue::Epilogue;
use inarow_base::job::Background;
use inarow_coach as coach;
use inarow_game::form::{Edit, Form, Players, Role};
use inarow_game::{Agent, EngineSpec, Game, Player, Task, TimeControl, Turn, lone_person};
use inarow_host::{Catalog, Launcher};
use inarow_store::{GameId, SavedGame, Settings};
pub use messages::{Command, Completion, Remark, Signal};
use pulse::Pulse;
pub use seating::{Lineup, seated_engine};
pub use session::Session;
use session::{Event, Objection};
use stored::{Count, UnfinishedGames};
pub use streak::Streak;
use table::Table;

use crate::library::{Library, OpenGame, Origin, Saver};

pub struct Play {
    pub coaching: Coaching,
    pub remarks: Vec<Remark>,
    pub epilogue: Epilogue,
    /// Why the move that was last tried was not played.
    pub objection: Option<Objection>,
    table: Table,
    pulse: Pulse,
    form: Form,
    /// Whether the user has done anything yet. Until then the last run's game may take the board.
    is_touched: bool,
    catalog: Arc<Catalog>,
    preferred_coach: Option<String>,
    streak: Option<(GameId, Streak)>,
    /// Whether plugin files have changed since the last game began.
    engines_are_stale: bool,
    engines: Engines,
    saver: Arc<Saver>,
    background: Background<Completion>,
    signals: Vec<Signal>,
}

impl Play {
    pub fn new(
        settings: &Settings,
        launcher: Launcher,
        library: Library,
        saver: Arc<Saver>,
        background: Background<Completion>,
    ) -> Play {
        let from_store = background.clone();
        saver.list(move |library, listed| {
            let games = UnfinishedGames::find(library, listed);
            from_store.send(Completion::UnfinishedGames(games));
            from_store.send(Completion::Counted(Count::of(listed)));
        });

        let lineup = Lineup::of(&settings.form, &Catalog::default());
        let mut play = Play {
            table: Table::new(Session::new(lineup, GameId::fresh(), Instant::now()), library),
            pulse: Pulse::now(),
            coaching: Coaching::default(),
            remarks: Vec::new(),
            epilogue: Epilogue::default(),
            objection: None,
            form: settings.form.clone(),
            is_touched: false,
            catalog: Arc::default(),
            preferred_coach: None,
            streak: None,
            engines_are_stale: false,
            engines: Engines::new(launcher, background.map(Completion::Engine)),
            saver,
            background,
            signals: Vec::new(),
        };
        play.adapt(settings, Arc::default());
        play
    }

    pub fn session(&self) -> &Session {
        self.table.session()
    }

    /// The game on the board, once it has begun.
    pub fn open_game(&self) -> Option<OpenGame> {
        self.table.open_game()
    }

    /// The game on the board, with its variations and notes.
    pub fn whole_game(&self) -> SavedGame {
        self.table.whole()
    }

    /// Whether the page has its games as the library has them.
    pub fn is_up_to_date(&self) -> bool {
        self.table.is_up_to_date()
    }

    /// What the user has chosen for the next game.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// What the form shows. While it is locked that is the game in play, which keeps the clock and
    /// the opening that it began with.
    pub fn shown_form(&self) -> Form {
        let mut form = self.form.clone();
        if self.session().is_in_play() {
            form.adopt_conditions(self.session().game());
        }
        form
    }

    pub fn coach(&self) -> Option<EngineSpec> {
        coach::choose(&self.catalog, self.session().game().rules(), self.preferred_coach.as_deref())
    }

    pub fn can_hint(&self) -> bool {
        !self.session().game().is_over()
            && self.session().is_persons_turn()
            && matches!(self.session().game().turn(), Turn { task: Task::Move, area: None, .. })
            && self.session().game().has_colours()
            && self.coach().is_some()
    }

    /// The game to which a guest would be invited: a new one on a blank board, or a stopped one between two people.
    pub fn game_for_guest(&self) -> Option<Game> {
        let session = self.session();
        let game = session.game();
        if game.is_blank() {
            let mut game = Game::opening_with(self.form.rules(), self.form.opening());
            game.details_mut().time_control = self.form.clock().map(TimeControl::Clock);
            let name = inarow_record::label(self.form.names()[Side::First]);
            game.set_players(BySide::new(
                Player { name, agent: Agent::Person },
                Agent::Guest.into(),
            ));
            return Some(game);
        }
        let has_guest = Side::BOTH.iter().any(|&side| game.player(side).agent == Agent::Guest);
        (session.can_continue() && has_guest && !session.filing().imported).then(|| game.clone())
    }

    /// The run that the game on the board has completed.
    pub fn streak(&self) -> Option<&Streak> {
        let (id, streak) = self.streak.as_ref()?;
        let is_on_board = *id == self.session().filing().id && self.session().game().is_over();
        if is_on_board { Some(streak) } else { None }
    }

    /// Whom to play after the game on the board: the next rung after a win, or another level after a run.
    pub fn next_opponent(&self) -> Option<EngineSpec> {
        if !self.session().game().is_over() {
            return None;
        }
        epilogue::next_rung(&self.session().saved())
            .or_else(|| self.streak()?.next_level(&self.catalog))
    }

    /// Applies the current settings and plugins.
    pub fn adapt(&mut self, settings: &Settings, catalog: Arc<Catalog>) {
        self.table.set_thinking_time(settings.preferences.thinking_time());
        self.preferred_coach.clone_from(&settings.coach);
        self.catalog = catalog;
        self.settle();
    }

    pub fn execute(&mut self, command: Command) -> Vec<Signal> {
        let is_unasked = matches!(
            command,
            Command::Completed(_)
                | Command::CatchUp
                | Command::Recount
                | Command::RenewEngines
                | Command::Session(Event::Wake | Event::Hidden | Event::Shown)
        );
        if !is_unasked {
            self.objection = None;
            self.is_touched |= !matches!(command, Command::Analysis(_) | Command::Hint);
        }
        match command {
            Command::Session(event) => self.handle(event),
            Command::Edit(edit) if !self.session().is_in_play() => self.form.apply(edit),
            Command::Hint if self.can_hint() => self.coaching.ask_for_hint(),
            Command::Edit(_) | Command::Hint | Command::CatchUp => {}
            Command::Analysis(is_on) => self.coaching.switch_analysis(is_on),
            Command::NextOpponent => {
                if let Some(next) = self.next_opponent() {
                    self.start_against(next);
                }
            }
            Command::Challenge(rules, engine) => {
                self.handle(Event::Stop);
                self.form.turn_to(rules);
                self.form.apply(Edit::Players(Players::One));
                self.start_against(engine);
            }
            Command::Open(game, origin) => self.open(*game, origin),
            Command::Reopen { misread, game, origin } => {
                self.saver.with_library(move |library| library.withdraw(&misread));
                self.open(*game, origin);
            }
            Command::Retry(board, played) => self.retry(board, played.as_deref()),
            Command::TakeUp(game) => self.take_up(game),
            Command::Recount => self.recount(),
            Command::RenewEngines => self.engines_are_stale = true,
            Command::ForgetLessons => self.remarks.clear(),
            Command::Completed(completion) => self.receive(completion),
        }
        self.settle();
        std::mem::take(&mut self.signals)
    }

    fn lineup(&self) -> Lineup {
        Lineup::of(&self.form, &self.catalog)
    }

    /// Runs after every command: gives the form to the session, and the position to the coach.
    fn settle(&mut self) {
        self.handle(Event::Configure(self.lineup()));
        let wanted = self.coaching.follow(self.table.session(), self.coach());
        self.engines.coach.consult(wanted);
        self.epilogue
            .follow(self.table.session().game(), &self.background.map(Completion::Moments));
    }

    fn start_against(&mut self, engine: EngineSpec) {
        self.form.apply(Edit::Engine(Role::Opponent, engine));
        self.handle(Event::Configure(self.lineup()));
        self.handle(Event::Again);
    }

    fn retry(&mut self, board: Board, played: Option<&Game>) {
        let has_person =
            |game: &&Game| Side::BOTH.iter().any(|&it| game.player(it).agent.is_person());
        let mut game = Game::from(board);
        match played.filter(has_person) {
            Some(played) => {
                self.form.adopt(played);
                // The new game has no opening rule, so its colours are as they ended up.
                if let Some(side) = lone_person(&played.players()) {
                    self.form.seat_person(side);
                }
                game.set_players(played.players());
            }
            None => self.form.take_over(game.board()),
        }
        self.handle(Event::PlayOn(Box::new(game), self.lineup()));
    }

    fn open(&self, game: Game, origin: Option<Origin>) {
        let background = self.background.clone();
        self.saver.with_library(move |library| {
            let opened = library.import(&game);
            if let Some(origin) = origin {
                opened.set_origin(origin);
            }
            background.send(Completion::Opened(opened));
        });
    }

    /// Puts a stored game on the board, stopped.
    fn show(&mut self, game: OpenGame) {
        self.turn_to(&game.played().0);
        let lineup = self.lineup();
        self.drive(false, |table, now| table.take_up(game, lineup, now));
    }

    fn take_up(&mut self, game: OpenGame) {
        if game.is_deleted() {
            return;
        }
        let (played, _) = game.played();
        self.show(game);
        // A clock must not run before its player is ready.
        if !played.filing.imported && played.game.details().time_control.is_none() {
            self.handle(Event::Continue);
        }
    }

    fn recount(&self) {
        let background = self.background.clone();
        self.saver.list(move |_, listed| {
            background.send(Completion::Counted(Count::of(listed)));
        });
    }

    fn turn_to(&mut self, SavedGame { game, filing }: &SavedGame) {
        if filing.imported { self.form.take_over(game.board()) } else { self.form.adopt(game) }
    }
}

/// A running clock is stopped, so that the time used is kept.
impl Drop for Play {
    fn drop(&mut self) {
        if self.session().wake_at().is_some() {
            self.handle(Event::Stop);
        }
    }
}
