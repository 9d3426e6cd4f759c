use ai_api::Budget;
use inarow_vectors::Instructions;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::*;

fn score(solver: &GravitySolver, board: &Board) -> Bounds {
    let mut effort = Effort {
        threads: 1,
        instructions: Instructions::best(),
        weights: &Weights::FITTED,
        should_stop: &|| false,
        most_nodes: u64::MAX,
        nodes: 0,
        stopped: false,
    };
    solver.narrow(board, Bounds::before_search(board), Goal::EXACT, &mut effort)
}

#[test]
fn a_board_of_64_bits_scores_the_same_in_128() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (game, most_free) in [
        ("connect4", 28),
        ("8x7x4,gravity", 24),
        ("9x6x4,gravity", 22),
        ("6x9x4,gravity", 24),
        ("9x6x5,gravity", 15),
        ("16x3x4,gravity", 13),
    ] {
        let rules: Rules = game.parse().unwrap();
        let memory = Budget::default().memory;
        let narrow = GravitySolver::new(rules, memory).unwrap();
        let wide =
            GravitySolver::Wide(InWords::new(rules, Shape::of(rules).unwrap(), memory).unwrap());
        for round in 0..60 {
            let mut board = Board::new(rules);
            while board.stone_count() + most_free - round % 8 < rules.cell_count() {
                let mover = board.to_move();
                let harmless = Vec::from_iter(
                    board.legal_moves().filter(|&cell| !board.would_win(cell, mover)),
                );
                match harmless
                    .iter()
                    .find(|&&cell| board.would_win(cell, !mover))
                    .or(harmless.choose(&mut rng))
                {
                    Some(&cell) => board.play(cell),
                    None => board = Board::new(rules),
                }
            }
            let expected = score(&narrow, &board);
            assert!(expected.exact().is_some());
            assert_eq!(score(&wide, &board), expected, "{game}\n{board}");
        }
    }
}
