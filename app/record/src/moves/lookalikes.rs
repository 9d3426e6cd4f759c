//! Text whose digits would pass for columns: drawings of a board, and tables of numbers.

use itertools::Itertools;

use super::tokens::without_comment;
use super::words;

/// The height of the smallest board.
const LEAST_ROWS: usize = 3;
/// The letters that stand for pieces, Cyrillic ones among them.
const PIECES: &str = "XOBWRYxobwryХОхо";
/// What programs store in a cell.
const CELL_VALUES: [&str; 4] = ["0", "1", "2", "-1"];
/// The most fields of a row that are looked at.
const MOST_FIELDS: usize = 256;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// The headings of tables that `--scored` and `--from-zero` read.
const READABLE_HEADINGS: &[&str] = &["score", "value", "eval", "x", "y"];

/// The first line of a drawing of a board, which is three drawn rows or more.
pub fn find_diagram(text: &str) -> Option<usize> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let rows = lines.map(|(number, line)| is_drawn_row(line.trim()).then_some(number));
    rows.tuple_windows().find_map(|(first, second, third)| third.and(second).and(first))
}

/// Whether a line is pieces, empty cells and rules, perhaps with the row's label at either end.
fn is_drawn_row(line: &str) -> bool {
    if line.starts_with('#') {
        return false;
    }
    // Stones may be drawn as their numbers, but then most cells are still dots.
    if line.split_whitespace().filter(|cell| [".", "·"].contains(cell)).nth(1).is_some() {
        return true;
    }
    let mut inner = line.trim_matches(|c: char| c.is_ascii_digit());
    if let [b'a'..=b'z' | b'A'..=b'Z', b' ' | b'|', ..] = inner.as_bytes()
        && !inner.starts_with(|c| PIECES.contains(c))
    {
        inner = &inner[1..];
    }
    // A spreadsheet's empty row draws nothing.
    let marks = || inner.chars().filter(|&c| !c.is_whitespace() && !",;\"".contains(c));
    marks().all(|c| !c.is_alphanumeric() || PIECES.contains(c))
        && (marks().nth(2).is_some() || inner.matches('|').nth(1).is_some())
}

/// Rows of numbers that are no list of games.
pub struct Table<'a> {
    /// The line of the first row.
    pub line: usize,
    pub columns: usize,
    heading: Option<Vec<&'a str>>,
    is_spaced: bool,
    rows: usize,
    has_long_number: bool,
    /// The first column is 1, 2, 3 and so on.
    is_counted: bool,
    has_only_cell_values: bool,
    has_zero: bool,
}

impl<'a> Table<'a> {
    /// Finds the first table in `text`. Long numbers are moves on a board of over nine columns.
    pub fn find(text: &'a str, long_numbers_are_moves: bool) -> Option<Table<'a>> {
        let mut table: Option<Table> = None;
        let mut above = "";
        let is_telling = |table: &Table| table.is_telling(long_numbers_are_moves);
        let lines = (1..).zip(text.lines());
        for (number, line) in lines.filter(|(_, line)| line.contains(char::is_alphanumeric)) {
            let row = fields(line);
            let is_row = row.len() > 1 && row.iter().all(|field| is_number(field));
            if let Some(ended) = table.take_if(|table| !is_row || table.columns != row.len())
                && is_telling(&ended)
            {
                return Some(ended);
            }
            if is_row {
                let new = || Table::under(above, number, line, row.len());
                table.get_or_insert_with(new).add(&row);
            }
            above = line;
        }
        table.filter(is_telling)
    }

    /// Whether it holds a board's cells, with 0 for an empty one.
    pub fn is_board(&self) -> bool {
        self.rows.min(self.columns) >= LEAST_ROWS && self.has_only_cell_values && self.has_zero
    }

    /// Whether its heading leaves room for it to hold scores, coordinates or offsets.
    pub fn may_be_readable(&self) -> bool {
        let is_readable = |name: &&str| words::is(READABLE_HEADINGS, name);
        let heading = self.heading.as_ref();
        heading.is_none_or(|names| self.columns == 2 && names.iter().any(is_readable))
    }

    fn under(above: &'a str, line: usize, first_row: &str, columns: usize) -> Table<'a> {
        let names = fields(above);
        let is_spaced = !first_row.contains(DELIMITERS);
        // Under `Red,Yellow` each row is a pair of moves.
        let is_heading = names.len() == columns
            && above.contains(DELIMITERS) != is_spaced
            && names.iter().any(|name| name.contains(char::is_alphabetic))
            && !names.iter().all(|name| words::colour(name).is_some());
        Table {
            line,
            columns,
            heading: is_heading.then_some(names),
            is_spaced,
            rows: 0,
            has_long_number: false,
            is_counted: true,
            has_only_cell_values: true,
            has_zero: false,
        }
    }

    fn add(&mut self, row: &[&str]) {
        self.rows += 1;
        self.has_long_number |= row.iter().any(|field| field.len() > 1);
        self.is_counted &= row[0].parse() == Ok(self.rows);
        self.has_only_cell_values &= row.iter().all(|field| CELL_VALUES.contains(field));
        self.has_zero |= row.contains(&"0");
    }

    fn is_telling(&self, long_numbers_are_moves: bool) -> bool {
        // A title may have as many words as the one game under it has moves.
        let is_headed = self.heading.is_some() && (self.rows > 1 || !self.is_spaced);
        is_headed
            || (self.rows > 1 && self.has_long_number && !long_numbers_are_moves)
            || (self.rows >= LEAST_ROWS && self.is_counted)
            || self.is_board()
    }
}

fn fields(line: &str) -> Vec<&str> {
    let line = without_comment(line);
    let is_delimited = line.contains(DELIMITERS);
    let parts = line.split(|c| if is_delimited { DELIMITERS.contains(&c) } else { c == ' ' });
    let fields =
        parts.map(|field| field.trim_matches(|c: char| c.is_whitespace() || "\"[]".contains(c)));
    fields.filter(|field| !field.is_empty()).take(MOST_FIELDS).collect()
}

/// Whether a field is a number, and not a move number such as `1.`.
fn is_number(field: &str) -> bool {
    field.ends_with(|c: char| c.is_ascii_digit()) && field.parse::<f64>().is_ok()
}
