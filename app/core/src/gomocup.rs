//! What both ends of the Gomocup protocol share: lines, and coordinates from the top left.

use std::io::{self, BufRead};

use ai_api::{Cell, Rules};

pub const LINE_LENGTH: u8 = 5;
/// The bit of `INFO rule` for exactly five. The others are continuous games, renju and caro.
pub const EXACTLY_FIVE: u32 = 1;
/// A longer line is split, so that a peer that never ends one cannot fill the memory.
const MAX_LINE_BYTES: usize = 64 << 10;

/// The lines that are not blank, trimmed. They may end in CR, LF or both.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = String> {
    let mut bytes = input.bytes().map_while(io::Result::ok).peekable();
    let raw = std::iter::from_fn(move || {
        bytes.peek()?;
        let line = bytes.by_ref().take(MAX_LINE_BYTES).take_while(|byte| !b"\r\n".contains(byte));
        Some(
            String::from_utf8_lossy(&line.collect::<Vec<u8>>())
                .trim_start_matches('\u{feff}')
                .trim()
                .to_owned(),
        )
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

pub fn cell(rules: Rules, [x, y]: [i32; 2]) -> Option<Cell> {
    rules.cell_at(x, (i32::from(rules.height()) - 1).checked_sub(y)?)
}

pub fn coordinates(rules: Rules, cell: Cell) -> String {
    format!("{},{}", cell.column, rules.height() - 1 - cell.row)
}
