//! The kinds of line in a PSQ file, and what its last line means.

use ai_api::{Board, Rules};
use inarow_game::{Ending, Reason};

use crate::find_line;
use crate::replay::rules_named;

pub const SIGNATURE: &str = "Piskvorky";
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// Gomocup draws a game of renju at this many stones.
const MOVE_LIMIT: usize = 200;

/// A line's number and its trimmed text.
pub type Line<'a> = (usize, &'a str);

pub fn start(text: &str) -> Option<usize> {
    find_line(text, &['P', 'p'], |line| size(trim(line)).is_some())
}

/// The lines that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines().map(trim)).filter(|(_, line)| !line.is_empty())
}

/// Removes the quotes and empty cells that a spreadsheet adds.
pub fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '"').trim_end_matches(SEPARATORS)
}

/// The size in a header line.
pub fn size(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked(SIGNATURE.len())?;
    let size = rest.trim_start().split([',', ';', '\t', '"']).next()?;
    let is_size = size.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    (word.eq_ignore_ascii_case(SIGNATURE) && is_size).then_some(size)
}

/// A move's `x`, `y` and time, if it has one. A move number before them is passed over.
pub fn fields(line: &str) -> Option<(i32, i32, Option<&str>)> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
    let mut fields = unnumbered.unwrap_or(line).trim_start().split(SEPARATORS).map(trim);
    Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?, fields.next()))
}

pub fn resembles_a_move(line: &str) -> bool {
    fields(line).is_some() || line.split_once(SEPARATORS).is_some_and(|(x, _)| is_code(trim(x)))
}

/// Whether a line can be `result,league`.
pub fn is_result(line: &str) -> bool {
    line.split_once(SEPARATORS).is_some_and(|(result, league)| {
        matches!(trim(result).parse::<i32>(), Ok(0..=3)) && !league.contains(SEPARATORS)
    })
}

pub fn is_code(line: &str) -> bool {
    line.parse::<i32>().is_ok()
}

pub fn is_name(line: &str) -> bool {
    let is_other = resembles_a_move(line) || is_code(line) || size(line).is_some();
    !(is_other || line.is_empty() || line.starts_with('#'))
}

/// The rules that a league's name gives. A number in it is no rule, as it would be in SGF.
pub fn league_rules(league: &str, usual: Rules) -> Option<Rules> {
    rules_named(league.trim_matches(|c: char| !c.is_alphabetic()), usual)
}

/// How a game ended. `result` counts in the order of the pairing, not of colours, so it only tells
/// a draw.
pub fn ending_of(board: &Board, result: i32) -> Ending {
    Ending::shown_by(board).unwrap_or_else(|| match result {
        0 if board.stone_count() >= MOVE_LIMIT => Ending::draw(Reason::MoveLimit),
        0 => Ending { winner: None, reason: None, remark: None },
        _ => Ending::win(!board.to_move(), Reason::Forfeit),
    })
}
