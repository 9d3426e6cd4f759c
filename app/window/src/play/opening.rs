//! What a person is told to do under an opening rule.

use ai_api::{Diagram, Mark, Side};
use inarow_game::{Choice, Game, PRO_DISTANCE, Task};
use tr::tr;

use crate::board::appearance::Appearance;
use crate::wording::piece_name;

pub fn guidance(game: &Game, appearance: Appearance) -> Option<String> {
    let name = |side: Side| piece_name(appearance.piece(side));
    let (next, plies) = (name(game.board().to_move()), game.board().moves().len());
    Some(match game.turn().task {
        Task::Move
            if game.imposed_plies() != plies || game.opening.as_ref()?.choices.is_empty() =>
        {
            return None;
        }
        Task::Move => tr!("The colours are settled, and {next} is to move.", next),
        Task::Centre(cell) => tr!("The first stone goes in the centre, on {cell}.", cell),
        Task::AwayFrom(_) => tr!("The third stone goes outside the central 5×5."),
        Task::Place(left) => tr!(
            "Place {n} stone, for {next}. Keep the game even: your opponent picks a colour."
                | "Place {n} stones, the next for {next}. Keep the game even: your opponent picks a colour."
                    % left,
            next
        ),
        Task::Choose(choices) if choices.contains(&Choice::PlaceTwo) => {
            tr!(
                "Take a colour, with {next} to move. Or place two more stones and let your opponent pick.",
                next
            )
        }
        Task::Choose(_) => tr!("Take a colour, with {next} to move.", next),
    })
}

/// Where Pro's stones must and must not go.
pub fn marks(game: &Game) -> Option<Diagram> {
    let marks = match game.turn().task {
        Task::Centre(centre) => vec![(centre, Mark::Move)],
        Task::AwayFrom(centre) => {
            let closed =
                game.board().legal_moves().filter(|cell| cell.distance(centre) < PRO_DISTANCE);
            closed.map(|cell| (cell, Mark::NotWinner)).collect()
        }
        _ => return None,
    };
    Some(Diagram::on_board(game.rules(), marks))
}
