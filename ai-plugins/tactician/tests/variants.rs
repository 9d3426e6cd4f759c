//! Renju and Caro, with `Board` as the only judge.

use std::time::{Duration, Instant};

use ai_api::testing::check_choices;
use ai_api::{
    Analysis, Board, Budget, Cell, Evaluation, LocalHost, Outcome, Plugin, Request, Rules, SetUp,
    Side, Value, notation,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use tactician::network::Network;
use tactician::point::{Point, PointSet};
use tactician::position::Position;
use tactician::search::{self, Limits, Line};
use tactician::{Tactician, score};

const VARIANTS: [&str; 3] = ["renju", "caro", "exact,caro"];
/// Black may not play h8, a double three. White's three points at it, and is to move.
const TRAP: &str = "first=f8,g8,h6,h7,m13 second=j10,k11,l12,a1,a3 turn=second";

fn levels() -> impl Iterator<Item = &'static str> {
    Tactician::LEVELS.iter().map(|level| level.id())
}

/// Every position of some random games that go on for as long as they can. Where White passes
/// often, the board fills with black stones and with fouls.
fn crowded(game: &str, games: u64) -> Vec<Board> {
    let mut boards = Vec::new();
    for seed in 0..games {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut board = Board::new(game.parse().unwrap());
        loop {
            let may_pass = board.is_legal(Cell::PASS) && board.to_move() == Side::Second;
            let going_on = board.fair_moves().filter(|&it| board.after(it).outcome().is_none());
            match going_on.choose(&mut rng) {
                Some(_)
                    if may_pass
                        && board.last_move() != Some(Cell::PASS)
                        && rng.random_bool(0.5) =>
                {
                    board.play(Cell::PASS)
                }
                Some(cell) => board.play(cell),
                None => break,
            }
            boards.push(board.clone());
        }
    }
    boards
}

fn position(board: &Board) -> Position {
    Position::new(board)
}

fn best_line(board: &Board, nodes: u64) -> Line {
    let limits = Limits { nodes, ..Limits::of(Budget::of_time(Duration::MAX)) };
    search::search(
        &position(board),
        Network::of(board.rules()),
        limits,
        &LocalHost::default(),
        &mut |_| {},
    )
    .lines
    .remove(0)
}

fn choose(board: &Board, level: &str, seed: u64, host: &LocalHost) -> Cell {
    let mut request = Request::new(board, level, seed);
    request.budget.memory = 1 << 16;
    Tactician::default().choose_move(&request, host).unwrap()
}

fn analyze(board: &Board) -> Evaluation {
    let mut last = Evaluation::default();
    let (mut request, host) = (Request::new(board, "master", 0), LocalHost::default());
    request.budget.time = Duration::from_millis(300);
    Tactician::default().analyze(&request, &host, &mut |report| last = report.clone()).unwrap();
    last
}

fn has_five(board: &Board, side: Side) -> bool {
    board.legal_moves().any(|cell| board.would_win(cell, side))
}

#[test]
fn its_fouls_are_those_of_the_rules() {
    let (mut fouls, mut cleared) = (0, 0);
    for board in crowded("11x11x5,renju", 60) {
        let position = position(&board);
        let forbidden: PointSet = board.forbidden_cells().map(|it| Point::from(it.0)).collect();
        assert_eq!(position.free() - position.fair(position.free()), forbidden, "\n{board}");
        fouls += forbidden.iter().count();
        cleared +=
            position.suspects(board.to_move()).map_or(0, |it| (it - forbidden).iter().count());
    }
    assert!(fouls > 5000 && cleared > 100, "{fouls} fouls, {cleared} false alarms");
}

