//! What goes into the Play page's model, and what comes out.

use ai_api::{Board, Lesson, Rules, Side};
use inarow_coach::landmarks::Moment;
use inarow_game::form::Edit;
use inarow_game::{EngineSpec, Game};
use inarow_host::{EngineError, Learned};

use super::engines::Report;
use super::session::{Cue, Event};
use super::stored::{Count, UnfinishedGames};
use crate::library::{OpenGame, Origin};

/// What the user, or another page, asks for.
#[derive(Debug)]
pub enum Command {
    Session(Event),
    Edit(Edit),
    Hint,
    Analysis(bool),
    /// Sets up a game against [`Play::next_opponent`](super::Play::next_opponent).
    NextOpponent,
    /// Sets up a game against this engine.
    Challenge(Rules, EngineSpec),
    /// Shows a game out of a file, to which it can be saved back if that is given.
    Open(Box<Game>, Option<Origin>),
    /// Shows `game` in place of `misread`, which was opened from the same file under other rules.
    Reopen {
        misread: Box<Game>,
        game: Box<Game>,
        origin: Option<Origin>,
    },
    /// Plays on from a position, with the players of the game that it is from, if that was played here.
    Retry(Board, Option<Box<Game>>),
    /// Brings a stored game back to the board.
    TakeUp(OpenGame),
    /// A stored game has changed, and it may be one of this page's.
    CatchUp,
    /// The list of stored games has changed.
    Recount,
    /// The plugins' files have changed.
    RenewEngines,
    ForgetLessons,
    Completed(Completion),
}

/// A result of work on another thread, to be given back as [`Command::Completed`].
#[derive(Debug)]
pub enum Completion {
    Engine(Report),
    UnfinishedGames(UnfinishedGames),
    Counted(Count),
    Opened(OpenGame),
    Moments(Vec<Moment>),
}

/// What the window is to do, beyond showing the new state.
#[derive(Debug)]
pub enum Signal {
    Sound(Cue),
    /// The board has been cleared for a new game.
    Ready,
    /// A game has begun or goes on.
    Began,
    PutAway(OpenGame),
    /// What was opened is a library, which belongs in Study.
    Study(OpenGame),
    /// The game or the coach has stopped, for this reason.
    Stopped(EngineError),
    /// An engine did not learn, for this reason.
    Failure(EngineError),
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
