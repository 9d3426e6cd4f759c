//! What the board shows of an opening rule.

use ai_api::{Diagram, Mark};
use inarow_game::{Area, Game};

/// Marks the one cell where the next stone must go, or else those where it must not.
pub fn marks(game: &Game) -> Option<Diagram> {
    let rules = game.rules();
    let marks = match game.turn().area? {
        Area::Centre => vec![(Area::centre(rules), Mark::Move)],
        area => {
            let closed = game.board().legal_moves().filter(|&cell| !area.contains(rules, cell));
            closed.map(|cell| (cell, Mark::NotWinner)).collect()
        }
    };
    Some(Diagram::on_board(rules, marks))
}
