/// A piece falls to the lowest free cell of its column.
pub const INAROW_RULE_GRAVITY: u32 = 1;
/// A line longer than `line` does not win.
pub const INAROW_RULE_EXACT: u32 = 2;
/// Renju, with a line of 5 and no other bit. Side 0 wins only with exactly five, and loses by any
/// other move that makes six or more, two fours or two threes. Either side may pass, and two
/// passes in a row draw. Only a plugin with `INAROW_EXT_RENJU` sees it.
pub const INAROW_RULE_RENJU: u32 = 4;
/// Caro, with a line of 5 and no other bit than `INAROW_RULE_EXACT`. A line of just five does not
/// win if the opponent's stones touch both its ends. Only a plugin with `INAROW_EXT_CARO` sees it.
pub const INAROW_RULE_CARO: u32 = 8;

/// The column and the row of a pass, in a position or an answer. Only renju has one.
pub const INAROW_PASS: u8 = 254;

/// The rules of a game.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowRules {
    /// Columns: 3 to 26.
    pub width: u32,
    /// Rows: 3 to 26.
    pub height: u32,
    /// How many in a row win: 3 up to the longer side.
    pub line: u32,
    /// `INAROW_RULE_*` bits. Refuse rules with a bit that you do not know.
    pub flags: u32,
}

/// A place on the board, from 0. With gravity too, a move names the cell where the piece lands.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct InarowCell {
    /// From the left.
    pub column: u8,
    /// From the bottom.
    pub row: u8,
}

/// A game so far.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowPosition {
    /// Rules that the plugin supports.
    pub rules: InarowRules,
    /// Legal moves from the empty board, the first player's first. The sides alternate.
    /// With `INAROW_EXT_SET_UPS` they start from the set-up, and from its turn.
    pub moves: *const InarowCell,
    /// The number of `moves`. It is even when the side that made the first move is to move.
    pub move_count: usize,
}

/// A position that needs a move. It holds all there is to know, so a plugin need not track games.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowRequest {
    /// The game, which is not over. The plugin plays for the side to move.
    pub position: InarowPosition,
    /// The source of all chance: the same request gives the same move, unless the clock cuts in.
    pub seed: u64,
    /// Memory for tables, in bytes.
    pub memory: u64,
    /// Milliseconds until `should_stop` says so. A plugin that is 2 s later still is killed.
    pub time_ms: u32,
    /// Threads that may search at once; at least 1.
    pub threads: u32,
    /// An index into the descriptor's levels.
    pub level: u32,
}
