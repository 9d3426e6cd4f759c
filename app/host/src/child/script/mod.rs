//! Makes a Python script look like a plugin.

mod channel;

use std::os::unix::net::UnixStream;
use std::path::Path;

use ai_api::abi::{INAROW_STORE_MAX_ENTRY, INAROW_STORE_MAX_WRITTEN};
use ai_api::{Board, Budget, Cell, Lesson, Rules, SearchStep, Side, Syllabus, Worth};
use channel::Channel;
use inarow_store::{Change, Entry};
use serde::{Deserialize, Serialize};
use tr::tr;

use crate::protocol::{self, ChildSettings, Played, Plugin, Position, Question};
use crate::search_tree::Recorder;
use crate::text::plain_line;
use crate::{Abilities, Fault, Learned, LevelInfo, OptionInfo, PluginInfo, SearchTree};

pub struct Script {
    channel: Channel,
    info: PluginInfo,
}

/// What a script says of itself.
#[derive(Deserialize)]
struct Description {
    name: String,
    version: String,
    description: String,
    levels: Vec<LevelInfo>,
    options: Vec<OptionInfo>,
    analyzes: bool,
    learns: bool,
    shows_search: bool,
    is_connectx_agent: bool,
}

/// The fields of Python's `Rules`, in order.
type PyRules = (u8, u8, u8, bool, bool, bool, bool);

/// The rules, a digit for each cell, the side to move, and each move's index. A pass is -1.
#[derive(Serialize)]
struct PyBoard(PyRules, String, u8, Vec<i32>);

/// A step of a search: the line, an `INAROW_WORTH_*`, the value and the visits. The value is text,
/// since JSON has no infinity.
#[derive(Deserialize)]
struct PyStep(Vec<Cell>, u32, String, u64);

fn rules_for_python(it: Rules) -> PyRules {
    (it.width(), it.height(), it.line(), it.gravity(), it.exact(), it.renju(), it.caro())
}

fn number(side: Option<Side>) -> u8 {
    side.map_or(0, |side| side as u8 + 1)
}

/// Converts a position. Its stones are sent as they stand, since replaying a long game is slow in
/// Python.
fn board_for_python(Position { rules, set_up, moves }: Position) -> Result<PyBoard, Fault> {
    let start = set_up.map_or(Ok(Board::new(rules)), |set_up| Board::from_set_up(rules, set_up));
    let mut board = start.map_err(|error| Fault::Failed(error.to_string()))?;
    for &cell in &moves {
        board.play(cell);
    }
    let cells = rules.cells().map(|cell| char::from(b'0' + number(board.get(cell))));
    let index = |&cell| if cell == Cell::PASS { -1 } else { rules.index(cell) as i32 };
    let to_move = number(Some(board.to_move()));
    Ok(PyBoard(
        rules_for_python(rules),
        cells.collect(),
        to_move,
        moves.iter().map(index).collect(),
    ))
}

fn request_for_python(question: Question) -> Result<impl Serialize, Fault> {
    let Question { position, level, seed, budget, leeway } = question;
    let [time, overage] = [budget.time, leeway.overage].map(|time| time.as_secs_f64());
    Ok((board_for_python(position)?, level, seed, time, budget.threads, overage))
}

impl Script {
    pub fn open(
        path: &Path,
        socket: UnixStream,
        settings: &ChildSettings,
    ) -> Result<Script, Fault> {
        let interpreter = settings.interpreter.as_ref().ok_or(Fault::NoPython)?;
        let mut channel = Channel::open(interpreter, path, socket)
            .map_err(|error| Fault::CannotStart(format!("{}: {error}", interpreter.display())))?;
        let memory_limit = settings.confinement.as_ref().map(|it| it.memory_mib);
        let described: Description =
            channel.call("open", (&settings.name, settings.has_terminal, memory_limit))?;
        // Python's board knows every rule, and holds any stones.
        let mut abilities = Abilities::SET_UPS | Abilities::RENJU | Abilities::CARO;
        abilities.set(Abilities::ANALYZE, described.analyzes);
        abilities.set(Abilities::LEARN, described.learns);
        abilities.set(Abilities::SHOW_SEARCH, described.shows_search);
        // The application sets the id.
        let info = PluginInfo {
            name: described.name,
            version: described.version,
            description: described.description,
            levels: described.levels,
            options: described.options,
            is_connectx_agent: described.is_connectx_agent,
            abilities,
            ..PluginInfo::default()
        };
        Ok(Script { channel, info })
    }
}

impl Plugin for Script {
    fn info(&self) -> &PluginInfo {
        &self.info
    }

    fn supports(&mut self, rules: Rules) -> Result<bool, Fault> {
        self.channel.call("supports", [rules_for_python(rules)])
    }

    fn set_option(&mut self, index: u32, value: f64) -> Result<(), Fault> {
        self.channel.call("set_option", (index, value))
    }

    fn get_ready(&mut self, _: Rules, _: Budget, _: bool) -> Result<(), Fault> {
        self.channel.call("get_ready", [(); 0])
    }

    fn choose(&mut self, question: Question) -> Result<Cell, Fault> {
        self.channel.call("choose", request_for_python(question)?)
    }

    fn analyze(&mut self, question: Question) -> Result<(), Fault> {
        self.channel.stream("analyze", request_for_python(question)?, protocol::send_progress)
    }

    fn show_search(&mut self, question: Question) -> Result<SearchTree, Fault> {
        let mut recorder = Recorder::new();
        let record = |_: &UnixStream, steps: Vec<PyStep>| {
            for PyStep(line, kind, value, visits) in steps {
                let worth = Worth::from_code(kind, value.parse().unwrap_or(f64::NAN));
                recorder.record(SearchStep { line: &line, worth, visits });
            }
        };
        let chosen = self.channel.stream("show_search", request_for_python(question)?, record)?;
        Ok(recorder.finish(chosen))
    }

    fn load(&mut self, first: bool, entries: Vec<Entry>) -> Result<(), Fault> {
        let text = |(key, value)| String::from_utf8(key).ok().zip(String::from_utf8(value).ok());
        self.channel.call("load", (first, Vec::from_iter(entries.into_iter().filter_map(text))))
    }

    fn learn(&mut self, game: Played) -> Result<(Learned, Vec<Change>), Fault> {
        let board = board_for_python(game.position)?;
        let arguments = (board, number(Some(game.side)), number(game.winner), game.level);
        let (report, written): (Vec<String>, Vec<(String, Option<String>)>) =
            self.channel.call("learn", arguments)?;
        let sizes =
            || written.iter().map(|(key, value)| key.len() + value.as_ref().map_or(0, String::len));
        if sizes().any(|size| size > INAROW_STORE_MAX_ENTRY as usize)
            || sizes().sum::<usize>() > INAROW_STORE_MAX_WRITTEN as usize
        {
            return Err(Fault::Failed(tr!("it stored more than one game may")));
        }
        let report = report.iter().map(plain_line).collect();
        let changes = written.into_iter().map(|(key, value)| (key.into(), value.map(Into::into)));
        Ok((Learned { report, lessons: Vec::new() }, changes.collect()))
    }

    fn list(&mut self, _: Rules, _: u32) -> Result<Syllabus, Fault> {
        Ok(Syllabus::default())
    }

    fn explain(&mut self, _: Position, _: u32) -> Result<Option<Lesson>, Fault> {
        Ok(None)
    }
}
