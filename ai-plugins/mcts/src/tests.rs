use std::collections::HashMap;

use ai_api::testing::{board, check_choices};
use ai_api::{Budget, Cell, LocalHost, Plugin, Request, Showing, Worth};

use super::MonteCarlo;

#[test]
fn it_wins_in_one_and_blocks_a_loss_in_one() {
    check_choices(&mut MonteCarlo::default(), "normal", "connect4", "121212", "a4");
    check_choices(&mut MonteCarlo::default(), "normal", "connect4", "12121", "a4");
    check_choices(&mut MonteCarlo::default(), "normal", "tictactoe", "a1 b2 a2", "a3");
}

#[test]
fn the_shown_tree_adds_up_and_belongs_to_the_move_that_is_played() {
    for (game, moves) in [("connect4", "4453"), ("tictactoe", "b2"), ("renju", "h8 h9")] {
        let board = board(game, moves);
        let mut request = Request::new(&board, "hard", 7);
        request.budget = Budget::of_nodes(500);
        let host = LocalHost::default();
        let mut seen: HashMap<Vec<Cell>, (f64, u64)> = HashMap::new();
        let mut plugin = MonteCarlo::default();
        let chosen = plugin.show_search(&request, &host, &mut |step| {
            let Worth::Value(mean) = step.worth else { panic!("a mean is always known") };
            seen.insert(step.line.to_vec(), (mean, step.visits));
        });
        let chosen = chosen.unwrap();
        assert_eq!(chosen, plugin.choose_move(&request, &host).unwrap());

        let first_moves =
            Vec::from_iter(seen.iter().filter(|(line, _)| line.len() == 1).map(|it| *it.1));
        let points: f64 = first_moves.iter().map(|&(mean, visits)| mean * visits as f64).sum();
        assert_eq!(seen[&vec![]].1, 500);
        assert_eq!(first_moves.iter().map(|it| it.1).sum::<u64>(), 500);
        assert!((seen[&vec![]].0 * 500.0 - points).abs() < 1e-6);
        assert_eq!(Some(seen[&vec![chosen]].1), first_moves.iter().map(|it| it.1).max());
    }
}

#[test]
fn with_hardly_any_memory_it_still_moves() {
    let board = board("26x26x5", "m13");
    let mut request = Request::new(&board, "easy", 1);
    request.budget.memory = 1;
    let chosen = MonteCarlo::default().choose_move(&request, &LocalHost::default()).unwrap();
    assert!(board.is_legal(chosen));
}
