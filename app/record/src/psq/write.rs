//! A game as PSQ. Only the line `result,league` can name rules, and it ends the game.

use std::fmt::Write;
use std::iter::repeat_n;

use ai_api::{Board, Cell, Side};
use inarow_game::Game;
use inarow_game::boards::is_five_in_a_row;

use super::syntax::{SIGNATURE, ending_of, is_name, league_rules, trim};
use crate::details::shown_name;
use crate::replay::usual_on;
use crate::{RecordError, Result};

const LEAGUES: [&str; 4] = ["Freestyle", "Standard", "Renju", "Caro"];

/// The game as moves from the empty board, which is all that PSQ knows.
pub fn as_moves(game: &Game) -> Result<Board> {
    let rules = game.rules();
    if !is_five_in_a_row(rules) {
        return Err(RecordError::NotForPsq { rules });
    }
    if league(game) != Some(LEAGUES[0]) && league(game).and(result(game)).is_none() {
        return Err(RecordError::RulesNotForPsq { rules });
    }
    if game.board().moves().contains(&Cell::PASS) {
        return Err(RecordError::PassNotForPsq);
    }
    game.board().as_moves().ok_or(RecordError::SetUpNotForPsq)
}

/// Whether the game reopens with the winner and the reason that it has.
pub fn keeps_ending(game: &Game) -> bool {
    let said = result(game).map(|result| ending_of(game.board(), result));
    said.map(|it| (it.winner, it.reason)) == game.ending().map(|it| (it.winner, it.reason))
}

/// Whether the game has none of the details that PSQ has no place for.
pub fn keeps_details(game: &Game) -> bool {
    game.details().date.is_none()
        && game.details().time_control.is_none()
        && game.board().set_up().is_none()
        && game.opening_rule().is_none()
        && !game.details().white_began
}

pub fn write(game: &Game) -> Result<String> {
    let board = as_moves(game)?;
    let tree = game.tree();
    let width = board.rules().width();
    let height = board.rules().height();
    // The pair is the players' levels, where 0 is a person.
    let mut text = format!("{SIGNATURE} {width}x{height}, 0:0, 0\n");
    let set_up = repeat_n(None, board.moves().len() - game.board().moves().len());
    let times = set_up.chain(tree.main_line().map(|id| tree.time_ms(id)));
    for (cell, time) in board.moves().iter().zip(times) {
        let _ = writeln!(text, "{},{},{}", cell.column + 1, height - cell.row, time.unwrap_or(0));
    }
    let names = Side::BOTH.map(|side| shown_name(game, side));
    if names.iter().any(Option::is_some) {
        for name in names {
            let name = name.unwrap_or_else(|| "?".to_owned());
            let passes_for_a_name = is_name(trim(&name));
            text += &if passes_for_a_name { format!("{name}\n") } else { format!("({name})\n") };
        }
    }
    text += "-1\n";
    if let Some((result, league)) = result(game).zip(league(game)) {
        let _ = writeln!(text, "{result},{league}");
    }
    Ok(text)
}

fn league(game: &Game) -> Option<&'static str> {
    let rules = game.rules();
    LEAGUES.into_iter().find(|league| league_rules(league, usual_on(rules)) == Some(rules))
}

/// The number of the game's result, unless a reader would take it for another winner.
fn result(game: &Game) -> Option<i32> {
    let winner = game.ending()?.winner;
    let result = winner.map_or(0, |side| if side == Side::First { 1 } else { 2 });
    (ending_of(game.board(), result).winner == winner).then_some(result)
}
