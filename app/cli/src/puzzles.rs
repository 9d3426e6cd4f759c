//! `puzzles`.

use ai_api::notation;
use inarow_coach::Goal;
use inarow_coach::puzzle::{Numbered, Puzzle};
use serde_json::json;

use super::args::Game;
use super::failure::Failure;
use super::output::{self, Output};

pub fn run(output: &Output, &Game { rules }: &Game) -> Result<(), Failure> {
    let describe = |Numbered { number, puzzle }| {
        let solution = puzzle.set_out(rules).into_iter().flat_map(|(_, solution)| solution);
        let (goal, holds_for) = match puzzle.goal {
            Goal::Win(_) => ("win", None),
            Goal::Hold(moves) => ("defend", Some(moves)),
        };
        let json = json!({
            "id": format!("{rules}-{number}"),
            "position": puzzle.position,
            "solution": Vec::from_iter(solution.map(|cell| notation::format_move(rules, cell))),
            "moves": puzzle.moves,
            "theme": puzzle.theme,
            "rating": puzzle.rating,
            "goal": goal,
            "holds_for": holds_for,
        });
        let text = |field: &str| {
            json[field].as_str().map_or_else(|| json[field].to_string(), str::to_owned)
        };
        (Vec::from(["id", "rating", "goal", "moves", "theme", "position"].map(text)), json)
    };
    let (rows, values): (Vec<_>, Vec<_>) =
        Puzzle::numbered(rules).into_iter().map(describe).unzip();
    let table = output::table(&["ID", "RATING", "GOAL", "MOVES", "THEME", "POSITION"], rows);
    Ok(output.print(table, values.into())?)
}
