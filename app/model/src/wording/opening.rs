//! What a person is told to do under an opening rule.

use inarow_game::{Choice, Game, Step, Task};
use tr::tr;

use super::{capitalised, piece_name};
use crate::appearance::Appearance;

pub fn opening_guidance(game: &Game, appearance: Appearance) -> Option<String> {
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
