//! Lines that each hold the moves of one side, such as `Black: h8 j7 i7`.

use ai_api::{BySide, Side};

use super::line::{self, LEAST_AMONG_WORDS, Token};

const NAMES: BySide<&[&str]> = BySide::new(
    &["black", "b", "x", "red", "first", "чёрные", "черные", "красные", "крестики", "黑", "黒"],
    &["white", "w", "o", "yellow", "second", "белые", "жёлтые", "желтые", "нолики", "白"],
);

pub fn moves_of_one_side(line: &str) -> Option<(Side, Vec<Token<'_>>)> {
    let (name, moves) = line.split_once([':', '：'])?;
    let name = name.trim_matches(|c: char| !c.is_alphanumeric() && c != '#').to_lowercase();
    let side = Side::BOTH.into_iter().find(|&side| NAMES[side].contains(&name.as_str()))?;
    let mut tokens = line::tokens(moves);
    tokens.retain(|token| !matches!(token, Token::MoveNumber(_)));
    // After “Black:” there may also be a name or a score.
    let are_moves = match tokens.first()? {
        Token::Cell(_) => tokens.len() > 1 || !line::has_remark(moves),
        _ => {
            tokens.iter().all(|token| token.word().is_none())
                && line::count_moves(&tokens) >= LEAST_AMONG_WORDS
        }
    };
    are_moves.then_some((side, tokens))
}
