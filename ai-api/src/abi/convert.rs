//! Conversions between the ABI's types and Rust's, for both sides of the boundary.

use std::ffi::c_void;

use super::*;
use crate::{Board, BySide, Cell, Diagram, Lesson, Mark, Result, Rules, SetUp, Side};

/// Reads a pointer and a length, where C allows null for an empty array.
///
/// # Safety
///
/// `data` is null or points to `len` values that stay unchanged for `'a`.
pub unsafe fn borrowed_slice<'a, T>(data: *const T, len: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if data.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(data, len) } }
}

/// Runs `call` with a sink that appends to `items`.
pub fn collect_into<T>(items: &mut Vec<Vec<u8>>, call: impl FnOnce(&InarowSink) -> T) -> T {
    unsafe extern "C" fn push(context: *mut c_void, item: InarowBytes) {
        // SAFETY: `context` is `items`, borrowed while the sink may be used; `item` is lent.
        unsafe { (*context.cast::<Vec<Vec<u8>>>()).push(item.as_slice().to_vec()) }
    }
    call(&InarowSink { context: std::ptr::from_mut(items).cast(), push })
}

impl InarowSink {
    /// Pushes one result.
    ///
    /// # Safety
    ///
    /// The call that this sink was given to is in progress on this thread.
    pub unsafe fn send(&self, item: &[u8]) {
        // SAFETY: the caller's promise.
        unsafe { (self.push)(self.context, InarowBytes::new(item)) }
    }
}

impl InarowVersion {
    /// The version that this crate describes.
    pub const CURRENT: InarowVersion =
        InarowVersion { major: INAROW_ABI_MAJOR, minor: INAROW_ABI_MINOR };
}

impl InarowBytes {
    /// Points to `bytes`, without keeping them alive.
    pub const fn new(bytes: &[u8]) -> InarowBytes {
        InarowBytes { data: bytes.as_ptr(), len: bytes.len() }
    }

    /// Points to `text`, without keeping it alive.
    pub const fn text(text: &str) -> InarowBytes {
        InarowBytes::new(text.as_bytes())
    }

    /// The bytes pointed to.
    ///
    /// # Safety
    ///
    /// They stay valid and unchanged for `'a`.
    pub unsafe fn as_slice<'a>(self) -> &'a [u8] {
        // SAFETY: the caller's promise.
        unsafe { borrowed_slice(self.data, self.len) }
    }
}

impl From<Cell> for InarowCell {
    fn from(Cell { column, row }: Cell) -> InarowCell {
        InarowCell { column, row }
    }
}

impl From<InarowCell> for Cell {
    fn from(InarowCell { column, row }: InarowCell) -> Cell {
        Cell { column, row }
    }
}

impl From<Rules> for InarowRules {
    fn from(rules: Rules) -> InarowRules {
        let bit = |set: bool, flag: u32| if set { flag } else { 0 };
        InarowRules {
            width: rules.width().into(),
            height: rules.height().into(),
            line: rules.line().into(),
            flags: bit(rules.gravity(), INAROW_RULE_GRAVITY)
                | bit(rules.exact(), INAROW_RULE_EXACT)
                | bit(rules.renju(), INAROW_RULE_RENJU)
                | bit(rules.caro(), INAROW_RULE_CARO),
        }
    }
}

impl InarowRules {
    /// The same rules, unless they are from a later version than this crate.
    pub fn known(self) -> Option<Rules> {
        let has = |flag: u32| self.flags & flag != 0;
        let mut rules = Rules::new(self.width, self.height, self.line).ok()?;
        rules = rules.with_gravity(has(INAROW_RULE_GRAVITY)).with_exact(has(INAROW_RULE_EXACT));
        if has(INAROW_RULE_RENJU) {
            rules = rules.with_renju().ok()?;
        }
        if has(INAROW_RULE_CARO) {
            rules = rules.with_caro().ok()?;
        }
        if InarowRules::from(rules).flags == self.flags { Some(rules) } else { None }
    }
}

impl InarowPosition {
    /// Runs `call` with a position that points to `moves`.
    pub fn lend<T>(rules: Rules, moves: &[Cell], call: impl FnOnce(InarowPosition) -> T) -> T {
        let moves: Vec<InarowCell> = moves.iter().map(|&cell| cell.into()).collect();
        call(InarowPosition { rules: rules.into(), moves: moves.as_ptr(), move_count: moves.len() })
    }

    /// Replays the moves.
    ///
    /// # Errors
    ///
    /// When the rules are unknown or a move is illegal.
    ///
    /// # Safety
    ///
    /// `moves` points to `move_count` cells.
    pub unsafe fn to_board(self) -> Result<Board> {
        // SAFETY: the caller's promise.
        unsafe { self.to_board_from(None) }
    }

