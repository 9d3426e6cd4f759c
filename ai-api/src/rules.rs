use std::fmt;
use std::str::FromStr;

use crate::{Cell, Direction, Side};

/// A game: the board's size, the length of a winning line, and its options.
///
/// It is written as a preset's name or as `WxHxK[,gravity][,exact][,renju][,caro]`.
///
/// ```
/// use ai_api::Rules;
///
/// assert_eq!("7x6x4,gravity".parse(), Ok(Rules::FOUR_IN_A_ROW));
/// assert_eq!(Rules::FOUR_IN_A_ROW.to_string(), "connect4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rules {
    width: u8,
    height: u8,
    line: u8,
    gravity: bool,
    exact: bool,
    variant: Variant,
}

/// The forms of five in a row. They exclude each other, and gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Variant {
    Plain,
    Renju,
    Caro,
}

impl Rules {
    /// The least width, height and line length.
    pub const MIN_SIDE: u8 = 3;
    /// The greatest width and height: one letter a column.
    pub const MAX_SIDE: u8 = 26;

    /// 3×3, three in a row.
    pub const TIC_TAC_TOE: Rules = Rules::plain(3, 3, 3);
    /// 7×6, four in a row, with gravity.
    pub const FOUR_IN_A_ROW: Rules = Rules::plain(7, 6, 4).with_gravity(true);
    /// 10×10, five or more in a row.
    pub const FIVE_IN_A_ROW: Rules = Rules::plain(10, 10, 5);
    /// 15×15, five or more in a row.
    pub const GOMOKU: Rules = Rules::plain(15, 15, 5);
    /// 15×15 under the rules of [renju](Rules::renju).
    pub const RENJU: Rules = Rules { variant: Variant::Renju, ..Rules::GOMOKU };
    /// 15×15 under the rules of [Caro](Rules::caro).
    pub const CARO: Rules = Rules { variant: Variant::Caro, ..Rules::GOMOKU };

    /// The named games.
    pub const PRESETS: &[(&str, Rules)] = &[
        ("tictactoe", Rules::TIC_TAC_TOE),
        ("connect4", Rules::FOUR_IN_A_ROW),
        ("five", Rules::FIVE_IN_A_ROW),
        ("gomoku", Rules::GOMOKU),
        ("renju", Rules::RENJU),
        ("caro", Rules::CARO),
    ];

    /// Names that are read but not written, since stored keys spell these games out.
    const ALIASES: &[(&str, Rules)] = &[("standard", Rules::GOMOKU.with_exact(true))];

    const fn plain(width: u8, height: u8, line: u8) -> Rules {
        Rules { width, height, line, gravity: false, exact: false, variant: Variant::Plain }
    }

    /// Free placement, where `line` or more in a row wins.
    ///
    /// # Errors
    ///
    /// When a side is not 3 to 26, or the line is not 3 up to the longer side.
    pub fn new(width: u32, height: u32, line: u32) -> Result<Rules, RulesError> {
        let up_to = |value: u32, most: u8| {
            u8::try_from(value).ok().filter(|value| (Rules::MIN_SIDE..=most).contains(value))
        };
        let side = |side| up_to(side, Rules::MAX_SIDE).ok_or(RulesError::Side(side));
        let width = side(width)?;
        let height = side(height)?;
        let longest = width.max(height);
        let line = up_to(line, longest).ok_or(RulesError::Line { line, longest })?;
        Ok(Rules::plain(width, height, line))
    }

    /// The same game with or without gravity. Gravity takes the place of renju or Caro.
    #[must_use]
    pub const fn with_gravity(self, gravity: bool) -> Rules {
        Rules { gravity, variant: if gravity { Variant::Plain } else { self.variant }, ..self }
    }

    /// The same game with or without the rule that a longer line does not win. That rule takes the
    /// place of renju.
    #[must_use]
    pub const fn with_exact(self, exact: bool) -> Rules {
        let variant = if exact && self.renju() { Variant::Plain } else { self.variant };
        Rules { exact, variant, ..self }
    }

