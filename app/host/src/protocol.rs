//! What the application and a child say to each other: a little-endian `u32` length, then that
//! many bytes of postcard. Both ends are the same binary, so the encoding is free to change.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use ai_api::{
    Attack, Board, Budget, Cell, Evaluation, Lesson, Proof, Rules, SetUp, Side, Solution,
    SolveOptions, Syllabus,
};
use inarow_game::Step;
use inarow_store::{Change, Entry};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tr::tr;

use super::sandbox::Confinement;
use super::{Fault, PluginInfo, SearchTree};

/// The first argument that makes the program a child. The second is a plugin's path or bundled id.
pub const SUBCOMMAND: &str = "plugin-host";
const MAX_FRAME_BYTES: usize = 16 << 20;

/// Makes of each signature a [`Call`] to send, a [`Request`] to receive, and a [`Plugin`] method.
macro_rules! calls {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $reply:ty;)*) => {
        #[derive(Serialize, Deserialize)]
        #[expect(non_camel_case_types, reason = "each is named after its method")]
        pub enum Request {
            $($name($($type),*),)*
            /// Asks the call in progress to stop. It has no answer of its own.
            Cancel,
            Quit,
        }

        $(impl Call<$reply> {
            pub fn $name($($argument: $type),*) -> Self {
                Call(Request::$name($($argument),*), PhantomData)
            }
        })*

        /// A library, a script or a Gomocup engine, in the child. Nothing that it returns has been
        /// checked.
        #[expect(unused_variables, reason = "a call that is not implemented is refused")]
        pub trait Plugin {
            fn info(&self) -> &PluginInfo;

            $($(#[$doc])* fn $name(&mut self, $($argument: $type),*) -> Result<$reply, Fault> {
                Err(Fault::Failed(tr!("it lacks this ability")))
            })*
        }

        /// Answers calls until it is told to quit.
        pub fn answer_calls(plugin: &mut dyn Plugin, socket: &UnixStream) -> io::Result<()> {
            loop {
                match receive(socket)? {
                    $(Request::$name($($argument),*) => {
                        send(socket, &Answer::Done(plugin.$name($($argument),*)))?
                    })*
                    // A late request to stop concerns a call that has ended.
                    Request::Cancel => {}
                    Request::Quit => return Ok(()),
                }
            }
        }
    };
}

calls! {
    fn supports(rules: Rules) -> bool;
    fn set_option(index: u32, value: f64) -> ();
    /// Tells a script or a Gomocup engine, off the clock, that the next position begins a game.
    fn get_ready(rules: Rules, budget: Budget, opens_with_swap2: bool) -> ();
    fn choose(question: Question) -> Cell;
    /// Sends its evaluations as [`Answer::Progress`].
    fn analyze(question: Question) -> ();
    /// Asks a Gomocup engine for its steps in Swap2. The answer is `None` if it does not know
    /// Swap2.
    fn swap2(question: Question) -> Option<Vec<Step>>;
    fn solve(question: Question, options: SolveOptions) -> Solution;
    fn prove(question: Question, attack: Attack) -> Proof;
    fn show_search(question: Question) -> SearchTree;
    /// Loads a part of the plugin's knowledge. The first part replaces all that the child had.
    fn load(first: bool, entries: Vec<Entry>) -> ();
    fn learn(game: Played) -> (Learned, Vec<Change>);
    /// Gives the wins, draws and losses, and the moves of one game.
    fn train(batch: TrainingBatch) -> ([u32; 3], Vec<Cell>);
    fn save(rules: Rules) -> Vec<Change>;
    fn list(rules: Rules, level: u32) -> Syllabus;
    fn explain(position: Position, level: u32) -> Option<Lesson>;
    fn forget(rules: Rules, ids: Vec<Vec<u8>>) -> Vec<Change>;
}

/// What a child is sent first: how to run its plugin.
#[derive(Serialize, Deserialize)]
pub struct ChildSettings {
    /// The time that a Gomocup engine has to start.
    pub start_time: Duration,
    /// Whether the plugin has the terminal in place of its log, for a debugger.
    pub has_terminal: bool,
    /// The Python that runs a script.
    pub interpreter: Option<OsString>,
    /// The name of a script that does not name itself.
    pub name: String,
    pub confinement: Option<Confinement>,
}

/// A request whose reply is an `R`.
pub struct Call<R>(pub Request, PhantomData<R>);

/// What a child sends. The first, unasked, holds the [`PluginInfo`].
#[derive(Serialize, Deserialize)]
pub enum Answer<R> {
    Progress(Evaluation),
    Done(Result<R, Fault>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Position {
    pub rules: Rules,
    pub set_up: Option<SetUp>,
    pub moves: Vec<Cell>,
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Position {
        Position {
            rules: board.rules(),
            set_up: board.set_up().cloned(),
            moves: board.moves().to_vec(),
        }
    }
}

/// A position to think about, and how.
#[derive(Debug, Serialize, Deserialize)]
pub struct Question {
    pub position: Position,
    /// An index into the plugin's levels.
    pub level: u32,
    pub seed: u64,
    pub budget: Budget,
    pub leeway: Leeway,
}

/// The time that a move has beyond its budget.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Leeway {
    /// How late the move may come without losing.
    pub overage: Duration,
    /// How long past its budget an answer is waited for.
    pub patience: Duration,
    pub clock: Option<GameClock>,
}

/// The clock of the player on turn, in a game that has one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct GameClock {
    /// The time at the start of the game.
    pub whole: Duration,
    pub left: Duration,
}

/// A finished game, and the plugin's part in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    pub position: Position,
    pub side: Side,
    pub winner: Option<Side>,
    pub level: u32,
}

/// What a game taught.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Learned {
    /// A sentence for each thing that was learned.
    pub report: Vec<String>,
    /// The lessons as they lie on the game's board, the most telling first.
    pub lessons: Vec<Lesson>,
}

/// A part of a run of self-play, as [`ai_api::TrainingRequest`] describes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrainingBatch {
    pub rules: Rules,
    pub openings: Vec<Vec<Cell>>,
    pub seed: u64,
    pub played: u64,
    pub games: u32,
    pub budget: Budget,
}

pub fn send(mut socket: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(invalid)?;
    let length = u32::try_from(frame.len() - 4).unwrap_or(u32::MAX);
    frame[..4].copy_from_slice(&length.to_le_bytes());
    socket.write_all(&frame)
}

/// Sends an evaluation during a call. If the socket has closed, the child is about to end anyway.
pub fn send_progress(socket: &UnixStream, evaluation: Evaluation) {
    let _ = send(socket, &Answer::<()>::Progress(evaluation));
}

/// Whether the application wants the call in progress to stop. Anything that it sends means that.
pub fn is_cancelled(socket: &UnixStream) -> bool {
    poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
}

/// Reads exactly one frame, so that whatever follows it still shows when the socket is polled.
pub fn receive<T: DeserializeOwned>(mut socket: impl Read) -> io::Result<T> {
    let mut header = [0; 4];
    socket.read_exact(&mut header)?;
    let length = u32::from_le_bytes(header) as usize;
    if length > MAX_FRAME_BYTES {
        let limit = MAX_FRAME_BYTES >> 20;
        return Err(invalid(tr!("it is over the limit of {limit} MiB", limit)));
    }
    let mut body = vec![0; length];
    socket.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(invalid)
}

fn invalid(reason: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason.to_string())
}
