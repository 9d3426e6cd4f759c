//! SGF's names for cells and for the two colours.

use ai_api::{Cell, Rules, Side};

use crate::MoveError;
use crate::replay::from_top_left;

/// A colour, known by the side that it usually takes. In some files White moves first.
pub type Colour = Side;
pub const BLACK: Colour = Side::First;
pub const WHITE: Colour = Side::Second;

pub fn letter(colour: Colour) -> &'static str {
    if colour == BLACK { "B" } else { "W" }
}

pub fn colour(text: &str) -> Option<Colour> {
    match text.trim() {
        "B" | "b" | "1" => Some(BLACK),
        "W" | "w" | "2" => Some(WHITE),
        _ => None,
    }
}

/// Reads a point: two letters, where `aa` is the top left.
pub fn point(rules: Rules, text: &str) -> Result<Cell, MoveError> {
    match *text.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            let from_a = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a');
            from_top_left(rules, [from_a(x), from_a(y)])
                .ok_or_else(|| MoveError::off_board(text, rules))
        }
        _ => Err(MoveError::unreadable(text)),
    }
}

/// Reads a point or a pass: nothing, `tt` if that is off the board, or the point just past the
/// corner.
pub fn move_point(rules: Rules, text: &str) -> Result<Cell, MoveError> {
    point(rules, text).or_else(|error| {
        let past_corner = [b'a' + rules.width(), b'a' + rules.height()];
        let passes: [&[u8]; 4] = [b"", b"tt", b"pass", &past_corner];
        let is_pass = passes.iter().any(|pass| pass.eq_ignore_ascii_case(text.trim().as_bytes()));
        if is_pass { Ok(Cell::PASS) } else { Err(error) }
    })
}

/// Reads one point, or a rectangle such as `aa:bc`.
pub fn points(
    rules: Rules,
    text: &str,
) -> Result<impl ExactSizeIterator<Item = Cell> + use<>, MoveError> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let from = point(rules, from)?;
    let to = point(rules, to)?;
    let left = from.column.min(to.column);
    let bottom = from.row.min(to.row);
    let width = u16::from(from.column.abs_diff(to.column)) + 1;
    let height = u16::from(from.row.abs_diff(to.row)) + 1;
    let cell = move |at: u16| Cell::new(left + (at % width) as u8, bottom + (at / width) as u8);
    Ok((0..width * height).map(cell))
}

pub fn write_point(rules: Rules, cell: Cell) -> String {
    if cell == Cell::PASS {
        return String::new();
    }
    let row = (rules.height() - 1).saturating_sub(cell.row);
    [cell.column, row].into_iter().map(|at| char::from(b'a'.saturating_add(at))).collect()
}

/// How many more cells one file may imply without spelling them out, which bounds its memory.
pub struct Allowance(usize);

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance(1 << 20)
    }
}

impl Allowance {
    pub fn spend(&mut self, cells: usize) -> bool {
        let Some(left) = self.0.checked_sub(cells) else { return false };
        self.0 = left;
        true
    }
}
