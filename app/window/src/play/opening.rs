//! What the board shows of an opening rule.

use inarow_game::{Area, Game};

use crate::board::Notes;

/// The fifth moves on offer, and where the next stone must go or must not.
pub fn notes(game: &Game) -> Notes {
    let rules = game.rules();
    let mut notes = Notes { offers: game.offers(), ..Notes::default() };
    let marks = match game.turn().area {
        None => return notes,
        Some(Area::Central(side)) => {
            notes.central_square = Some(side);
            return notes;
        }
        Some(Area::Centre) => vec![(Area::centre(rules), ai_api::Mark::Move)],
        Some(area) => {
            let closed = game.board().legal_moves().filter(|&cell| !area.contains(rules, cell));
            closed.map(|cell| (cell, ai_api::Mark::NotWinner)).collect()
        }
    };
    notes.diagram = Some(ai_api::Diagram::on_board(rules, marks));
    notes
}
