//! Help for a plugin's own tests.

use std::collections::BTreeSet;

use crate::{Board, LocalHost, Plugin, Request, notation};

const SEEDS: u64 = 100;

/// The board for a `game` and a `position` that are written as on the command line.
///
/// # Panics
///
/// When either cannot be read.
#[track_caller]
pub fn board(game: &str, position: &str) -> Board {
    notation::parse(game.parse().expect("a game"), position).expect("a position")
}

/// Checks that over a hundred seeds `plugin` chooses each of the `expected` cells, and no other.
///
/// `game` and `position` are written as on the command line, `expected` as in `"a1 c3"`.
///
/// # Panics
///
/// When it does not.
#[track_caller]
pub fn check_choices(
    plugin: &mut impl Plugin,
    level: &str,
    game: &str,
    position: &str,
    expected: &str,
) {
    let chosen = choices(plugin, &LocalHost::default(), level, game, position);
    let expected: BTreeSet<String> = expected.split_whitespace().map(str::to_owned).collect();
    assert_eq!(chosen, expected, "after {position:?}");
}

/// The cells that `plugin` chooses over a hundred seeds.
///
/// # Panics
///
/// When the text is no position, or the plugin fails.
#[track_caller]
pub fn choices(
    plugin: &mut impl Plugin,
    host: &LocalHost,
    level: &str,
    game: &str,
    position: &str,
) -> BTreeSet<String> {
    let board = board(game, position);
    let choose = |seed| plugin.choose_move(&Request::new(&board, level, seed), host);
    (0..SEEDS).map(choose).map(|cell| cell.expect("a move").to_string()).collect()
}
