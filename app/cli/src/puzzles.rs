use ai_api::{Rules, notation};
use inarow_coach::puzzle::{Numbered, Puzzle};
use inarow_coach::{Goal, Motif};
use serde::Serialize;

use super::Result;
use super::output::{Output, table, word};

#[derive(Serialize)]
struct Json {
    id: String,
    position: String,
    solution: Vec<String>,
    moves: u32,
    theme: Option<Motif>,
    rating: Option<u32>,
    goal: &'static str,
    holds_for: Option<u32>,
}

pub fn run(output: Output, rules: Rules) -> Result {
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for Numbered { number, puzzle } in Puzzle::numbered(rules) {
        let cells = puzzle.set_out(rules).into_iter().flat_map(|(_, solution)| solution);
        let solution = cells.map(|cell| notation::format_move(rules, cell)).collect();
        let (goal, holds_for) = match puzzle.goal {
            Goal::Win(_) => ("win", None),
            Goal::Hold(moves) => ("defend", Some(moves)),
        };
        let id = format!("{rules}-{number}");
        let Puzzle { position, moves, theme, rating, .. } = puzzle.clone();
        rows.push(vec![
            word(&id),
            word(rating),
            word(goal),
            word(moves),
            word(theme),
            word(&position),
        ]);
        json.push(Json { id, position, solution, moves, theme, rating, goal, holds_for });
    }
    let text = table(&["ID", "RATING", "GOAL", "MOVES", "THEME", "POSITION"], rows);
    output.print(text, json)
}
