//! Set-ups, against examples and against every game that small boards allow.

use std::collections::HashSet;

use ai_api::testing::board as parse;
use ai_api::{Board, Cell, Outcome, Rules, Side, notation};

use crate::set_up_of;

fn as_moves(game: &str, position: &str) -> Option<String> {
    parse(game, position).as_moves().map(|game| notation::format_position(&game))
}

fn pieces(board: &Board) -> Vec<Option<Side>> {
    board.rules().cells().map(|cell| board.get(cell)).collect()
}

fn play_every_game(board: &mut Board, reached: &mut HashSet<(Vec<Option<Side>>, Side)>) {
    if reached.insert((pieces(board), board.to_move())) {
        for cell in board.legal_moves().collect::<Vec<_>>() {
            board.play(cell);
            play_every_game(board, reached);
            board.undo();
        }
    }
}

#[test]
fn an_order_is_found_for_just_the_positions_that_games_reach() {
    for game in
        ["3x3x3", "4x3x3,exact", "4x3x3,gravity", "4x3x3,gravity,exact", "3x4x3,gravity,exact"]
    {
        let rules: Rules = game.parse().unwrap();
        let mut reached = HashSet::new();
        play_every_game(&mut Board::new(rules), &mut reached);
        let cells = rules.cell_count() as u32;
        for code in 0..3usize.pow(cells) {
            let piece = |index| Side::BOTH.get(code / 3usize.pow(index) % 3).copied();
            let stones: Vec<_> = (0..cells).map(piece).collect();
            for turn in Side::BOTH {
                let board = Board::from_set_up(rules, set_up_of(rules, &stones, turn)).ok();
                let found = board.as_ref().and_then(Board::as_moves);
                assert_eq!(found.is_some(), reached.contains(&(stones.clone(), turn)), "{board:?}");
                if let (Some(board), Some(found)) = (board, found) {
                    assert_eq!((pieces(&found), found.to_move()), (stones.clone(), turn));
                    assert_eq!((found.outcome(), found.set_up()), (board.outcome(), None));
                    assert_eq!(found.winning_lines().len(), board.winning_lines().len());
                }
            }
        }
    }
}

#[test]
fn stones_keep_their_listed_order_and_a_winning_stone_comes_last() {
    assert_eq!(as_moves("gomoku", "first=h8,a1 second=j7 c3").unwrap(), "h8 j7 a1 c3");
    assert_eq!(
        as_moves("tictactoe", "first=a1,a2,a3,c2 second=b1,b2,c3").unwrap(),
        "a1 b1 a2 b2 c2 c3 a3"
    );
    assert_eq!(as_moves("connect4", "first=d3,d1 second=d2").unwrap(), "444");
    assert_eq!(as_moves("connect4", "first=d2 second=d1"), None);
    assert_eq!(as_moves("gomoku", "first=h8 turn=first"), None);
}

#[test]
fn play_goes_on_from_a_set_up_and_undo_stops_at_it() {
    let mut board = parse("tictactoe", "first=a1,c1,b2,b3 second=b1,a3,c3 turn=second a2");
    assert_eq!((board.side_at(0), board.to_move()), (Side::Second, Side::First));
    assert_eq!((board.stone_count(), board.moves()), (8, &[Cell::new(0, 1)][..]));
    board.play(Cell::new(2, 1));
    assert_eq!(board.outcome(), Some(Outcome::Draw));
    while board.undo().is_some() {}
    assert_eq!(board, parse("tictactoe", "first=a1,c1,b2,b3 second=b1,a3,c3"));
}

#[test]
fn a_set_up_may_hold_lines_that_no_one_move_made() {
    let board = parse("5x5x3", "second=a1,b1,c1,d1,a3,a4,a5");
    assert_eq!(board.outcome(), Some(Outcome::Win(Side::Second)));
    assert_eq!(board.winning_lines().iter().map(Vec::len).collect::<Vec<_>>(), [4, 3]);
}

#[test]
fn a_position_is_written_in_one_way_and_reads_back() {
    for (game, text, written) in [
        (
            "gomoku",
            "TURN=First Second=J7 first=h8i9 a1,b2",
            "first=h8,i9 second=j7 turn=first a1 b2",
        ),
        ("gomoku", "first=h8", "first=h8 turn=second"),
        ("gomoku", "first= second=h8", "second=h8 turn=first"),
        ("gomoku", "turn=second h8", "turn=second h8"),
        ("gomoku", "turn=first h8", "h8"),
        ("connect4", "second=d2,d1 4 5", "second=d2,d1 turn=first 45"),
    ] {
        let board = parse(game, text);
        assert_eq!(notation::format_position(&board), written);
        assert_eq!(parse(game, written), board);
    }
}

#[test]
fn a_bad_set_up_is_refused_with_its_cause() {
    for (game, position, message) in [
        ("tictactoe", "first=d1", "set-up: d1 is off the board"),
        ("tictactoe", "first=a1 second=a1", "set-up: a1 is given twice"),
        ("tictactoe", "first=a1 first=a2", "set-up: first= is given twice"),
        ("tictactoe", "first=a1a2a3 second=b1b2b3", "set-up: both sides have a winning line"),
        ("tictactoe", "turn=x", "set-up: the turn is first or second, not \"x\""),
        ("tictactoe", "a1 first=b2", "move 2: the set-up must come before the moves"),
        ("tictactoe", "first=b2 b2", "move 1: b2 is occupied"),
        ("connect4", "first=d2", "set-up: d2 has a free cell below it"),
        ("connect4", "first=4", "set-up: \"4\" is not a cell such as b2"),
        (
            "tictactoe",
            "first=a1, b2",
            "set-up: a cell must follow each comma with no space, as in first=a1,b2",
        ),
    ] {
        let error = notation::parse(game.parse().unwrap(), position).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn the_stones_of_long_games_on_large_boards_are_put_in_order_again() {
    for game in ["26x26x26,gravity", "8x26x6,gravity", "10x10x4,gravity,exact", "26x26x4,exact"] {
        for stride in [7, 31, 101, 257] {
            let mut played = Board::new(game.parse().unwrap());
            while played.outcome().is_none() {
                let legal: Vec<Cell> = played.legal_moves().collect();
                let from = played.stone_count().pow(2) % stride % legal.len();
                let mut turned = legal[from..].iter().chain(&legal[..from]);
                let quiet = turned.find(|&&cell| !played.would_win(cell, played.to_move()));
                played.play(*quiet.unwrap_or(&legal[0]));
            }
            let set_up = set_up_of(played.rules(), &pieces(&played), played.to_move());
            let found = Board::from_set_up(played.rules(), set_up).unwrap().as_moves();
            assert_eq!(found.as_ref().map(pieces), Some(pieces(&played)), "{game}");
        }
    }
}

#[test]
fn the_search_ends_even_when_only_the_first_move_is_impossible() {
    let rules: Rules = "26x26x26,gravity,exact".parse().unwrap();
    // The second side holds the whole bottom row, and the colours alternate above it.
    let piece = |cell: Cell| (cell.column < 25).then(|| Side::at_ply(usize::from(cell.row) + 1));
    let stones: Vec<_> = rules.cells().map(piece).collect();
    let board = Board::from_set_up(rules, set_up_of(rules, &stones, Side::First)).unwrap();
    assert_eq!((board.outcome(), board.as_moves()), (None, None));
}
