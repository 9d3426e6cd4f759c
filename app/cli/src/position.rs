use ai_api::{Board, Cell, Side};
use inarow_coach::Naming;
use inarow_game::{Ending, Game, RenjuOpening};
use serde::Serialize;

use super::positions::Positions;
use super::result::ResultJson;
use super::{Output, Result};

#[derive(Serialize)]
struct Json {
    to_move: Option<&'static str>,
    #[serde(flatten)]
    result: ResultJson,
    forbidden: Vec<String>,
    opening: Option<String>,
}

pub fn run(output: Output, positions: &Positions) -> Result {
    positions.answer_each(output, |board| {
        let ending = Game::from(board.clone()).ending();
        let forbidden = Vec::from_iter(board.forbidden_cells().map(|(cell, _)| cell));
        let to_move = ["first", "second"][board.to_move() as usize];
        let opening = RenjuOpening::of(board).map(|opening| opening.to_string());
        let name = opening.as_ref().map(|name| format!("\nOpening: {name}")).unwrap_or_default();
        let json = Json {
            opening,
            to_move: if ending.is_none() { Some(to_move) } else { None },
            result: ending.clone().into(),
            forbidden: forbidden.iter().map(Cell::to_string).collect(),
        };
        Ok((format!("{}{}{name}", diagram(board, &forbidden), standing(board, ending)), json))
    })
}

fn sign(side: Side) -> char {
    ['X', 'O'][side as usize]
}

fn diagram(board: &Board, forbidden: &[Cell]) -> String {
    let rules = board.rules();
    let mut text = String::new();
    let columns = || 0..rules.width();
    let width = if rules.gravity() && rules.width() > 9 { 3 } else { 2 };
    for row in (0..rules.height()).rev() {
        text += &format!("{:2}", row + 1);
        for cell in columns().map(|column| Cell::new(column, row)) {
            let empty = if forbidden.contains(&cell) { '*' } else { '.' };
            text += &format!("{:>width$}", board.get(cell).map_or(empty, sign));
        }
        text.push('\n');
    }
    text += "  ";
    for (column, letter) in columns().zip('a'..='z') {
        let number = Naming::of(rules).label(Cell::new(column, 0));
        text += &format!("{:>width$}", if rules.gravity() { number } else { letter.into() });
    }
    text + "\n"
}

fn standing(board: &Board, ending: Option<Ending>) -> String {
    let Some(ending) = ending else { return format!("{} to move", sign(board.to_move())) };
    let result = ending.winner.map_or("Draw".to_owned(), |side| format!("{} wins", sign(side)));
    ending.reason.map_or(result.clone(), |reason| format!("{result} ({})", reason.name()))
}
