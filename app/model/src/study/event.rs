//! What goes into the Study page, and what comes out.

use std::path::PathBuf;

use ai_api::{Cell, Rules, Side, Symmetry};
use inarow_coach::Finding;
use inarow_coach::course::LessonLink;
use inarow_coach::forced_win::Question;
use inarow_game::{Game, Mark};
use inarow_store::collections::Imported;

use super::analysis::Progress;
use super::comment::View;
use super::editing::Deletion;
use super::explorer::ExplorerEvent;
use crate::library::OpenGame;
use crate::play::Command;

#[derive(Debug)]
pub enum Event {
    Open(OpenGame),
    /// Opens a blank board with the explorer, which is to import these files, if any.
    Explore(Rules, Vec<PathBuf>),
    /// Opens a game after so many of its moves.
    OpenAt(OpenGame, usize),
    /// A game in the library has changed, which may be this one.
    LibraryChanged,
    PluginFilesChanged,
    /// Leaves any tool that is under the board, or else the page.
    Escape,
    Back,
    Hidden,

    /// Shows the position after so many moves of the line.
    Seek(usize),
    /// Shows the position after a share of the game, from 0 to 1.
    SeekShare(f64),
    Step(isize),
    Variation(isize),
    /// Shows the position after these moves.
    GoTo(Vec<Cell>),
    NextMistake,
    ReplayOrPause,
    ReplayTick,

    View(View),
    Explain,
    SwitchValues,
    AnalyseOrCancel,
    Retry,

    SwitchFinder,
    Ask(Question),
    /// Plays the move that Find Win offers.
    PlayFound,

    /// Opens or closes the analysis that goes on for as long as it is wanted.
    SwitchLines,
    /// Adds the line that has this rank there to the tree.
    AddLine(usize),
    SwitchSearch,
    Search(String),
    /// Turns so many matches on.
    NextMatch(isize),
    Explorer(ExplorerEvent),
    /// Turns or flips the view.
    Turn(Symmetry),
    GoToTwin,
    Promote,
    /// Adds the tree of this game, which was read for the game in view.
    Merge(OpenGame, Box<Game>),

    /// A click on the board, at a place of the view.
    Touch(Cell),
    /// Plays the move that has this rank in the live analysis.
    PlayBest(usize),
    SwitchNotes,
    Tool(Option<Mark>),
    /// The text of the comment's field, before and after a key.
    Comment {
        old: String,
        new: String,
    },
    Delete,
    /// Takes back this deletion, whatever was done since.
    Restore(Box<Deletion>),
    Undo,
    Redo,
    BeginSetUp,
    SetUp(SetUpEdit),

    Review(Progress),
    Live(Finding),
}

#[derive(Clone, Copy, Debug)]
pub enum SetUpEdit {
    Brush(Side),
    Turn(Side),
    Clear,
    Cancel,
    Done,
}

#[derive(Debug)]
pub enum Effect {
    Leave,
    Play(Box<Command>),
    Learn(LessonLink),
    /// Ask the plugins whether they play these rules.
    Survey(Rules),
    OfferUndo(Box<Deletion>),
    /// Send [`Event::ReplayTick`] after a pause.
    AwaitTick,
    Toast(String),
    /// Tell the user what has failed: a heading, and the reason.
    Failure(String, String),
    /// Ask for the name of the collection that these files go to, and suggest this one.
    NameCollection(Vec<PathBuf>, String),
    Imported(Imported),
    FocusSearch,
    FocusComment,
    FocusMoves,
    /// The comment's field shows another move's text only once it has lost the focus.
    LeaveComment,
    /// The comment's field must show the stored text, though it may have the focus.
    ReloadComment,
}
