use std::collections::HashMap;

use ai_api::testing::{board, check_choices};
use ai_api::{Board, Budget, Cell, Evaluation, LocalHost, MoveValue, Outcome, Value, Worth};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::AlphaBeta;
use crate::search::{Meter, Search, Shortcuts};
use crate::trail::Trail;

fn best_moves(board: &Board, plies: i32, nodes: u64) -> Vec<Cell> {
    let host = LocalHost::default();
    let meter = Meter::new(Budget::of_nodes(nodes), &host);
    Search::new(board, &meter, Shortcuts::default(), Trail::unwatched()).best_moves(plies as u32)
}

fn analyze(board: &Board, nodes: u64) -> Evaluation {
    let host = LocalHost::default();
    let meter = Meter::new(Budget::of_nodes(nodes), &host);
    let mut last = Evaluation::default();
    crate::analysis::analyze(board, &meter, Shortcuts::default(), &mut |evaluation| {
        last = evaluation.clone();
    });
    assert!(meter.nodes() <= nodes);
    last
}

/// Plain minimax that sees only wins: the sooner the higher, and 0 beyond `plies`.
fn minimax(board: &mut Board, cell: Cell, plies: i32) -> i32 {
    board.play(cell);
    let score = match board.outcome() {
        Some(Outcome::Win(_)) => plies,
        None if plies > 1 => {
            let replies: Vec<Cell> = board.legal_moves().collect();
            -replies.into_iter().map(|reply| minimax(board, reply, plies - 1)).max().unwrap()
        }
        _ => 0,
    };
    board.undo();
    score
}

#[test]
fn it_takes_the_shortest_win_and_the_longest_defence_that_minimax_sees() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut decided = 0;
    for (game, plies) in
        [("tictactoe", 7), ("connect4", 5), ("5x4x3,exact", 3), ("4x4x3,gravity", 7)]
    {
        for _ in 0..8 {
            let mut board = Board::new(game.parse().unwrap());
            while let Some(next) = board.legal_moves().choose(&mut rng) {
                let moves: Vec<Cell> = board.legal_moves().collect();
                let best =
                    moves.iter().map(|&cell| minimax(&mut board, cell, plies)).max().unwrap();
                decided += u32::from(best != 0);
                for chosen in best_moves(&board, plies, u64::MAX) {
                    assert_eq!(minimax(&mut board, chosen, plies), best, "{chosen} on\n{board}");
                }
                board.play(next);
            }
        }
    }
    assert!(decided > 100, "only {decided} positions had a forced result");
}