    /// The same board under the rules of [renju](Rules::renju).
    ///
    /// # Errors
    ///
    /// Unless the game is five in a row with no other option.
    pub const fn with_renju(self) -> Result<Rules, RulesError> {
        if self.line != 5 || self.gravity || self.exact || self.caro() {
            return Err(RulesError::Renju);
        }
        Ok(Rules { variant: Variant::Renju, ..self })
    }

    /// The same board under the rules of [Caro](Rules::caro).
    ///
    /// # Errors
    ///
    /// Unless the game is five in a row with no other option than `exact`.
    pub const fn with_caro(self) -> Result<Rules, RulesError> {
        if self.line != 5 || self.gravity || self.renju() {
            return Err(RulesError::Caro);
        }
        Ok(Rules { variant: Variant::Caro, ..self })
    }

    /// The number of columns.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// How many in a row win.
    pub const fn line(self) -> u8 {
        self.line
    }

    /// Whether a piece falls to the lowest free cell of its column.
    pub const fn gravity(self) -> bool {
        self.gravity
    }

    /// Whether a line longer than [`line`](Rules::line) fails to win.
    pub const fn exact(self) -> bool {
        self.exact
    }

    /// Whether the first side, Black, wins only with exactly five and loses by a
    /// [`Foul`](crate::Foul). White wins with five or more. Either side may pass.
    ///
    /// A plugin sees such a game only if it is exported with `renju`.
    pub const fn renju(self) -> bool {
        matches!(self.variant, Variant::Renju)
    }

    /// Whether a five fails to win when the opponent's stones touch both its ends. An edge never
    /// blocks. Six or more win even when blocked, unless the game is [`exact`](Rules::exact).
    ///
    /// A plugin sees such a game only if it is exported with `caro`.
    pub const fn caro(self) -> bool {
        matches!(self.variant, Variant::Caro)
    }

    /// Whether [`Cell::PASS`] is a move. Two in a row draw the game.
    pub const fn allows_passes(self) -> bool {
        self.renju()
    }

    /// Whether an unbroken run of `length` pieces wins, under any rules but renju and Caro.
    /// [`run_wins`](Rules::run_wins) covers those too.
    pub const fn is_winning_length(self, length: usize) -> bool {
        let line = self.line as usize;
        if self.exact { length == line } else { length >= line }
    }

    /// Whether an unbroken run of `length` pieces of `side` wins. `is_shut_in` tells whether the
    /// opponent's pieces touch both its ends, and is called only in Caro.
    #[inline]
    pub fn run_wins(self, side: Side, length: usize, is_shut_in: impl FnOnce() -> bool) -> bool {
        if length == usize::from(self.line) {
            !(self.caro() && is_shut_in())
        } else {
            self.is_winning_length(length) && !(self.renju() && side == Side::First)
        }
    }