    /// # Safety
    ///
    /// As for [`to_board`](Self::to_board).
    pub(crate) unsafe fn to_board_from(self, set_up: Option<SetUp>) -> Result<Board> {
        let rules = self.rules.known().ok_or("unknown rules")?;
        let mut board = match set_up {
            Some(set_up) => Board::from_set_up(rules, set_up)?,
            None => Board::new(rules),
        };
        // SAFETY: the caller's promise.
        let moves = unsafe { borrowed_slice(self.moves, self.move_count) };
        for &cell in moves {
            board.try_play(cell.into())?;
        }
        Ok(board)
    }
}

impl InarowSetUp {
    /// Runs `call` with a copy of `set_up`, or with the empty one of an ordinary game.
    pub fn lend<T>(set_up: Option<&SetUp>, call: impl FnOnce(&InarowSetUp) -> T) -> T {
        let [first, second] = Side::BOTH.map(|side| {
            let stones = set_up.into_iter().flat_map(|set_up| &set_up.stones()[side]);
            stones.map(|&cell| cell.into()).collect::<Vec<InarowCell>>()
        });
        call(&InarowSetUp {
            first: first.as_ptr(),
            first_count: first.len(),
            second: second.as_ptr(),
            second_count: second.len(),
            turn: set_up.map_or(Side::First, SetUp::turn) as u32,
        })
    }

    /// # Safety
    ///
    /// Its pointers are valid.
    pub(crate) unsafe fn to_set_up(self) -> SetUp {
        let lists = [(self.first, self.first_count), (self.second, self.second_count)];
        let [first, second] = lists.map(|(cells, count)| {
            // SAFETY: the caller's promise.
            unsafe { borrowed_slice(cells, count) }.iter().map(|&cell| cell.into()).collect()
        });
        SetUp::new(BySide::new(first, second), Side::at_ply(self.turn as usize))
    }
}

/// Runs `call` with a sink that appends to `lessons`, leaving out what no diagram can show.
pub fn collect_lessons<T>(
    lessons: &mut Vec<Lesson>,
    call: impl FnOnce(&InarowLessonSink) -> T,
) -> T {
    unsafe extern "C" fn push(context: *mut c_void, lesson: *const InarowLesson) {
        // SAFETY: `context` is `lessons`, borrowed while the sink may be used; `lesson` is lent.
        unsafe { (*context.cast::<Vec<Lesson>>()).push((*lesson).to_lesson()) }
    }
    call(&InarowLessonSink { context: std::ptr::from_mut(lessons).cast(), push })
}

impl InarowLesson {
    /// # Safety
    ///
    /// Its pointers are valid.
    unsafe fn to_lesson(self) -> Lesson {
        // SAFETY: the caller's promise.
        let (id, text, marks) = unsafe {
            (self.id.as_slice(), self.text.as_slice(), borrowed_slice(self.marks, self.mark_count))
        };
        let [width, height] =
            [self.width, self.height].map(|side| side.clamp(1, Diagram::MAX_SIDE));
        let mut shown = Vec::new();
        for mark in marks {
            let kind = Mark::ALL.into_iter().find(|&kind| kind as u8 == mark.kind);
            if let Some(kind) = kind
                && mark.cell.column < width
                && mark.cell.row < height
            {
                shown.push((mark.cell.into(), kind));
            }
        }
        Lesson {
            id: id.to_vec(),
            text: String::from_utf8_lossy(text).into_owned(),
            diagram: Diagram { width, height, marks: shown },
            game: self.game,
            uses: self.uses,
        }
    }
}

impl InarowLessonSink {
    /// Pushes one lesson.
    ///
    /// # Safety
    ///
    /// The call that this sink was given to is in progress on this thread.
    pub unsafe fn send(&self, lesson: &Lesson) {
        let Diagram { width, height, ref marks } = lesson.diagram;
        let marks: Vec<_> = marks
            .iter()
            .map(|&(cell, kind)| InarowMark { cell: cell.into(), kind: kind as u8 })
            .collect();
        let raw = InarowLesson {
            id: InarowBytes::new(&lesson.id),
            text: InarowBytes::text(&lesson.text),
            marks: marks.as_ptr(),
            mark_count: marks.len(),
            game: lesson.game,
            uses: lesson.uses,
            width,
            height,
        };
        // SAFETY: the caller's promise; all that `raw` points to outlives the call.
        unsafe { (self.push)(self.context, &raw) }
    }
}
