//! Numbers that are not columns: `x,y` pairs, Gomocup's offsets, and a score after a position.

use ai_api::{Rules, notation};

use super::tokens::{MAX_MOVES, Tokens, split_cell_or_pass, without_comment};
use super::written::Written;
use crate::replay::cell_at;

/// In files of scores, the position before any move.
pub const EMPTY_BOARD: &str = "-";

/// A line of nothing but an even number of whole numbers.
pub struct Pairs {
    values: Vec<[i32; 2]>,
    /// A comma joins each pair, and something else parts them.
    grouped: bool,
    /// Commas also part the pairs, as in `8,-3, 6,-4`.
    parted_by_commas: bool,
}

impl Pairs {
    pub fn on(line: &str) -> Option<Pairs> {
        let is_gap = |c: char| c.is_whitespace() || ",;\"()[]".contains(c);
        let mut rest = without_comment(line).trim_matches(is_gap);
        let mut numbers = Vec::new();
        let mut gaps = Vec::new();
        while !rest.is_empty() && numbers.len() < 2 * MAX_MOVES {
            let (number, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
            numbers.push(number.parse::<i32>().ok()?);
            rest = after.trim_start_matches(is_gap);
            gaps.push(&after[..after.len() - rest.len()]);
        }
        let (values @ [_, ..], []) = numbers.as_chunks() else { return None };
        gaps.pop();
        // A spreadsheet has a pair to a row.
        let joints: &[char] = if values.len() == 1 { &[',', ';', '\t'] } else { &[','] };
        let between = || gaps.iter().skip(1).step_by(2);
        let grouped = gaps.iter().step_by(2).all(|gap| gap.contains(joints))
            && between().all(|&gap| gap != gaps[0]);
        let parted_by_commas = grouped && between().all(|gap| gap.trim() == ",");
        Some(Pairs { values: values.to_vec(), grouped, parted_by_commas })
    }

    fn numbers(&self) -> impl Iterator<Item = i32> {
        self.values.iter().flatten().copied()
    }

    pub fn are_coordinates(&self) -> bool {
        self.grouped && self.numbers().all(|it| (0..Rules::MAX_SIDE.into()).contains(&it))
    }

    /// Whether the pairs can be offsets, in a file that is known to hold openings.
    pub fn may_be_offsets(&self) -> bool {
        self.parted_by_commas || self.numbers().any(i32::is_negative)
    }

    /// Whether the pairs can only be offsets. `4,4, 5,3` may be columns, and `4 -1` has a score.
    pub fn show_offsets(&self, no_columns: bool) -> bool {
        let several = self.values.len() > 1;
        let count = 2 * self.values.len();
        let within = |most: u8| self.numbers().all(|it| it.unsigned_abs() <= most.into());
        if self.numbers().any(i32::is_negative) {
            let before_the_last = self.numbers().take(count - 1).any(i32::is_negative);
            within(Rules::MAX_SIDE) && (before_the_last || (self.grouped && several) || no_columns)
        } else {
            let not_columns = no_columns || self.numbers().any(|it| it == 0);
            self.parted_by_commas && several && not_columns && within(Rules::GOMOKU.width() / 2)
        }
    }

    /// The pairs as cells that count from 0 at the top left.
    pub fn as_coordinates(&self, rules: Rules, line: usize) -> Written {
        self.counted_from([0, 0], rules, line)
    }

    /// The pairs as cells that count from the centre, with `y` downwards.
    pub fn as_offsets(&self, rules: Rules, line: usize) -> Written {
        self.counted_from([rules.width() / 2, rules.height() / 2].map(i32::from), rules, line)
    }

    fn counted_from(&self, origin: [i32; 2], rules: Rules, line: usize) -> Written {
        Written::of_cells(line, self.values.iter().map(|&point| cell_at(rules, origin, point)))
    }
}

/// The position and the score of `4453 -2`.
pub fn split_score(line: &str) -> Option<(&str, &str)> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let (position, score) = without_comment(line).trim_matches(is_gap).rsplit_once(is_gap)?;
    let digits = score.strip_prefix(['-', '+', '−']).unwrap_or(score);
    let is_number = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.ends_with(|c: char| c.is_ascii_digit())
        && digits.parse::<f32>().is_ok();
    is_number.then(|| (position.trim_matches(is_gap), score))
}

/// What a line's last number is, when nobody has said that it is a score.
#[derive(PartialEq)]
pub enum LastNumber<'a> {
    /// The number can only be a score.
    Score(&'a str),
    /// The number stands apart like a score, but the line can be played with it.
    MovesOrScore,
    Other,
}

pub fn last_number(rules: Rules, line: &str, from_zero: bool) -> LastNumber<'_> {
    let Some((position, score)) = split_score(line) else { return LastNumber::Other };
    let plays = |text| {
        let tokens = Tokens::of(text).list;
        !tokens.is_empty() && Written::of_tokens(rules, 1, &tokens).play(rules, from_zero).is_ok()
    };
    let is_signed = !score.starts_with(|c: char| c.is_ascii_digit());
    let is_one_run = position.bytes().all(|byte| byte.is_ascii_digit());
    let stands_apart = notation::has_one_digit_moves(rules) && is_one_run && position.len() > 1;
    let after_cells = !rules.gravity() && split_cell_or_pass(position).is_some();
    if is_signed && (is_one_run || plays(position)) {
        LastNumber::Score(score)
    } else if score.len() > 2 || !(stands_apart || after_cells) || !plays(position) {
        LastNumber::Other
    } else if plays(line) {
        LastNumber::MovesOrScore
    } else {
        LastNumber::Score(score)
    }
}
