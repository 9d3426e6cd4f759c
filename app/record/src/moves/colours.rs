//! Moves that are listed by colour, such as `Black: h8 j7 i7` above `White: i9 i8`.

use ai_api::{BySide, Rules, Side};

use super::line::Moves;
use super::tokens::{Kind, MAX_MOVES, Token};
use super::written::Written;

/// The moves that follow one colour's name.
pub struct Group {
    colour: Side,
    pub moves: Written,
}

/// The groups of a line. Returns `None` if the line is in the order of play, since it names no
/// colour or one for each of several moves, or if it has a word that is to refuse the game.
pub fn groups_on(rules: Rules, line: usize, moves: &Moves) -> Option<Vec<Group>> {
    let has_word = moves.tokens.iter().any(|token| token.kind == Kind::Word);
    if has_word || !moves.tokens.iter().any(Token::is_colour) {
        return None;
    }
    let tokens = Vec::from_iter(moves.tokens.iter().copied().filter(|it| !it.is_move_number()));
    let mut groups = Vec::new();
    for tokens in tokens.chunk_by(|_, next| !next.is_colour()) {
        let Kind::Colour(colour) = tokens[0].kind else { return None };
        groups.push(Group { colour, moves: Written::of_tokens(rules, line, tokens) });
    }
    if groups.len() > 1 && groups.iter().all(|group| group.moves.len() == 1) {
        return None;
    }
    groups.last_mut()?.moves.ending = moves.ending.clone();
    Some(groups)
}

/// The groups that wait for those of the other colour.
#[derive(Default)]
pub struct ByColour(Vec<Group>);

/// What the groups of one game come to.
pub enum Collected {
    /// Each group was one move, so they stand in the order of play.
    Lines(Vec<Written>),
    Game(Written),
}

impl ByColour {
    /// Whether `next` begins another game: it has several moves, and both colours have had theirs.
    pub fn is_complete_before(&self, next: &Group) -> bool {
        let has = |colour| self.0.iter().any(|group| group.colour == colour);
        self.0.len() == MAX_MOVES || (next.moves.len() > 1 && has(Side::First) && has(Side::Second))
    }

    pub fn add(&mut self, group: Group) {
        self.0.push(group);
    }

    pub fn take(&mut self) -> Collected {
        let groups = std::mem::take(&mut self.0);
        if groups.iter().all(|group| group.moves.len() == 1) {
            return Collected::Lines(groups.into_iter().map(|group| group.moves).collect());
        }
        let mut sides = BySide::<Written>::default();
        for group in &groups {
            sides[group.colour].append(&group.moves);
        }
        let mut game = Written::interleaved(groups[0].moves.first_line(), sides);
        game.ending = groups.into_iter().rev().find_map(|group| group.moves.ending);
        Collected::Game(game)
    }
}
