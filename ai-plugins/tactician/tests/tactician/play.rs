//! The levels, through the plugin's interface.

use ai_api::testing::board;
use ai_api::{Board, Budget, LocalHost, Outcome, Plugin, Request, Rules, Side};
use tactician::Tactician;

use crate::{check_choice, choose, choose_with, hurried, levels};

const OPEN_THREE: &str = "g8 a1 h8 o1 i8";

/// How many of so many games of gomoku `level` wins, with each colour in turn.
fn wins(level: &str, opponent: &str, games: u64) -> usize {
    let won = |&seed: &u64| {
        let side = Side::at_ply(seed as usize);
        let players = if side == Side::First { [level, opponent] } else { [opponent, level] };
        play_out(Rules::GOMOKU, players, seed, &LocalHost::default()) == Outcome::Win(side)
    };
    (0..games).filter(won).count()
}

fn play_out(rules: Rules, levels: [&str; 2], seed: u64, host: &LocalHost) -> Outcome {
    let mut board = Board::new(rules);
    loop {
        if let Some(outcome) = board.outcome() {
            return outcome;
        }
        let cell = choose_with(host, &board, levels[board.to_move() as usize], seed);
        assert_eq!(board.try_play(cell), Ok(()), "{levels:?} on {rules}");
    }
}

#[test]
fn every_level_from_beginner_up_makes_a_five_or_else_blocks_one() {
    let six = "a1 a5 b1 b5 c1 c5 e1 o15 f1 d5";
    for level in levels().skip_while(|&level| level != "beginner") {
        check_choice(level, "gomoku", "a1 a2 b1 b2 c1 c2 d1 d2", "e1");
        check_choice(level, "26x26x5", "z26 a1 y25 a3 x24 a5 w23", "v22");
        // Six in a row wins only without the exact rule.
        check_choice(level, "gomoku", six, "d1");
        check_choice(level, "gomoku,exact", six, "e5");
    }
}

#[test]
fn the_lower_levels_let_an_open_three_stand_now_and_then() {
    let board = board("gomoku", OPEN_THREE);
    for (level, expected) in [("beginner", 170..230), ("easy", 55..100), ("normal", 8..35)] {
        let moves = (0..600).map(|seed| choose(&board, level, seed));
        let misses = moves.filter(|cell| !["f8", "j8"].contains(&&*cell.to_string())).count();
        assert!(expected.contains(&misses), "{level} missed {misses} of 600");
    }
}

#[test]
fn every_level_plays_legally_to_the_end_when_told_to_stop_at_once() {
    let host = hurried();
    for game in ["3x9x5", "5x3x5", "5x5x5,exact", "26x4x5", "26x26x5", "10x10x5,exact"] {
        for level in levels() {
            play_out(game.parse().unwrap(), [level; 2], 1, &host);
        }
    }
}

#[test]
fn each_level_up_to_hard_beats_the_one_below() {
    let levels: Vec<_> = levels().filter(|&level| level != "master").collect();
    for pair in levels.windows(2) {
        let wins = wins(pair[1], pair[0], 60);
        assert!(wins > 33, "{} won {wins} of 60", pair[1]);
    }
}

#[test]
fn the_seed_decides_the_move() {
    for level in levels().filter(|&level| level != "master") {
        let board = board("gomoku", "h8");
        let all = || (0..100).map(|seed| choose(&board, level, seed)).collect::<Vec<_>>();
        let moves = all();
        assert!(moves.iter().any(|&cell| cell != moves[0]), "{level}");
        assert_eq!(all(), moves, "{level}");
    }
}

#[test]
fn under_a_limit_in_nodes_neither_time_nor_threads_nor_earlier_moves_change_a_move() {
    let mut board = board("gomoku", "h8 h9");
    let mut experienced = Tactician::default();
    let host = LocalHost::default();
    for _ in 0..12 {
        let mut request = Request::new(&board, "master", 1);
        request.budget = Budget::of_nodes(3000);
        let fresh = Tactician::default().choose_move(&request, &host).unwrap();
        request.budget.time *= 2;
        request.budget.threads = 4;
        assert_eq!(experienced.choose_move(&request, &host).unwrap(), fresh, "\n{board}");
        board.play(fresh);
    }
}

#[test]
fn what_cannot_be_played_is_an_error() {
    for (game, position, level, reason) in [
        ("connect4", "", "easy", "not five in a row"),
        ("gomoku,gravity", "", "easy", "without gravity"),
        ("gomoku", "a1 a2 b1 b2 c1 c2 d1 d2 e1", "easy", "already over"),
        ("gomoku", "", "wizard", "no level"),
    ] {
        let board = board(game, position);
        let chosen = Tactician::default()
            .choose_move(&Request::new(&board, level, 0), &LocalHost::default());
        assert!(chosen.unwrap_err().to_string().contains(reason), "{reason}");
    }
}

/// Of 400 seeds, on how many `novice` plays `cell`.
fn novice_plays(position: &str, cell: &str) -> usize {
    let board = board("gomoku", position);
    let chosen = (0..400).map(|seed| choose(&board, "novice", seed));
    chosen.filter(|chosen| chosen.to_string() == cell).count()
}

#[test]
fn novice_sees_its_own_lines_before_the_opponents_and_rows_before_diagonals() {
    let own_row = novice_plays("a1 m8 b1 o9 c1 m11 d1 o12", "e1");
    let own_diagonal = novice_plays("a1 m8 b2 o9 c3 m11 d4 o12", "e5");
    let their_row = novice_plays("a1 m8 b1 o9 c1 m11 d1", "e1");
    let their_diagonal = novice_plays("a1 m8 b2 o9 c3 m11 d4", "e5");
    assert!(own_row > 340 && own_row > own_diagonal + 100, "{own_row}, {own_diagonal}");
    assert!(own_row > their_row + 100 && their_row > their_diagonal + 60);
    assert!(their_diagonal > 40, "{their_diagonal}");
}

#[test]
fn novice_wins_some_games_from_beginner() {
    let wins = wins("novice", "beginner", 400);
    assert!((40..120).contains(&wins), "{wins} of 400");
}
