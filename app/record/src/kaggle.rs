//! An episode of Kaggle's ConnectX: JSON, with both players' states at each step.

use ai_api::{Board, BySide, Rules, Side};
use inarow_game::{Ending, Reason};
use serde::Deserialize;
use serde_json::Value;

use super::{Contents, MoveError, Options, Record, RecordError, Result, Warning, label, plain};

#[derive(Deserialize)]
struct Episode {
    configuration: Configuration,
    steps: Vec<[State; 2]>,
    #[serde(default)]
    info: Info,
}

#[derive(Deserialize)]
struct Configuration {
    columns: u32,
    rows: u32,
    inarow: u32,
}

#[derive(Deserialize)]
struct State {
    /// Whatever the agent returned.
    #[serde(default)]
    action: Value,
    status: String,
}

#[derive(Default, Deserialize)]
struct Info {
    #[serde(rename = "TeamNames", default)]
    names: Vec<Option<String>>,
}

/// An episode's keys come in any order, so the whole text is searched.
pub fn start(text: &str) -> Option<usize> {
    let is_episode = || text.contains("\"connectx\"") || text.contains("\"inarow\"");
    let is_json = text.trim_start().starts_with(['{', '[']);
    (is_json && text.contains("\"steps\"") && is_episode()).then_some(0)
}

/// Reads one episode, a list of them, or several one after another.
pub fn read(text: &str, _: Options, mut contents: Contents) -> Result<Contents> {
    let episodes = if text.trim_start().starts_with('[') {
        let list: Vec<Episode> = serde_json::from_str(text).map_err(damaged)?;
        list.into_iter().map(Ok).collect()
    } else {
        Vec::from_iter(serde_json::Deserializer::from_str(text).into_iter())
    };
    for episode in episodes {
        contents.add(episode.map_err(damaged).and_then(read_episode))?;
    }
    Ok(contents)
}

fn damaged(reason: impl ToString) -> RecordError {
    RecordError::Episode { reason: plain(&reason.to_string(), 200) }
}

fn read_episode(Episode { configuration, steps, info }: Episode) -> Result<Record> {
    let Configuration { columns, rows, inarow } = configuration;
    let mut board =
        Board::new(Rules::new(columns, rows, inarow).map_err(damaged)?.with_gravity(true));
    let mut fault = None;
    for (before, after) in steps.iter().zip(steps.iter().skip(1)) {
        let mover = board.to_move();
        let state = &after[mover as usize];
        fault = fault_in(after);
        if fault.is_some() {
            break;
        }
        let played = board.moves().len();
        if before[mover as usize].status != "ACTIVE" {
            return Err(damaged(MoveError::OutOfTurn.at(1, played)));
        }
        play(&mut board, &state.action).map_err(|error| error.at(1, played))?;
    }
    let mut record = Record::new(board, None);
    record
        .set_names(BySide::from_fn(|side: Side| label(info.names.get(side as usize)?.as_deref()?)));
    match fault {
        Some(ending) => record.end(ending),
        None if !record.is_over() => record.warn(Warning::CutShort),
        None => {}
    }
    Ok(record)
}

fn fault_in(states: &[State; 2]) -> Option<Ending> {
    Side::BOTH.into_iter().find_map(|side| match states[side as usize].status.as_str() {
        "TIMEOUT" => Some(Ending::win(!side, Reason::Time)),
        "ERROR" | "INVALID" => Some(Ending::win(!side, Reason::Forfeit)),
        _ => None,
    })
}

fn play(board: &mut Board, action: &Value) -> Result<(), MoveError> {
    let rules = board.rules();
    let column = action.as_u64().and_then(|column| u32::try_from(column).ok());
    let column = column.ok_or_else(|| MoveError::unreadable(&action.to_string()))?;
    if column >= rules.width().into() {
        return Err(MoveError::NoSuchColumnFromZero { column, last: rules.width() - 1 });
    }
    let cell = board.landing(column as u8).ok_or(MoveError::FullColumn { column })?;
    board.try_play(cell).map_err(|reason| MoveError::illegal(reason, rules))
}
