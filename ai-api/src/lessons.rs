use crate::abi::*;
use crate::{Board, Cell, Host, Learning, Result, Rules};

/// A plugin that can show what it has learned, on the board and in the Lab.
/// Export it with `export_plugin!(Type, learning, lessons)`.
pub trait Lessons: Learning {
    /// Whether a lesson can be forgotten by itself. If not, [`forget`](Lessons::forget) is never
    /// called.
    const FORGETS: bool = true;

    /// All that `level` knows about the game `rules`.
    fn list(&mut self, rules: Rules, level: &str, host: &dyn Host) -> Result<Syllabus>;

    /// The lesson that decided the last move on `board`, which the plugin has just made. Its
    /// diagram is the whole board, and its text says what the move did.
    fn explain(
        &mut self,
        _board: &Board,
        _level: &str,
        _host: &dyn Host,
    ) -> Result<Option<Lesson>> {
        Ok(None)
    }

    /// What the latest [`learn`](Learning::learn) added, the most telling lesson first. Each
    /// diagram is the whole board of that game.
    fn recap(&mut self) -> Vec<Lesson> {
        Vec::new()
    }

    /// Removes the lesson with this id from [`Host::store`], if it is there.
    fn forget(&mut self, _rules: Rules, _id: &[u8], _host: &dyn Host) -> Result<()> {
        Err("it cannot forget single lessons".into())
    }
}

/// All that one level knows about one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Syllabus {
    /// A few sentences on the knowledge as a whole.
    pub summary: Vec<String>,
    /// The lessons, in the order to show them.
    pub lessons: Vec<Lesson>,
}

/// One piece of knowledge, as a diagram with a sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lesson {
    /// Any bytes by which [`Lessons::forget`] knows it. With none, forgetting it is not offered.
    pub id: Vec<u8>,
    /// One plain sentence.
    pub text: String,
    /// The lesson as a picture.
    pub diagram: Diagram,
    /// The number of the game that taught it, from 1; 0 if that is not known.
    pub game: u64,
    /// How many moves it has decided.
    pub uses: u64,
}

/// A small grid with marks on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Diagram {
    /// Columns, up to [`MAX_SIDE`](Diagram::MAX_SIDE).
    pub width: u8,
    /// Rows, up to [`MAX_SIDE`](Diagram::MAX_SIDE).
    pub height: u8,
    /// The cells that matter.
    pub marks: Vec<(Cell, Mark)>,
}

impl Diagram {
    /// The greatest width and height.
    pub const MAX_SIDE: u8 = 32;

    /// A diagram of the whole board.
    pub fn on_board(rules: Rules, marks: impl IntoIterator<Item = (Cell, Mark)>) -> Diagram {
        Diagram { width: rules.width(), height: rules.height(), marks: marks.into_iter().collect() }
    }
}

/// What a cell is to a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[repr(u8)]
pub enum Mark {
    /// A piece of the side that the lesson lets win.
    Winner = INAROW_MARK_WINNER,
    /// A piece of the other side.
    Loser = INAROW_MARK_LOSER,
    /// A cell that must be free.
    Free = INAROW_MARK_FREE,
    /// The move that the lesson is about.
    Move = INAROW_MARK_MOVE,
    /// A cell that must not hold a piece of the winning side.
    NotWinner = INAROW_MARK_NOT_WINNER,
    /// Under gravity, a free cell where a piece would land now.
    Playable = INAROW_MARK_PLAYABLE,
}

impl Mark {
    pub(crate) const ALL: [Mark; 6] =
        [Mark::Winner, Mark::Loser, Mark::Free, Mark::Move, Mark::NotWinner, Mark::Playable];
}