    /// The number of cells.
    pub const fn cell_count(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Every cell, row by row from the bottom left: the order of [`index`](Rules::index).
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Cell::new(column, row)))
    }

    /// Every cell, row by row from the top left.
    pub fn cells_in_reading_order(self) -> impl Iterator<Item = Cell> + Clone {
        self.cells().map(move |cell| Cell::new(cell.column, self.height - 1 - cell.row))
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.column < self.width && cell.row < self.height
    }

    /// The place of a cell of this board in an array of [`cell_count`](Rules::cell_count) values.
    pub const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.width as usize + cell.column as usize
    }

    /// The cell at these coordinates, if it is on the board.
    pub fn cell_at(self, column: i32, row: i32) -> Option<Cell> {
        let cell = Cell::new(column.try_into().ok()?, row.try_into().ok()?);
        self.contains(cell).then_some(cell)
    }

    /// The cell `steps` from `from` (backwards when negative), if it is on the board.
    pub fn step(self, from: Cell, direction: Direction, steps: i32) -> Option<Cell> {
        let (columns, rows) = direction.offset();
        let column = (columns * steps).checked_add(from.column.into())?;
        self.cell_at(column, (rows * steps).checked_add(from.row.into())?)
    }

    /// Orders cells from the middle outwards: the squared distance to it, in half cells.
    pub fn distance_from_centre(self, cell: Cell) -> u32 {
        let along = |at: u8, side: u8| (2 * u32::from(at) + 1).abs_diff(side.into()).pow(2);
        along(cell.column, self.width) + along(cell.row, self.height)
    }

    /// The `WxHxK[,gravity][,exact][,renju][,caro]` form, even for a preset.
    pub fn spelled_out(self) -> String {
        let gravity = if self.gravity { ",gravity" } else { "" };
        let exact = if self.exact { ",exact" } else { "" };
        let variant = match self.variant {
            Variant::Plain => "",
            Variant::Renju => ",renju",
            Variant::Caro => ",caro",
        };
        format!("{}x{}x{}{gravity}{exact}{variant}", self.width, self.height, self.line)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Rules::PRESETS.iter().find(|(_, rules)| rules == self) {
            Some((name, _)) => f.pad(name),
            None => f.pad(&self.spelled_out()),
        }
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Rules, RulesError> {
        let lowercase = text.to_lowercase();
        let mut parts = lowercase.split(',').map(str::trim);
        let board = parts.next().unwrap_or_default();
        let named = Rules::PRESETS.iter().chain(Rules::ALIASES).find(|(name, _)| *name == board);
        let mut rules = if let Some(&(_, preset)) = named {
            preset
        } else {
            let numbers: Result<Vec<u32>, _> = board.split(['x', '×']).map(str::parse).collect();
            let Ok(&[width, height, line]) = numbers.as_deref() else {
                return Err(RulesError::UnknownGame(text.to_owned()));
            };
            Rules::new(width, height, line)?
        };
        for option in parts {
            rules = match option {
                "gravity" | "exact" if rules.renju() => return Err(RulesError::Renju),
                "gravity" if rules.caro() => return Err(RulesError::Caro),
                "renju" => rules.with_renju()?,
                "caro" => rules.with_caro()?,
                "gravity" => rules.with_gravity(true),
                "exact" => rules.with_exact(true),
                _ => return Err(RulesError::UnknownOption(option.to_owned())),
            };
        }
        Ok(rules)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Rules {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Why there is no such game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// This width or height is out of range.
    Side(u32),
    /// The line is too short or does not fit.
    Line {
        /// The length asked for.
        line: u32,
        /// The board's longer side.
        longest: u8,
    },
    /// The text is neither a preset nor `WxHxK`.
    UnknownGame(String),
    /// The text after a comma is no option.
    UnknownOption(String),
    /// Renju does not go with this line, or with the other options.
    Renju,
    /// Caro does not go with this line, or with the other options.
    Caro,
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let least = Rules::MIN_SIDE;
        let most = Rules::MAX_SIDE;
        match self {
            RulesError::Side(side) => {
                write!(f, "a board is {least} to {most} cells a side, not {side}")
            }
            RulesError::Line { line, longest } => {
                write!(f, "on this board a line is {least} to {longest} long, not {line}")
            }
            RulesError::UnknownGame(text) => {
                write!(f, "unknown game {text:?}: use ")?;
                for (name, _) in Rules::PRESETS.iter().chain(Rules::ALIASES) {
                    write!(f, "{name}, ")?;
                }
                write!(f, "or WxHxK[,gravity][,exact][,renju][,caro]")
            }
            RulesError::UnknownOption(text) => {
                write!(f, "unknown option {text:?}: use gravity, exact, renju or caro")
            }
            RulesError::Renju => write!(f, "renju is five in a row, and takes no other option"),
            RulesError::Caro => {
                write!(f, "caro is five in a row, and takes no other option than exact")
            }
        }
    }
}

impl std::error::Error for RulesError {}
