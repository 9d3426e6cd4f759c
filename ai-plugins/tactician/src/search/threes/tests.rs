use ai_api::{Board, Budget, Cell, LocalHost, Plugin, Request, Rules};

use super::*;
use crate::Tactician;
use crate::network::Network;
use crate::position::Position;
use crate::search::Limits;
use crate::search::table::Table;

fn with_searcher<T>(board: &Board, task: impl FnOnce(&mut Searcher) -> T) -> T {
    let position = Position::new(board);
    let table = Table::new(1 << 14);
    let network = Network::of(board.rules());
    task(&mut Searcher::new(&position, network, &table, Limits::of(Budget::default()), &|| false))
}

/// The first move of a win that the threats show, or that a chain of them gives.
fn winning_move(searcher: &mut Searcher) -> Option<Point> {
    let obvious = searcher.position.winning_move().or(searcher.position.forced_block());
    obvious.or_else(|| Some(searcher.win_by_threes(200_000)?.0))
}

/// Plays the chain against every legal reply, with the rules alone as the judge.
fn wins_against_everything(board: &mut Board) -> bool {
    let Some(point) = with_searcher(board, winning_move) else { return false };
    board.play(point.into());
    let replies: Vec<Cell> = board.legal_moves().collect();
    let wins = match board.outcome() {
        Some(outcome) => outcome.winner().is_some(),
        None => replies.into_iter().all(|reply| {
            board.play(reply);
            let wins = board.outcome().is_none() && wins_against_everything(board);
            board.undo();
            wins
        }),
    };
    board.undo();
    wins
}

/// The length of a win that needs a three, as fours alone do not give it.
fn plies_by_threes(searcher: &mut Searcher) -> Option<u32> {
    if searcher.position.verdict(0).or_else(|| searcher.win_by_fours(0)).is_some() {
        return None;
    }
    score::plies_to_end(searcher.win_by_threes(400)?.1)
}

#[test]
fn wins_that_need_threes_are_found_and_hold_against_every_reply() {
    let mut checked = 0;
    for seed in 0..200 {
        let mut board = Board::new(Rules::new(8, 8, 5).unwrap().with_exact(seed % 2 == 0));
        while board.outcome().is_none() {
            if with_searcher(&board, plies_by_threes) == Some(7) {
                assert!(wins_against_everything(&mut board), "\n{board}");
                checked += 1;
                break;
            }
            let mut request = Request::new(&board, "beginner", seed);
            request.budget = Budget::of_nodes(1);
            board.play(Tactician::default().choose_move(&request, &LocalHost::default()).unwrap());
        }
    }
    assert!(checked >= 8, "only {checked} wins were checked");
}
