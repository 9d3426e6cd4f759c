//! Piskvork's format: a header, then `x,y,ms` a line from 1 at the top left, then perhaps two
//! names, an error code and `result,league`.

use std::fmt::Write;

use ai_api::{BySide, Side};

use super::replay::{Replay, usual_rules};
use super::{MoveProblem, Record, RecordError, RulesHint, add_game, find_line, label};
use crate::gomocup;

const SIGNATURE: &str = "Piskvorky";
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// The first number of `result,league`.
const RESULTS: std::ops::RangeInclusive<i32> = 0..=3;

/// A line's number and its trimmed text.
type Line<'a> = (usize, &'a str);

pub fn start(text: &str) -> Option<usize> {
    find_line(text, &['P', 'p'], |line| size(trim(line)).is_some())
}

pub fn read(text: &str, hint: RulesHint) -> Result<Vec<Record>, RecordError> {
    let mut lines = (1..).zip(text.lines().map(trim)).filter(|(_, line)| !line.is_empty());
    let mut games = Vec::new();
    while let Some((number, size)) = lines.find_map(|(number, line)| Some((number, size(line)?))) {
        let usual = usual_rules(size).map_err(|problem| problem.at(number))?;
        let body = lines.clone().take_while(|(_, line)| self::size(line).is_none());
        add_game(&mut games, read_game(Replay::understood(usual, hint), body)?)?;
    }
    Ok(games)
}

pub fn write(record: &Record) -> String {
    let rules = record.rules();
    let (width, height) = (rules.width(), rules.height());
    // The pair is where Piskvork puts its cursor.
    let mut text =
        format!("{SIGNATURE} {width}x{height}, {}:{}, 0\n", width / 2 + 1, height / 2 + 1);
    for cell in record.board().moves() {
        let _ = writeln!(text, "{},{},0", cell.column + 1, height - cell.row);
    }
    let names = Side::BOTH.map(|side| record.names[side].as_deref().and_then(label));
    if names.iter().any(Option::is_some) {
        for name in names {
            let name = name.unwrap_or_else(|| "?".to_owned());
            let passes_for_a_name = is_name(trim(&name));
            text += &if passes_for_a_name { format!("{name}\n") } else { format!("({name})\n") };
        }
    }
    text + "-1\n"
}

fn read_game<'a>(
    mut replay: Replay,
    body: impl Iterator<Item = Line<'a>>,
) -> Result<Record, RecordError> {
    let rules = replay.board.rules();
    let mut body = body.filter(|(_, line)| !line.starts_with('#')).peekable();
    let mut all_timed = true;
    while let Some((number, line)) = body.next_if(|(_, line)| resembles_a_move(line)) {
        let played = replay.played();
        let fields = fields(line);
        let is_last = body.peek().is_none_or(|(_, next)| !resembles_a_move(next));
        if is_last && is_result(line) {
            let over = replay.board.outcome().is_some();
            if fields.is_none() || over || (all_timed && played > 0) {
                break;
            }
        }
        let (x, y, timed) =
            fields.ok_or_else(|| MoveProblem::unreadable(line).at(number, played))?;
        all_timed &= timed;
        gomocup::cell(rules, [x.saturating_sub(1), y.saturating_sub(1)])
            .ok_or_else(|| MoveProblem::off_board(&format!("{x},{y}"), rules))
            .and_then(|cell| replay.play(cell))
            .map_err(|problem| problem.at(number, played))?;
    }
    let names = read_trailer(body, replay.played())?;
    let mut game = Record::from(replay.board);
    game.names = names;
    Ok(game)
}

/// The names, which only the error code after them tells from any other text.
fn read_trailer<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    played: usize,
) -> Result<BySide<Option<String>>, RecordError> {
    let mut before_code = Vec::new();
    while let Some((number, line)) = lines.next() {
        if is_code(line) {
            if let [(_, first), (_, second)] = before_code[..] {
                return Ok(BySide::new(label(first), label(second)));
            }
            // A bare number among the moves is a damaged one.
            if lines.next().is_some_and(|(_, next)| is_further_move(next)) {
                return Err(MoveProblem::unreadable(line).at(number, played));
            }
            break;
        }
        if let Some(&(number, stray)) = before_code.first().filter(|_| is_further_move(line)) {
            return Err(MoveProblem::unreadable(stray).at(number, played));
        }
        if before_code.len() <= Side::BOTH.len() {
            before_code.push((number, line));
        }
    }
    Ok(BySide::default())
}

/// Without the quotes and empty cells that a spreadsheet adds.
fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '"').trim_end_matches(SEPARATORS)
}

/// The size in a header line.
fn size(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked(SIGNATURE.len())?;
    let size = rest.trim_start().split([',', ';', '\t', '"']).next()?;
    let is_size = size.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    (word.eq_ignore_ascii_case(SIGNATURE) && is_size).then_some(size)
}

/// `x`, `y` and whether a time follows. A move number before them is passed over.
fn fields(line: &str) -> Option<(i32, i32, bool)> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
    let mut fields = unnumbered.unwrap_or(line).trim_start().split(SEPARATORS).map(trim);
    Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?, fields.next().is_some()))
}

fn resembles_a_move(line: &str) -> bool {
    fields(line).is_some() || line.split_once(SEPARATORS).is_some_and(|(x, _)| is_code(trim(x)))
}

fn is_further_move(line: &str) -> bool {
    fields(line).is_some() && !is_result(line)
}

fn is_result(line: &str) -> bool {
    line.split_once(SEPARATORS).is_some_and(|(result, league)| {
        trim(result).parse().is_ok_and(|result| RESULTS.contains(&result))
            && !league.contains(SEPARATORS)
    })
}

fn is_code(line: &str) -> bool {
    line.parse::<i32>().is_ok()
}

fn is_name(line: &str) -> bool {
    let is_other = resembles_a_move(line) || is_code(line) || size(line).is_some();
    !(is_other || line.is_empty() || line.starts_with('#'))
}
