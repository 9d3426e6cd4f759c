//! The words that a move list may hold, in lower case. Any other word is not understood.

use ai_api::{BySide, Side};

const COLOURS: BySide<&[&str]> = BySide::new(
    &["black", "b", "x", "red", "first", "чёрные", "черные", "красные", "крестики", "黑", "黒"],
    &["white", "w", "o", "yellow", "second", "белые", "жёлтые", "желтые", "нолики", "白"],
);

/// Words for an exchange of colours, which changes no stone.
pub const SWAP: &[&str] = &["swap", "swap2", "swaps", "swapped", "noswap", "обмен", "交换"];

pub const WINS: &[&str] = &["wins", "win", "won", "выиграли", "胜"];
pub const LOSES: &[&str] = &["loses", "lost", "проиграли"];
pub const RESIGNS: &[&str] = &["resigns", "resign", "resigned", "сдались"];
pub const DRAW: &[&str] = &["draw", "drawn", "ничья", "和棋"];
pub const UNFINISHED: &[&str] = &["unfinished"];

/// Labels before a game's moves.
pub const MOVES: &[&str] =
    &["moves", "list", "position", "sequence", "columns", "record", "ходы", "позиция", "棋谱"];
/// Labels before a game's moves that may stand among names and other words.
pub const GAME: &[&str] = &["game", "round", "match", "vs", "партия"];
/// Labels before a move's number.
pub const MOVE: &[&str] = &["move", "turn", "ход"];

pub const RULES: &[&str] = &["rule", "rules", "ruleset", "variant", "правила", "规则"];
pub const SIZE: &[&str] = &["size", "board size", "boardsize", "размер"];
pub const DATE: &[&str] = &["date", "дата", "日期"];
pub const RESULT: &[&str] = &["result", "результат", "结果"];

/// Whether `word`, in any case, is one of `known`.
pub fn is(known: &[&str], word: &str) -> bool {
    if word.is_ascii() {
        known.iter().any(|known| known.eq_ignore_ascii_case(word))
    } else {
        known.contains(&word.to_lowercase().as_str())
    }
}

/// The side that usually has the colour that `word` names.
pub fn colour(word: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| is(COLOURS[side], word))
}
