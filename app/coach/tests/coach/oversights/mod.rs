//! The coach's oversights against a plain reference. `make check-oversights` is the long check.

pub mod reference;

use std::collections::BTreeMap;

use ai_api::{Board, Rules, notation};
use inarow_coach::Oversight;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use reference::Grid;

/// Two players who mostly take a busy cell, and often not the busiest.
fn weak_game(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(rules);
    let mut grid = Grid::new(rules);
    let cells: Vec<_> = rules.cells().collect();
    while board.outcome().is_none() {
        let mut busy = grid.cells_within(&[0, 1], 5);
        busy.truncate(if rng.random_bool(0.6) { 1 } else { 6 });
        let cell =
            busy.choose(rng).map(|&index| cells[index]).or(board.legal_moves().next()).unwrap();
        grid.flip(rules.index(cell), board.to_move() as usize);
        board.play(cell);
    }
    board
}

/// Returns how often each kind came up.
fn compare(rules: Rules, games: usize) -> BTreeMap<&'static str, u32> {
    let games = std::env::var("OVERSIGHT_GAMES").map_or(games, |count| count.parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(15);
    let mut met = BTreeMap::new();
    for game in (0..games).map(|_| weak_game(rules, &mut rng)) {
        let found = BTreeMap::from_iter(Oversight::in_game(&game, 0));
        let mut grid = Grid::new(rules);
        for (ply, &cell) in game.moves().iter().enumerate() {
            let expected = grid.oversight(rules.index(cell), ply % 2);
            let said = serde_json::json!(found[&ply].as_ref().map(|oversight| oversight.kind));
            assert_eq!(
                said.as_str(),
                expected,
                "move {} of {}",
                ply + 1,
                notation::format_position(&game)
            );
            if let Some(kind) = expected {
                *met.entry(kind).or_default() += 1;
            }
            grid.flip(rules.index(cell), ply % 2);
        }
    }
    println!("{games} games of {rules}: {met:?}");
    met
}

#[test]
fn those_of_four_in_a_row() {
    assert_eq!(compare(Rules::FOUR_IN_A_ROW, 12).len(), 5);
}

#[test]
fn those_of_gomoku() {
    assert!(compare(Rules::GOMOKU, 1).contains_key("ignored-three"));
}
