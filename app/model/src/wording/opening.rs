//! What a person is told to do under an opening rule.

use inarow_base::translation;
use inarow_game::{Area, Choice, Game, RenjuOpening, Step, Task};
use tr::tr;

use super::{capitalised, piece_name};
use crate::appearance::Appearance;

/// The name of a game's opening, if it is one of renju's.
pub fn opening_name(board: &ai_api::Board) -> Option<String> {
    let opening = RenjuOpening::of(board)?;
    Some(format!("{} ({})", translation::of_data(opening.name()), opening.number()))
}

pub fn choice_label(choice: Choice, appearance: Appearance) -> String {
    match choice {
        Choice::Take(side) => tr!("Take {piece}", piece = piece_name(appearance.piece(side))),
        Choice::PlaceTwo => tr!("Place Two More"),
        Choice::OfferTen => tr!("Offer Ten"),
        Choice::Declare(count) => count.to_string(),
        Choice::Offer(cell) => cell.to_string(),
    }
}

pub fn opening_guidance(game: &Game, appearance: Appearance) -> Option<String> {
    let next = piece_name(appearance.piece(game.board().to_move()));
    let turn = game.turn();
    let mut sentences = vec![match (&turn.task, turn.area) {
        (_, Some(Area::Central(side))) => {
            tr!("Place a stone for {next} in the central {side}×{side}.", next, side)
        }
        (_, Some(area)) => {
            return Some(capitalised(&format!("{}.", area.instruction(game.rules()))));
        }
        (Task::Move, None) if !game.has_colours() => {
            tr!("Place a stone for {next} anywhere.", next)
        }
        (Task::Move, None) => match game.steps().last()?.step {
            Step::Choose(_) => tr!("The colours are settled, and {next} is to move.", next),
            Step::Move(_) => return None,
        },
        (&Task::Place(left), None) => {
            return Some(tr!(
                "Place {n} stone, for {next}. Keep the game even: your opponent picks a colour."
                    | "Place {n} stones, the next for {next}. Keep the game even: your opponent picks a colour."
                        % left,
                next
            ));
        }
        (Task::Choose(choices), None) => about_choice(choices, &next),
        (&Task::Offer(left), None) => {
            return Some(tr!("Offer {n} fifth move. Your opponent picks the one that stays."
                | "Offer {n} fifth moves, no two symmetrical. Your opponent picks the one that stays."
                    % left));
        }
        (Task::Pick, None) => {
            return Some(tr!("Pick the fifth move that stays. Then you play the sixth."));
        }
    }];
    if matches!(turn.task, Task::Move | Task::Place(_)) && !game.has_colours() {
        sentences.push(tr!("Keep the game even: your opponent picks a colour."));
    } else if let Some(count) = game.offers_due() {
        sentences.push(tr!(
            "Black will offer {n} fifth move." | "Black will offer {n} fifth moves." % count
        ));
    }
    Some(sentences.join(" "))
}

fn about_choice(choices: &[Choice], next: &str) -> String {
    match choices.last() {
        Some(Choice::PlaceTwo) => tr!(
            "Take a colour, with {next} to move. Or place two more stones and let your opponent pick.",
            next
        ),
        Some(Choice::OfferTen) => tr!(
            "Take a colour: Black places the fifth stone, and White may swap. Or keep Black and offer ten fifth moves."
        ),
        Some(Choice::Declare(_)) => {
            tr!(
                "How many fifth moves must Black offer? More help White. Your opponent then picks a colour."
            )
        }
        _ => tr!("Take a colour, with {next} to move.", next),
    }
}
