//! The game session: a state machine that takes events and returns effects. It does no I/O.

mod score;
mod setup;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use ai_api::{Board, BySide, Cell, Outcome, Rules, Side};
pub use score::Score;
use score::Scores;
pub use setup::{Aids, FinishedGame, SavedGame, Seat, Setup};
use table::Table;

use crate::game::EngineSpec;

/// Numbers a request to an engine. A reply to any but the latest is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(u64);

/// Any event is safe in any state; one that does not apply does nothing.
#[derive(Clone, Debug)]
pub enum Event {
    /// Changes the game or its players, while stopped.
    Configure(Setup),
    /// Clears the board and plays.
    Start,
    Stop,
    /// Plays on from the position that was stopped.
    Continue,
    /// A person's move. With gravity, any cell stands for its column.
    Place(Cell),
    Undo,
    Redo,
    /// Stops, and puts a position that was reached elsewhere on the board, which has its rules.
    Load(BySide<Seat>, Board),
    /// The user has seen a hint or the analysis.
    Helped,
    EngineMoved(Ticket, Cell),
    EngineFailed(Ticket),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Ask for a move, in place of any earlier request.
    Ask {
        ticket: Ticket,
        engine: EngineSpec,
        board: Board,
    },
    /// The last request is no longer wanted.
    Cancel,
    /// Show a finished game to the engine that played `side`.
    Teach {
        engine: EngineSpec,
        board: Board,
        side: Side,
    },
    /// Store this as the unfinished game.
    Save(Option<SavedGame>),
    /// Add this to the history.
    Keep(FinishedGame),
    Sound(Cue),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Win,
    Loss,
    Draw,
}

#[derive(Debug)]
pub struct Session {
    setup: Setup,
    table: Table,
    /// Unfinished games by other rules, so that a look at another game does not lose this one.
    shelf: HashMap<Rules, Table>,
    running: bool,
    awaited: Option<Ticket>,
    last_ticket: Ticket,
    scores: Scores,
    effects: Vec<Effect>,
}

impl Session {
    /// A stopped session with an empty board.
    pub fn new(setup: Setup) -> Session {
        Session {
            table: Table::new(&setup),
            setup,
            shelf: HashMap::new(),
            running: false,
            awaited: None,
            last_ticket: Ticket::default(),
            scores: Scores::default(),
            effects: Vec::new(),
        }
    }

    /// The session as it was saved, and the request to make if an engine is to move.
    pub fn resume(saved: SavedGame) -> (Session, Vec<Effect>) {
        let mut session = Session::new(saved.setup());
        session.table.board = saved.board;
        session.table.computer_opened = saved.computer_opened;
        session.table.aids = saved.aids;
        session.running = saved.running;
        session.ask_engine();
        let effects = std::mem::take(&mut session.effects);
        (session, effects)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn board(&self) -> &Board {
        &self.table.board
    }

    /// True from Start to Stop, even once the game has ended. The form is locked meanwhile.
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Whether the game is running and not over.
    pub fn is_in_play(&self) -> bool {
        self.running && self.board().outcome().is_none()
    }

    /// The request that an engine is working on.
    pub fn awaited(&self) -> Option<Ticket> {
        self.awaited
    }

    /// Whether this game began with an engine moving first against a person. The person's colour
    /// follows from it, and stays the same when the players are changed mid-game.
    pub fn computer_opened(&self) -> bool {
        self.table.computer_opened
    }

    /// Whether the moves on the board were all played elsewhere, and not by the present players.
    pub fn is_borrowed(&self) -> bool {
        self.table.borrowed
    }

    /// Whether loading this position would take an unfinished game off the table for good.
    pub fn would_lose(&self, loaded: &Board) -> bool {
        let is_lost = |table: &Table| {
            let is_within = loaded.rules() == table.board.rules()
                && loaded.moves().starts_with(table.board.moves());
            table.is_unfinished() && !table.borrowed && !is_within
        };
        is_lost(&self.table) || self.shelf.get(&loaded.rules()).is_some_and(is_lost)
    }

    pub fn score(&self) -> Score {
        self.scores.between(&self.setup)
    }

    /// Whether a person can move now. A move on an empty, stopped board starts the game.
    pub fn accepts_move(&self) -> bool {
        let open = self.is_in_play() || self.board().moves().is_empty();
        open && self.setup.is_person(self.board().to_move())
    }

    pub fn can_continue(&self) -> bool {
        !self.running && self.table.is_unfinished()
    }

    pub fn can_undo(&self) -> bool {
        self.last_turn_of_a_person().is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.table.undone.is_empty()
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Configure(setup) if !self.running && setup != self.setup => {
                self.configure(setup)
            }
            Event::Start => {
                self.table = Table::new(&self.setup);
                self.set_running(true);
            }
            Event::Stop if self.running => self.set_running(false),
            Event::Continue if self.can_continue() => self.set_running(true),
            Event::Place(cell) if self.accepts_move() => self.place(cell),
            Event::Undo => self.undo(),
            Event::Redo if self.can_redo() => self.redo(),
            Event::Load(seats, board) => self.load(seats, board),
            Event::Helped if !self.table.aids.hints && self.board().outcome().is_none() => {
                self.table.aids.hints = true;
                // An empty board must not replace the unfinished game of other rules.
                if self.table.is_unfinished() {
                    self.save();
                }
            }
            Event::EngineMoved(ticket, cell) if self.awaited == Some(ticket) => {
                self.awaited = None;
                self.play(cell);
            }
            Event::EngineFailed(ticket) if self.awaited == Some(ticket) => self.set_running(false),
            _ => {}
        }
        std::mem::take(&mut self.effects)
    }

