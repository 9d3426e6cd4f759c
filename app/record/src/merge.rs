//! Several games or libraries as one tree.

use ai_api::Board;
use inarow_game::{Branch, Game, NodeId, Tree, TreeEdit};

use super::renlib::CHARSET_PROPERTY;
use super::replay::same_size;
use super::{RecordError, Result};

/// The moves and notes of all `games`, from `start` and under its rules. The players, dates and results
/// of single games have no place in it. An error names its game.
pub fn merge<'a>(start: &Board, games: impl IntoIterator<Item = &'a Game>) -> Result<Game> {
    let mut merged = Tree::default();
    for (number, game) in (1..).zip(games) {
        check(start, game).map_err(|error| error.in_game(number))?;
        let mut tree = game.tree().clone();
        let has_charset = !merged.notes(NodeId::ROOT).unknown.is_empty();
        tree.notes_mut(NodeId::ROOT)
            .unknown
            .retain(|(id, _)| id == CHARSET_PROPERTY && !has_charset);
        merged.apply(&TreeEdit::Graft(Branch::whole(&tree)));
    }
    let main_line = merged.line_through(NodeId::ROOT).into_iter();
    let end = main_line.fold(start.clone(), |board, cell| board.after(cell));
    Ok(Game::from(end).annotated_with(&merged))
}

/// Files often leave their rules to be assumed, so others will do if they allow the same moves.
fn check(start: &Board, game: &Game) -> Result {
    let rules = game.rules();
    let wanted = start.rules();
    let is_alike = same_size(rules, wanted)
        && rules.line() == wanted.line()
        && rules.gravity() == wanted.gravity();
    if game.board().set_up() != start.set_up() {
        Err(RecordError::OtherStart)
    } else if rules == wanted || (is_alike && game.tree().check_moves(start.clone()).is_ok()) {
        Ok(())
    } else {
        Err(RecordError::NotMergeable { rules, wanted })
    }
}
