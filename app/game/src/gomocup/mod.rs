//! What both ends of the Gomocup protocol share: lines, and coordinates from the top left.

pub mod yixin;

use std::io::{self, BufRead};

use ai_api::{Cell, Rules};
use itertools::Itertools;

pub const LINE_LENGTH: u8 = 5;
/// The bits of `INFO rule`.
const EXACTLY_FIVE: u32 = 1;
const RENJU: u32 = 4;
const CARO: u32 = 8;
const PASS: [i32; 2] = [-1, -1];
/// The longest line. A longer one is split, so that a peer that never ends one cannot fill the
/// memory.
const MAX_LINE_BYTES: usize = 64 << 10;

/// The lines that are not blank, trimmed. They may end in CR, LF or both.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = String> {
    let mut bytes = input.bytes().map_while(io::Result::ok).peekable();
    let raw = std::iter::from_fn(move || {
        bytes.peek()?;
        let line = bytes.by_ref().take(MAX_LINE_BYTES).take_while(|byte| !b"\r\n".contains(byte));
        let line = String::from_utf8_lossy(&line.collect::<Vec<u8>>()).into_owned();
        Some(line.trim_start_matches('\u{feff}').trim().to_owned())
    });
    raw.filter(|line| !line.is_empty())
}

/// The first word in upper case, and the rest.
pub fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// Exactly `N` whole numbers between commas.
pub fn numbers<const N: usize>(text: &str) -> Option<[i32; N]> {
    let numbers: Option<Vec<i32>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// One or more points `x,y`, with spaces between them.
pub fn points(text: &str) -> Option<Vec<[i32; 2]>> {
    text.split(',').map(str::trim).join(",").split_whitespace().map(numbers).collect()
}

pub fn cell(rules: Rules, [x, y]: [i32; 2]) -> Option<Cell> {
    if [x, y] == PASS && rules.allows_passes() {
        return Some(Cell::PASS);
    }
    rules.cell_at(x, (i32::from(rules.height()) - 1).checked_sub(y)?)
}

pub fn point(rules: Rules, cell: Cell) -> [i32; 2] {
    match cell {
        Cell::PASS => PASS,
        _ => [cell.column.into(), i32::from(rules.height()) - 1 - i32::from(cell.row)],
    }
}

pub fn coordinates(rules: Rules, cell: Cell) -> String {
    let [x, y] = point(rules, cell);
    format!("{x},{y}")
}

/// The value of `INFO rule` for these rules.
pub fn rule_number(rules: Rules) -> u32 {
    let options = [(rules.exact(), EXACTLY_FIVE), (rules.renju(), RENJU), (rules.caro(), CARO)];
    options.into_iter().map(|(is_on, bit)| u32::from(is_on) * bit).sum()
}

/// The game with this `INFO rule` on the board of `freestyle`, if there is one.
pub fn with_rule(freestyle: Rules, number: u32) -> Option<Rules> {
    let exact = freestyle.with_exact(true);
    let variants = [freestyle.with_renju(), freestyle.with_caro(), exact.with_caro()];
    let mut games = [freestyle, exact].into_iter().chain(variants.into_iter().flatten());
    games.find(|&rules| rule_number(rules) == number)
}
