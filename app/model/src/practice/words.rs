//! What the coach says of an attempt at a puzzle or a task.

use ai_api::{Cell, Outcome};
use inarow_coach::puzzle::{Aim, Attempt, Shape};
use inarow_coach::{Advice, Goal, Voice, foul_sentence};
use tr::tr;

/// What is asked for at the start of a puzzle.
pub fn instruction(goal: Goal, opponent: &str) -> String {
    match goal {
        Goal::Win(1) => tr!("Complete your line."),
        Goal::Win(_) => tr!("Find a move that wins, whatever {name} does.", name = opponent),
        Goal::Hold(1) => tr!("{name} is about to win. Block the line!", name = opponent),
        // The game may be lost all the same, so the task names the threat and promises no more.
        Goal::Hold(moves) => tr!(
            "Find a move that leaves {name} no win in {n} move."
                | "Find a move that leaves {name} no win in {n} moves." % moves,
            name = opponent
        ),
    }
}

/// What is said once a right move has been answered.
pub fn encouragement(attempt: &Attempt) -> String {
    match attempt.aim {
        Aim::Goal(Goal::Hold(_)) => tr!("That only put the danger off. Go on."),
        _ => tr!("Right. Go on."),
    }
}

/// Why the last move on the board is wrong.
pub fn refutation(attempt: &Attempt, line: &[Cell], voice: &Voice) -> String {
    let opponent = attempt.board.to_move();
    let name = voice.players[opponent].name();
    let end = line.iter().fold(attempt.board.clone(), |board, &cell| board.after(cell));
    let place = line.first().map(|&reply| voice.naming.place(reply));
    match (attempt.aim, place) {
        (_, Some(place)) if end.outcome() == Some(Outcome::Win(opponent)) => {
            match line.len().div_ceil(2) {
                1 => tr!("Then {name} wins {place}.", name, place),
                moves => tr!(
                    "Then {name} plays {place}, and wins in {n} move."
                        | "Then {name} plays {place}, and wins in {n} moves." % moves,
                    name,
                    place
                ),
            }
        }
        (Aim::Goal(Goal::Win(1)), _) => tr!("That does not complete a line."),
        (Aim::Goal(Goal::Win(_)), Some(place)) => {
            tr!("Then {name} plays {place}, and you do not win in time.", name, place)
        }
        (Aim::Goal(Goal::Win(_)), None) => tr!("That does not win in time."),
        (Aim::Goal(Goal::Hold(_)), _) => tr!("That does not stop {name}.", name),
        (Aim::Shape(Shape::MostLines), _) => tr!("Another move is part of more lines."),
        (Aim::Shape(Shape::Threat), _) => {
            tr!("That is no threat: you could not win with your next move.")
        }
        (Aim::Shape(Shape::OpenThree), _) => {
            tr!("That is no open three: one more stone would not make an open four.")
        }
        (Aim::Shape(Shape::OddThreat), _) => tr!("That makes no waiting threat on an odd row."),
        (Aim::Shape(Shape::EvenThreat), _) => tr!("That makes no waiting threat on an even row."),
        (Aim::Shape(Shape::Foul), _) => tr!("Black may play there."),
    }
}

/// Why the first move of a solved attempt was right.
pub fn explanation(attempt: &Attempt, voice: &Voice) -> String {
    let start = &attempt.start;
    let played = &attempt.board.moves()[start.moves().len()..];
    let Some(&first) = played.first() else { return String::new() };
    let cell = voice.naming.subject(first);
    match attempt.first_aim {
        Aim::Goal(goal) => Advice::of_solution(start, played, goal).sentence(voice),
        Aim::Shape(Shape::MostLines) => tr!(
            "No move is part of more lines than {played}.",
            played = voice.naming.playing(first)
        ),
        Aim::Shape(Shape::Threat) => tr!("{cell} threatens to win with your next move.", cell),
        Aim::Shape(Shape::OpenThree) => tr!("{cell} makes an open three.", cell),
        Aim::Shape(Shape::OddThreat) => tr!("{cell} makes a waiting threat on an odd row.", cell),
        Aim::Shape(Shape::EvenThreat) => tr!("{cell} makes a waiting threat on an even row.", cell),
        Aim::Shape(Shape::Foul) => {
            attempt.board.foul().map(|foul| foul_sentence(first, foul)).unwrap_or_default()
        }
    }
}
