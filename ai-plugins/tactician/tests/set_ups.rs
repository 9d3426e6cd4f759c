//! Positions that no game reaches.

use ai_api::testing::check_choices;
use ai_api::{Board, BySide, Cell, LocalHost, Plugin, Request, Rules, SetUp, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use tactician::network::Network;
use tactician::position::Position;
use tactician::search::{self, Limits};
use tactician::{Tactician, score};

/// Whether the side to move wins within `plies`, by the rules alone.
fn wins(board: &Board, plies: u32) -> bool {
    board.legal_moves().any(|cell| {
        board.would_win(cell, board.to_move()) || plies > 2 && loses(&board.after(cell), plies - 1)
    })
}

fn loses(board: &Board, plies: u32) -> bool {
    board.outcome().is_none() && board.legal_moves().all(|cell| wins(&board.after(cell), plies - 1))
}

/// Unfinished set-ups, from nearly empty to nearly full, in which either side may have most stones.
fn set_ups(rules: Rules, count: usize) -> impl Iterator<Item = Board> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let draw = move || {
        let (mut cells, share): (Vec<Cell>, f64) = (rules.cells().collect(), rng.random());
        cells.shuffle(&mut rng);
        let mut stones = BySide::<Vec<Cell>>::default();
        for &cell in &cells[rng.random_range(1..=cells.len())..] {
            stones[Side::at_ply(rng.random_bool(share).into())].push(cell);
        }
        Board::from_set_up(rules, SetUp::new(stones, Side::at_ply(rng.random_range(0..2))))
    };
    std::iter::repeat_with(draw).flatten().filter(|board| board.outcome().is_none()).take(count)
}

#[test]
fn short_proofs_agree_with_the_rules() {
    let mut proofs = 0;
    for game in ["6x6x5", "7x6x5,exact"] {
        for board in set_ups(game.parse().unwrap(), 250) {
            let mut limits = Limits { nodes: 2000, ..Limits::of(Default::default()) };
            limits.budget.memory = 1 << 16;
            let position = Position::new(&board);
            let report = search::search(
                &position,
                Network::of(board.rules()),
                limits,
                &LocalHost::default(),
                &mut |_| {},
            );
            let found = report.lines[0].score;
            let plies = score::plies_to_end(found);
            assert_eq!(wins(&board, 3), found > 0 && plies.is_some_and(|it| it <= 3), "{board:?}");
            if let Some(plies @ ..=4) = plies {
                assert!(if found > 0 { wins(&board, plies) } else { loses(&board, plies) });
                proofs += 1;
            }
        }
    }
    assert!(proofs > 100, "only {proofs} proofs");
}

#[test]
fn every_level_plays_a_set_up_to_its_end() {
    let host = LocalHost::until(std::time::Instant::now());
    for level in Tactician::LEVELS {
        for mut board in set_ups("9x9x5,exact".parse().unwrap(), 30) {
            while board.outcome().is_none() {
                let mut request = Request::new(&board, level.id(), 1);
                request.budget.memory = 1 << 16;
                let cell = Tactician::default().choose_move(&request, &host).unwrap();
                assert_eq!(board.try_play(cell), Ok(()), "{}", level.id());
            }
        }
    }
}

#[test]
fn the_turn_decides_which_four_is_completed() {
    for (turn, expected) in [("first", "e1"), ("second", "e5")] {
        let position = format!("first=a1,b1,c1,d1,h8,o15 second=a5,b5,c5,d5 turn={turn}");
        check_choices(&mut Tactician::default(), "hard", "gomoku", &position, expected);
    }
}