#[test]
fn its_blocks_are_the_fair_moves_that_leave_no_five() {
    let mut choices = 0;
    for board in VARIANTS.iter().flat_map(|variant| crowded(&format!("9x9x5,{variant}"), 25)) {
        let (position, mover) = (position(&board), board.to_move());
        let fives =
            Side::BOTH.map(|side| position.can_make(side, tactician::pattern::Threat::Five));
        assert_eq!(fives, Side::BOTH.map(|side| has_five(&board, side)), "\n{board}");
        if has_five(&board, !mover) && !has_five(&board, mover) {
            let stones = board.fair_moves().filter(|&cell| cell != Cell::PASS);
            let blocks = stones.filter(|&cell| !has_five(&board.after(cell), !mover));
            assert_eq!(position.blocks(), blocks.map(Point::from).collect(), "\n{board}");
            choices += usize::from(position.blocks().iter().count() > 1);
        }
    }
    assert!(choices > 10, "only {choices} fours had two blocks");
}

#[test]
fn no_level_fouls_while_it_has_another_move() {
    let host = LocalHost::until(Instant::now());
    let boards = crowded("9x9x5,renju", 6);
    let tempting = boards.iter().filter(|board| board.forbidden_cells().next().is_some());
    assert!(tempting.clone().count() > 50);
    for (board, seed) in tempting.zip(0..) {
        for level in levels() {
            let cell = choose(board, level, seed, &host);
            assert!(board.fair_moves().any(|fair| fair == cell), "{level}: {cell}\n{board}");
        }
    }
}

#[test]
fn it_passes_when_every_cell_is_a_foul() {
    let rules: Rules = "6x3x5,renju".parse().unwrap();
    let board = notation::parse(
        rules,
        "first=a1,b1,c1,e1,f1,a2,c2,e2,b3,d3,f3 second=b2,d2,f2,a3,c3,e3 turn=first",
    )
    .unwrap();
    for level in levels() {
        assert_eq!(choose(&board, level, 0, &LocalHost::default()), Cell::PASS, "{level}");
    }
    assert_eq!(analyze(&board).moves[0].cell, Cell::PASS);
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    for level in ["normal", "hard", "master"] {
        check_choices(&mut Tactician::default(), level, "renju", TRAP, "i9");
    }
    let board = notation::parse(Rules::RENJU, TRAP).unwrap();
    assert_eq!(analyze(&board).value, Value::Win(3));
    assert_eq!(analyze(&board.after(Cell::new(8, 8))).value, Value::Loss(2));
}

#[test]
fn a_lost_game_is_drawn_by_answering_a_pass_with_a_pass() {
    let board = notation::parse(Rules::RENJU, "a1 f8 c1 g8 e1 h8 g1 i8 i1 pass").unwrap();
    let found = analyze(&board);
    assert!(found.moves[0].cell == Cell::PASS && !found.value.is_proven(), "{found:?}");
}

/// Plays the claimed win against every reply, fouls and passes among them.
fn wins_against_everything(board: &Board, plies: u32) -> bool {
    let winner = board.to_move();
    if has_five(board, winner) || plies < 3 {
        return has_five(board, winner);
    }
    let board = board.after(best_line(board, 20_000).moves[0]);
    let pass = Some(Cell::PASS).filter(|&pass| board.is_legal(pass));
    board.outcome().is_none()
        && board.legal_moves().chain(pass).map(|reply| board.after(reply)).all(|next| {
            match next.outcome() {
                Some(outcome) => outcome == Outcome::Win(winner),
                None => wins_against_everything(&next, plies - 2),
            }
        })
}

#[test]
fn claimed_wins_hold_against_every_reply() {
    for variant in VARIANTS {
        let mut checked = [0; 2];
        let boards = crowded(&format!("8x8x5,{variant}"), 60);
        for board in boards.iter().filter(|board| !has_five(board, board.to_move())) {
            // Without its history, so that no pass has just been made.
            let of = |side| board.stones().filter(|it| it.1 == side).map(|it| it.0).collect();
            let set_up = SetUp::new(ai_api::BySide::from_fn(of), board.to_move());
            let board = Board::from_set_up(board.rules(), set_up).unwrap();
            let score = best_line(&board, 300).score;
            if let Some(plies @ ..=5) = score::plies_to_end(score).filter(|_| score > 0) {
                assert!(wins_against_everything(&board, plies), "{variant}\n{board}");
                checked[board.to_move() as usize] += 1;
            }
        }
        assert!(checked.iter().all(|&count| count >= 10), "{variant}: {checked:?}");
    }
}
