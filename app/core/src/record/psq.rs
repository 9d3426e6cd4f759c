//! Piskvork's format: a header, then `x,y,ms` a line from 1 at the top left, then perhaps two
//! names, an error code and `result,league`.

use std::fmt::Write;
use std::iter::repeat_n;

use ai_api::{Board, BySide, Side};

use super::details::shown_name;
use super::replay::{Replay, USUAL_LINE, usual_rules};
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

/// The game as moves from the empty board, which is all that PSQ knows.
pub fn as_moves(game: &Record) -> Result<Board, RecordError> {
    let rules = game.rules();
    if rules.gravity() || rules.exact() || rules.line() != USUAL_LINE {
        return Err(RecordError::NotForPsq { rules });
    }
    game.board().as_moves().ok_or(RecordError::SetUpNotForPsq)
}

pub fn write(game: &Record) -> Result<String, RecordError> {
    let (board, tree) = (as_moves(game)?, game.tree());
    let (width, height) = (board.rules().width(), board.rules().height());
    // The pair is the players' levels, where 0 is a person.
    let mut text = format!("{SIGNATURE} {width}x{height}, 0:0, 0\n");
    let set_up = repeat_n(None, board.moves().len() - game.board().moves().len());
    let times = set_up.chain(tree.main_line().map(|id| tree.time_ms(id)));
    for (cell, time) in board.moves().iter().zip(times) {
        let _ = writeln!(text, "{},{},{}", cell.column + 1, height - cell.row, time.unwrap_or(0));
    }
    let names = Side::BOTH.map(|side| shown_name(game, side));
    if names.iter().any(Option::is_some) {
        for name in names {
            let name = name.unwrap_or_else(|| "?".to_owned());
            let passes_for_a_name = is_name(trim(&name));
            text += &if passes_for_a_name { format!("{name}\n") } else { format!("({name})\n") };
        }
    }
    Ok(text + "-1\n")
}

fn read_game<'a>(
    mut replay: Replay,
    body: impl Iterator<Item = Line<'a>>,
) -> Result<Record, RecordError> {
    let rules = replay.board.rules();
    let mut body = body.filter(|(_, line)| !line.starts_with('#')).peekable();
    let (mut all_timed, mut times) = (true, Vec::new());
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
        let (x, y, time) =
            fields.ok_or_else(|| MoveProblem::unreadable(line).at(number, played))?;
        all_timed &= time.is_some();
        times.push(time.and_then(|time| time.parse().ok()));
        gomocup::cell(rules, [x.saturating_sub(1), y.saturating_sub(1)])
            .ok_or_else(|| MoveProblem::off_board(&format!("{x},{y}"), rules))
            .and_then(|cell| replay.play(cell))
            .map_err(|problem| problem.at(number, played))?;
    }
    let names = read_trailer(body, replay.played())?;
    let mut game = Record::from(replay.board);
    game.names = names;
    // A game that was not timed has 0 for every move.
    if times.iter().flatten().any(|&time| time > 0) {
        game.set_times(times);
    }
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

/// `x`, `y` and the time, if one follows. A move number before them is passed over.
fn fields(line: &str) -> Option<(i32, i32, Option<&str>)> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
    let mut fields = unnumbered.unwrap_or(line).trim_start().split(SEPARATORS).map(trim);
    Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?, fields.next()))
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
