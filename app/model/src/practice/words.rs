//! What is said and drawn of a puzzle.

use inarow_coach::puzzle::{Attempt, Stage};
use inarow_coach::{Advice, Goal, Naming};
use tr::tr;

use crate::study::Illustration;

pub fn task(attempt: &Attempt, piece: &str) -> String {
    match (&attempt.stage, attempt.goal) {
        (Stage::Solved, _) => tr!("Solved"),
        (Stage::Wrong(_), _) => tr!("Not That Move"),
        (Stage::Shown, _) => tr!("The Solution"),
        (_, Goal::Win(moves)) => {
            tr!("{piece} to Win in {n} Move" | "{piece} to Win in {n} Moves" % moves, piece)
        }
        (_, Goal::Hold(_)) => tr!("{piece} to Defend", piece),
    }
}

/// Says where a puzzle is from. `change` is what this puzzle did to the player's rating.
pub fn origin(attempt: &Attempt, change: Option<i32>) -> String {
    match (attempt.puzzle.rating, change) {
        (None, _) => tr!("From one of your games"),
        (Some(rating), None) => tr!("Puzzle rated {rating}", rating),
        (Some(rating), Some(change)) => {
            tr!(
                "Puzzle rated {rating} · Your rating {change}",
                rating,
                change = format!("{change:+}").replace('-', "−")
            )
        }
    }
}

/// What is said under the board, and marked on it.
pub fn remark(attempt: &Attempt) -> (String, Illustration) {
    let mut shown = Illustration { board: attempt.board.clone(), diagram: None, line: Vec::new() };
    let is_fresh = attempt.board == attempt.start;
    let sentence = match (&attempt.stage, attempt.goal) {
        (Stage::Solving, Goal::Win(_)) if is_fresh => {
            tr!("Find a move that wins, whatever the reply.")
        }
        // The game may be lost all the same, so the task names the threat and promises no more.
        (Stage::Solving, Goal::Hold(moves)) if is_fresh => {
            tr!("Find a move that leaves your opponent no win in {n} move."
                | "Find a move that leaves your opponent no win in {n} moves." % moves)
        }
        (Stage::Solving, Goal::Win(_)) => tr!("Right. Go on."),
        (Stage::Solving, Goal::Hold(_)) => tr!("That only put the danger off. Go on."),
        (Stage::Judging, _) => String::new(),
        (Stage::Wrong(refutation), _) => {
            shown.line.clone_from(refutation);
            refuted(attempt, refutation)
        }
        (Stage::Solved, _) => {
            attempt.puzzle.theme.map(|theme| theme.definition()).unwrap_or_default()
        }
        (Stage::Shown, _) => {
            let advice =
                Advice::of_solution(&attempt.start, &attempt.solution, attempt.puzzle.goal);
            shown.line.clone_from(&attempt.solution);
            shown.diagram = Some(advice.diagram.clone());
            advice.to_string()
        }
    };
    (sentence, shown)
}

fn refuted(attempt: &Attempt, refutation: &[ai_api::Cell]) -> String {
    let end = refutation.iter().fold(attempt.board.clone(), |board, &cell| board.after(cell));
    let reply = refutation.first().map(|&cell| Naming::of(end.rules()).playing(cell));
    match reply {
        Some(reply) if end.outcome() == Some(ai_api::Outcome::Win(attempt.board.to_move())) => {
            tr!(
                "With {reply} your opponent wins in {n} move."
                    | "With {reply} your opponent wins in {n} moves."
                        % refutation.len().div_ceil(2),
                reply
            )
        }
        Some(reply) => tr!("After {reply} there is no win in time.", reply),
        None => tr!("That does not win in time."),
    }
}
