//! What a person is told to do under an opening rule.

use ai_api::{Diagram, Mark};
use inarow_game::{Area, Choice, Game, Step, Task};
use inarow_model::wording::{capitalised, piece_name};

use crate::prelude::*;

pub fn guidance(game: &Game, appearance: Appearance) -> Option<String> {
    let next = piece_name(appearance.piece(game.board().to_move()));
    let turn = game.turn();
    if let Some(area) = turn.area {
        return Some(capitalised(&format!("{}.", area.instruction(game.rules()))));
    }
    Some(match turn.task {
        Task::Move => match game.steps().last()?.step {
            Step::Choose(_) => tr!("The colours are settled, and {next} is to move.", next),
            Step::Move(_) => return None,
        },
        Task::Place(left) => tr!(
            "Place {n} stone, for {next}. Keep the game even: your opponent picks a colour."
                | "Place {n} stones, the next for {next}. Keep the game even: your opponent picks a colour."
                    % left,
            next
        ),
        Task::Choose(choices) if choices.contains(&Choice::PlaceTwo) => tr!(
            "Take a colour, with {next} to move. Or place two more stones and let your opponent pick.",
            next
        ),
        Task::Choose(_) => tr!("Take a colour, with {next} to move.", next),
    })
}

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
