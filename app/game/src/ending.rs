use ai_api::{Board, Cell, Outcome, Side};
use serde::{Deserialize, Serialize};

use crate::result::GameResult;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// The winner, or `None` for a draw.
    pub winner: Option<Side>,
    /// Why the game ended, unless a file gave the result alone.
    pub reason: Option<Reason>,
    /// More about the ending, such as what a plugin did to forfeit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Line,
    Full,
    Resignation,
    Time,
    Foul,
    Forfeit,
    Agreement,
    Passes,
    MoveLimit,
}

impl Ending {
    pub fn win(winner: Side, reason: Reason) -> Ending {
        Ending { winner: Some(winner), reason: Some(reason), remark: None }
    }

    pub fn draw(reason: Reason) -> Ending {
        Ending { winner: None, reason: Some(reason), remark: None }
    }

    /// How the moves on `board` have ended the game, if they have.
    pub fn shown_by(board: &Board) -> Option<Ending> {
        Some(match board.outcome()? {
            Outcome::Win(side) if board.foul().is_some() => Ending::win(side, Reason::Foul),
            Outcome::Win(side) => Ending::win(side, Reason::Line),
            Outcome::Draw if board.last_move() == Some(Cell::PASS) => Ending::draw(Reason::Passes),
            Outcome::Draw => Ending::draw(Reason::Full),
        })
    }

    pub fn result_for(&self, side: Side) -> GameResult {
        GameResult::of(self.winner, side)
    }

    /// The result as files and JSON spell it.
    pub fn result_name(&self) -> &'static str {
        match self.winner {
            Some(Side::First) => "first",
            Some(Side::Second) => "second",
            None => "draw",
        }
    }
}

impl Reason {
    pub const ALL: [Reason; 9] = [
        Reason::Line,
        Reason::Full,
        Reason::Resignation,
        Reason::Time,
        Reason::Foul,
        Reason::Forfeit,
        Reason::Agreement,
        Reason::Passes,
        Reason::MoveLimit,
    ];

    /// The reason as files and JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Reason::Line => "line",
            Reason::Full => "full",
            Reason::Resignation => "resignation",
            Reason::Time => "time",
            Reason::Foul => "foul",
            Reason::Forfeit => "forfeit",
            Reason::Agreement => "agreement",
            Reason::Passes => "passes",
            Reason::MoveLimit => "move-limit",
        }
    }

    pub fn from_name(name: &str) -> Option<Reason> {
        Reason::ALL.into_iter().find(|reason| reason.name().eq_ignore_ascii_case(name))
    }
}