#[test]
fn every_proof_in_its_analysis_agrees_with_minimax() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut proofs = 0;
    // The last board is large enough for the search to leave out distant cells.
    for (game, opening) in
        [("tictactoe", 1), ("4x4x3,gravity", 8), ("4x3x3,exact", 4), ("9x3x3", 3)]
    {
        for _ in 0..12 {
            let mut board = Board::new(game.parse().unwrap());
            for _ in 0..opening {
                if let Some(cell) = board.legal_moves().choose(&mut rng) {
                    board.play(cell);
                }
            }
            if board.outcome().is_some() {
                continue;
            }
            let last = analyze(&board, 20_000);
            let left = (board.rules().cell_count() - opening) as i32;
            for MoveValue { cell, value, .. } in last.moves {
                let (plies, sign) = match value {
                    Value::Win(plies) if plies <= 5 || left < 9 => (plies as i32, 1),
                    Value::Loss(plies) if plies <= 4 || left < 9 => (plies as i32, -1),
                    Value::Draw => (left, 0),
                    _ => continue,
                };
                assert_eq!(minimax(&mut board, cell, plies).signum(), sign, "{cell} on\n{board}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 100, "only {proofs} proofs");
}

#[test]
fn on_a_set_up_it_chooses_and_proves_what_minimax_does() {
    for (game, stones) in [
        ("tictactoe", "first=a1,c2"),
        ("tictactoe", "second=b2,a1 first=c3"),
        ("4x3x3,gravity", "second=b1,b2,d1,a1"),
        ("4x3x3,exact", "first=a1,b1,d1,a3 second=b2"),
    ] {
        for turn in ["first", "second"] {
            let text = format!("{stones} turn={turn}");
            let mut board = board(game, &text);
            let left = (board.rules().cell_count() - board.stone_count()) as i32;
            let last = analyze(&board, u64::MAX);
            for MoveValue { cell, value, .. } in &last.moves {
                let expected = match minimax(&mut board, *cell, left) {
                    0 => Value::Draw,
                    won @ 1.. => Value::Win((left + 1 - won) as u32),
                    lost => Value::Loss((left + 1 + lost) as u32),
                };
                assert_eq!(*value, expected, "{cell} in {text}");
            }
            let best = minimax(&mut board, last.moves[0].cell, left);
            for chosen in best_moves(&board, left, u64::MAX) {
                assert_eq!(minimax(&mut board, chosen, left), best, "{chosen} in {text}");
            }
        }
    }
    check_choices(&mut AlphaBeta::default(), "easy", "gomoku", "second=a1,b1,c1,d1", "e1");
}

#[test]
fn it_wins_in_one_and_blocks_a_loss_in_one_at_every_level() {
    for level in ["easy", "normal", "hard"] {
        check_choices(&mut AlphaBeta::default(), level, "connect4", "121212", "a4");
        check_choices(&mut AlphaBeta::default(), level, "connect4", "12121", "a4");
        check_choices(&mut AlphaBeta::default(), level, "gomoku", "h8 g8 i8 a1 j8 a3 k8", "l8");
    }
}

#[test]
fn it_blocks_even_when_a_second_threat_will_win() {
    check_choices(&mut AlphaBeta::default(), "hard", "connect4", "37475", "b1 f1");
}

#[test]
fn it_breaks_ties_at_random() {
    check_choices(&mut AlphaBeta::default(), "hard", "tictactoe", "b2", "a1 c1 a3 c3");
}

#[test]
fn with_one_node_it_still_gives_a_legal_move_on_the_largest_board() {
    let board = board("26x26x5", "m13 n14 a1 z26");
    let moves = best_moves(&board, 7, 1);
    assert!(!moves.is_empty() && moves.iter().all(|&cell| board.is_legal(cell)));
}

/// The last word on each position of the last pass, by its line.
type Seen = HashMap<Vec<Cell>, (Worth, u64)>;

fn watch(board: &Board, shortcuts: Shortcuts) -> (Vec<Cell>, Seen) {
    let host = LocalHost::default();
    let meter = Meter::new(Budget::of_nodes(u64::MAX), &host);
    let mut seen = HashMap::new();
    let mut watcher = |step: ai_api::SearchStep| {
        if step.line.is_empty() && step.worth == Worth::Unknown {
            seen.clear();
        }
        seen.insert(step.line.to_vec(), (step.worth, step.visits));
    };
    let mut best =
        Search::new(board, &meter, shortcuts, Trail::watched_by(&mut watcher)).best_moves(4);
    best.sort_by_key(|cell| (cell.column, cell.row));
    (best, seen)
}

#[test]
fn shortcuts_save_work_and_every_shown_bound_holds_against_plain_minimax() {
    let plain = Shortcuts { ordering: false, pruning: false };
    let (_, all) = watch(&board("connect4", ""), plain);
    assert_eq!(all[&vec![]].1, 1 + 7 + 49 + 343 + 2401);

    for moves in ["", "4453", "44455", "1726"] {
        let board = board("connect4", moves);
        let (best, exact) = watch(&board, plain);
        let mut work = vec![exact[&vec![]].1];
        for ordering in [false, true] {
            let (chosen, seen) = watch(&board, Shortcuts { ordering, pruning: true });
            assert_eq!(chosen, best);
            for (line, &(worth, visits)) in &seen {
                let Worth::Value(truth) = exact[line].0 else { panic!("minimax has only values") };
                match worth {
                    Worth::Value(value) => assert_eq!(value, truth),
                    Worth::AtLeast(value) => assert!(truth >= value),
                    Worth::AtMost(value) => assert!(truth <= value),
                    Worth::CutOff => assert_eq!(visits, 0),
                    Worth::Unknown => panic!("{line:?} was never left"),
                }
            }
            let searched = seen.values().filter(|(worth, _)| *worth != Worth::CutOff).count();
            assert_eq!(seen[&vec![]].1, searched as u64);
            work.push(searched as u64);
        }
        assert!(work[0] > work[1] && work[1] > work[2], "{work:?} after {moves}");
    }
}