    fn configure(&mut self, setup: Setup) {
        if self.table.borrowed && !self.table.is_unfinished() && setup.rules == self.setup.rules {
            return self.setup = setup;
        }
        let previous = std::mem::replace(&mut self.table, Table::new(&setup));
        if previous.is_unfinished() {
            self.shelf.insert(self.setup.rules, previous);
        }
        if let Some(table) = self.shelf.remove(&setup.rules) {
            self.table = table;
            // Redoing up to the end would credit these players with another pair's game.
            self.table.undone.clear();
        }
        self.setup = setup;
        if self.table.is_unfinished() {
            self.settle();
        }
    }

    fn load(&mut self, seats: BySide<Seat>, board: Board) {
        self.setup = Setup { rules: board.rules(), seats };
        self.shelf.remove(&board.rules());
        let borrowed = !board.moves().is_empty();
        let aids = Aids { set_up: borrowed, ..Aids::default() };
        self.table = Table { board, aids, borrowed, ..Table::new(&self.setup) };
        self.set_running(false);
    }

    fn set_running(&mut self, running: bool) {
        self.running = running;
        self.settle();
    }

    fn place(&mut self, cell: Cell) {
        let board = self.board();
        let target = if board.rules().gravity() { board.landing(cell.column) } else { Some(cell) };
        if let Some(cell) = target.filter(|&cell| board.is_legal(cell)) {
            self.running = true;
            self.play(cell);
        }
    }

    fn play(&mut self, cell: Cell) {
        if self.table.board.try_play(cell).is_err() {
            return self.set_running(false);
        }
        self.table.undone.clear();
        self.table.borrowed = false;
        self.effects.push(Effect::Sound(Cue::Move));
        if let Some(outcome) = self.board().outcome() {
            self.finish(outcome);
        }
        self.settle();
    }

    fn finish(&mut self, outcome: Outcome) {
        self.scores.record(&self.setup, outcome);
        self.effects.push(Effect::Sound(match outcome {
            Outcome::Draw => Cue::Draw,
            Outcome::Win(winner) if self.setup.lone_person() == Some(!winner) => Cue::Loss,
            Outcome::Win(_) => Cue::Win,
        }));
        for side in Side::BOTH {
            if let Some(engine) = self.setup.seats[side].engine().cloned() {
                self.effects.push(Effect::Teach { engine, board: self.board().clone(), side });
            }
        }
        let (board, seats) = (self.board().clone(), self.setup.seats.clone());
        self.effects.push(Effect::Keep(FinishedGame { board, seats, aids: self.table.aids }));
    }

    /// The number of moves before the latest one that a person made.
    fn last_turn_of_a_person(&self) -> Option<usize> {
        (0..self.board().moves().len()).rfind(|&ply| self.setup.is_person(Side::at_ply(ply)))
    }

    fn undo(&mut self) {
        let Some(ply) = self.last_turn_of_a_person() else { return };
        if self.board().outcome().is_some() && !self.table.borrowed {
            self.scores.retract(&self.setup);
        }
        self.table.aids.undo = true;
        while self.board().moves().len() > ply {
            self.table.undone.extend(self.table.board.undo());
        }
        self.settle();
    }

    fn redo(&mut self) {
        while let Some(cell) = self.table.undone.pop() {
            self.table.board.play(cell);
            if self.setup.is_person(self.board().to_move()) {
                break;
            }
        }
        // This ending was taught and kept when it was first played.
        if let Some(outcome) = self.board().outcome().filter(|_| !self.table.borrowed) {
            self.scores.record(&self.setup, outcome);
        }
        self.settle();
    }

    /// What follows every change: the old request lapses, a new one may be due, and it is saved.
    fn settle(&mut self) {
        if self.awaited.take().is_some() {
            self.effects.push(Effect::Cancel);
        }
        self.ask_engine();
        self.save();
    }

    fn save(&mut self) {
        let saved = self.table.is_unfinished().then(|| SavedGame {
            board: self.board().clone(),
            seats: self.setup.seats.clone(),
            running: self.running,
            computer_opened: self.table.computer_opened,
            aids: self.table.aids,
        });
        self.effects.push(Effect::Save(saved));
    }

    fn ask_engine(&mut self) {
        let seat = &self.setup.seats[self.board().to_move()];
        if let Some(engine) = seat.engine().filter(|_| self.is_in_play()).cloned() {
            self.last_ticket.0 += 1;
            let ticket = self.last_ticket;
            self.awaited = Some(ticket);
            self.effects.push(Effect::Ask { ticket, engine, board: self.board().clone() });
        }
    }
}
