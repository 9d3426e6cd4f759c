//! The `# key: value` lines above a game's moves.

use std::collections::BTreeMap;

use ai_api::{Rules, Side};
use inarow_game::{Clock, Ending, Game, Reason, TimeControl, Tree};
use itertools::Itertools;

use crate::details::{
    DETAILS, OPENING_RULE, PER_MOVE, read_seconds, shown_name, spell_opening, write_seconds,
};
use crate::{FileError, Record, label, plain, quote, remark};

const MAX_RULES_CHARACTERS: usize = 400;
const GAME: &str = "game";
pub const FIRST: &str = "first";
pub const SECOND: &str = "second";
pub const DATE: &str = "date";
const RESULT: &str = "result";
/// The key that gives a forfeit's reason and remark at once.
const FORFEIT: &str = "forfeit";
const REASON: &str = "reason";
const REMARK: &str = "remark";
const FIRST_COLOUR: &str = "first-colour";
const TIME_CONTROL: &str = "time-control";
const TIMES: &str = "times-ms";
const RESULTS: [(&str, Option<Side>); 3] =
    [("first wins", Some(Side::First)), ("second wins", Some(Side::Second)), ("draw", None)];
const WHITE: &str = "white";
const UNTIMED: &str = "-";

/// The key and the value of `# key: value`.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.trim_start().strip_prefix('#')?.split_once(':')?;
    Some((key.trim(), value.trim()))
}

/// The rules on a `# game:` line. A title there, such as “my best yet”, is only a comment.
pub fn stated_rules(line: &str) -> Option<Result<Rules, FileError>> {
    let (_, value) = split(line).filter(|(key, _)| key.eq_ignore_ascii_case(GAME))?;
    // A spreadsheet fills each row up with empty cells.
    let name = plain(value.trim_end_matches([',', ';']), MAX_RULES_CHARACTERS);
    match name.parse() {
        Ok(rules) => Some(Ok(rules)),
        Err(_) if name.split(',').next()?.contains(' ') => None,
        Err(_) => Some(Err(FileError::UnknownRules { text: quote(value) })),
    }
}

pub fn write(game: &Game) -> String {
    let mut lines = vec![
        (GAME, Some(game.rules().to_string())),
        (FIRST, shown_name(game, Side::First)),
        (SECOND, shown_name(game, Side::Second)),
        (DATE, game.details().date.as_deref().and_then(label)),
    ];
    if let Some(ending) = game.ending() {
        lines.push((RESULT, write_result(&ending)));
        if game.board().outcome().is_none() {
            let remark = ending.remark.as_deref().and_then(remark);
            if ending.reason == Some(Reason::Forfeit) && remark.is_some() {
                lines.push((FORFEIT, remark));
            } else {
                lines.push((REASON, ending.reason.map(|reason| reason.name().to_owned())));
                lines.push((REMARK, remark));
            }
        }
    }
    lines.push((FIRST_COLOUR, game.details().white_began.then(|| WHITE.to_owned())));
    lines.extend(DETAILS.iter().map(|detail| (detail.key, (detail.write)(game))));
    lines.push((TIME_CONTROL, game.details().time_control.map(write_time_control)));
    lines.push((TIMES, write_times(game.tree())));
    write_lines(lines)
}

/// Only the lines that the moves cannot tell. The rules are always among them, since a reader's
/// guess depends on the game that it has open.
pub fn write_brief(game: &Game) -> String {
    let mut lines = vec![(GAME, Some(game.rules().to_string()))];
    if game.is_declared_over()
        && let Some(ending) = game.ending()
    {
        lines.push((RESULT, write_result(&ending)));
        lines.push((REASON, ending.reason.map(|reason| reason.name().to_owned())));
    }
    lines.push((FIRST_COLOUR, game.details().white_began.then(|| WHITE.to_owned())));
    if let Some(mut opening) = game.opening() {
        for (_, time_ms) in &mut opening.choices {
            *time_ms = 0;
        }
        lines.push((OPENING_RULE, Some(spell_opening(&opening))));
    }
    write_lines(lines)
}

fn write_lines(lines: Vec<(&str, Option<String>)>) -> String {
    lines.into_iter().filter_map(|(key, value)| Some(format!("# {key}: {}\n", value?))).collect()
}

fn write_result(ending: &Ending) -> Option<String> {
    RESULTS.iter().find(|(_, winner)| *winner == ending.winner).map(|(text, _)| text.to_string())
}

fn write_time_control(control: TimeControl) -> String {
    match control {
        TimeControl::MoveMs(time) => write_seconds(time) + PER_MOVE,
        TimeControl::Clock(clock) => {
            format!("{}+{}", write_seconds(clock.base_ms), write_seconds(clock.increment_ms))
        }
    }
}

fn read_time_control(text: &str) -> Option<TimeControl> {
    Some(match text.split_once('+') {
        Some((base, increment)) => TimeControl::Clock(Clock {
            base_ms: read_seconds(base)?,
            increment_ms: read_seconds(increment)?,
        }),
        None => TimeControl::MoveMs(read_seconds(text.strip_suffix(PER_MOVE)?)?),
    })
}

fn write_times(tree: &Tree) -> Option<String> {
    let times = || tree.main_line().map(|id| tree.time_ms(id));
    let spell = |time: Option<u32>| time.map_or(UNTIMED.to_owned(), |time| time.to_string());
    if times().all(|time| time.is_none()) { None } else { Some(times().map(spell).join(" ")) }
}

/// Reads the times, if there is exactly one for each move.
fn read_times(text: &str, moves: usize) -> Option<Vec<Option<u32>>> {
    let read = |word: &str| if word == UNTIMED { Some(None) } else { word.parse().ok().map(Some) };
    let times: Vec<_> = text.split_whitespace().take(moves + 1).map(read).collect::<Option<_>>()?;
    (times.len() == moves).then_some(times)
}

/// The lines about one game, other than its rules, names and date. People write such lines for
/// each other too, so one that is not understood is a comment.
#[derive(Default)]
pub struct HeaderFields(BTreeMap<&'static str, String>);

impl HeaderFields {
    pub fn note(&mut self, key: &str, value: &str) {
        let own = [RESULT, FORFEIT, REASON, REMARK, FIRST_COLOUR, TIME_CONTROL, TIMES];
        let mut keys = own.into_iter().chain(DETAILS.iter().map(|detail| detail.key));
        if let Some(key) = keys.find(|known| known.eq_ignore_ascii_case(key)) {
            self.0.insert(key, value.to_owned());
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        let &(_, winner) = RESULTS.iter().find(|(text, _)| self.says(RESULT, text))?;
        let forfeit = self.value(FORFEIT).map(|_| Reason::Forfeit);
        let reason = self.value(REASON).and_then(Reason::from_name).or(forfeit);
        let remark = self.value(FORFEIT).or(self.value(REMARK)).and_then(remark);
        Some(Ending { winner, reason, remark })
    }

    /// Gives `game` all the fields but its ending.
    pub fn describe(self, game: &mut Record) {
        game.details_mut().white_began |= self.says(FIRST_COLOUR, WHITE);
        for detail in &DETAILS {
            if let Some(text) = self.value(detail.key) {
                (detail.read)(game, text);
            }
        }
        game.details_mut().time_control = self.value(TIME_CONTROL).and_then(read_time_control);
        let moves = game.board().moves().len();
        if let Some(times) = self.value(TIMES).and_then(|text| read_times(text, moves)) {
            game.set_times(times);
        }
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    fn says(&self, key: &str, text: &str) -> bool {
        self.value(key).is_some_and(|value| value.eq_ignore_ascii_case(text))
    }
}
