//! What goes into a session, and what comes out.

use std::time::Duration;

use ai_api::{Board, Cell, Foul, Side};
use inarow_game::{Choice, EngineSpec, Game, Refusal, Step};
use inarow_store::{GameId, SavedGame, Scores};

use crate::library::Progress;
use crate::play::seating::Lineup;

/// Numbers a request to an engine. A reply to any but the latest is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(pub(super) u64);

/// Any event is safe in any state; one that does not apply does nothing.
#[derive(Clone, Debug)]
pub enum Event {
    /// Changes the game or its players, unless a game is in play.
    Configure(Lineup),
    /// Clears the board for a new game, and leaves the form open.
    New,
    /// Like `New`, but starts the game if an engine is to make its first move.
    Again,
    /// Plays a new game.
    Start,
    Stop,
    /// Plays on from the position that was stopped, with the present players.
    Continue,
    /// A person's move. With gravity, any cell stands for its column.
    Place(Cell),
    /// A person's choice in the opening.
    Choose(Choice),
    /// The person who plays an engine resigns, or else the side to move.
    Resign,
    /// The person on turn offers a draw.
    OfferDraw,
    /// The other player accepts the draw, or declines it.
    AnswerDraw(bool),
    Undo,
    Redo,
    /// The time of [`Session::wake_at`](super::Session::wake_at) has come.
    Wake,
    /// The board has gone out of sight. A clock stops until it is [shown](Event::Shown).
    Hidden,
    Shown,
    /// Plays on from a position of another game, as a new game. The lineup has its rules.
    PlayOn(Box<Game>, Lineup),
    /// Stops, and puts a stored game on the board. The lineup has its rules.
    TakeUp(Box<SavedGame>, Lineup),
    /// The moves of one of the session's games have been changed elsewhere.
    Changed(Box<SavedGame>),
    Renamed {
        old: GameId,
        new: GameId,
    },
    /// The stopped games that an earlier run left, at most one for each set of rules.
    Restore(Vec<SavedGame>),
    Deleted(GameId),
    Scored(Scores),
    /// The user has seen a hint or the analysis.
    Helped,
    EngineMoved(Ticket, Vec<Step>),
    EngineFailed(Ticket),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    /// Ask for a move within this time, in place of any earlier request.
    Ask {
        ticket: Ticket,
        engine: EngineSpec,
        game: Box<Game>,
        time: Duration,
    },
    /// The last request is no longer wanted.
    Cancel,
    /// Ask the engine whether it takes a draw. Its opponent is to move.
    WeighDraw {
        engine: EngineSpec,
        board: Board,
    },
    /// Show a finished game to the engine that played `side`.
    Teach {
        engine: EngineSpec,
        board: Board,
        side: Side,
    },
    Save(Box<SavedGame>, Progress),
    /// A result has been saved or taken back.
    Recount,
    /// This unfinished game has left the board for another.
    PutAway(GameId),
    Sound(Cue),
    Object(Objection),
}

/// Why a person's move was not played, where the board does not make that plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    Foul(Cell, Foul),
    Opening(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Win,
    Loss,
    Draw,
}
