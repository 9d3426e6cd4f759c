//! The prover's wins hold, and where it says that there is none, there is none.
//!
//! `PROOFS` sets how many proofs are replayed under each rule.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use ai_api::testing::board;
use ai_api::{
    Attack, Board, Budget, BySide, Cell, Finding, Host, LocalHost, Outcome, Rules, SetUp, Side,
    Store, Value,
};
use rand::RngExt;
use rand::seq::SliceRandom;
use tactician::{prover, score};

use crate::checker::{PlainSearch, Replay, prove};
use crate::{analyze, best_line, has_five, seeded, untimed};

/// A win by about twenty fours, made by changing stones at random.
const LONG_CHAIN: &str = "first=b1,g1,j1,m1,c2,f2,e3,g3,l3,m3,k4,o4,a5,d5,e5,f5,i5,j5,b6,l6,n6,b7,c7,j7,l7,m7,b8,\
    f8,j8,c9,d9,a10,e10,f10,j10,k10,c11,f13,c14,o15 \
    second=e1,f1,h1,l1,b2,g2,l2,m2,a3,d3,f3,j3,n3,a4,l4,n4,l5,m5,c6,d6,i6,a7,f7,g8,i8,n8,k9,\
    d10,g10,d11,m11,n11,a12,d12,h12,c13,l13,o13,a14,a15,h15,i15,l15,m15 turn=second";
/// A position with many threats, none of which is soon seen to win or to fail.
const OPEN: &str = "first=c3,d4,k3,l3,c11,c12,l12,m11 second=h8,f5,h4,e10,j10,i2,b7,n8 turn=first";

/// Stones strewn over a part of a board of any size, with more for the side to move. Nobody has a four
/// but, now and then, the other side. In renju most have a cell that is forbidden.
fn strewn(variant: &str, seed: u64) -> Board {
    let mut rng = seeded(seed);
    let wants_foul = variant.contains("renju") && !seed.is_multiple_of(5);
    loop {
        let [width, height] =
            [0; 2].map(|_| [7, 8, 9, 9, 10, 11, 12, 15, 26][rng.random_range(0..9)]);
        let rules: Rules =
            format!("{width}x{}x5{variant}", if width == 26 { 7 } else { height }).parse().unwrap();
        let mut cells: Vec<Cell> = rules.cells().collect();
        let corner = cells[rng.random_range(0..cells.len())];
        let reach = rng.random_range(3..=6);
        cells.retain(|cell| cell.distance(corner) <= reach);
        cells.shuffle(&mut rng);
        let mover = Side::BOTH[rng.random_range(0..2)];
        let own = cells.len() * rng.random_range(10..28) / 100;
        let others = cells.len() * rng.random_range(8..30) / 100;
        let mut stones = BySide::<Vec<Cell>>::default();
        stones[mover] = cells[..own].to_vec();
        stones[!mover] = cells[own..own + others].to_vec();
        if let Ok(board) = Board::from_set_up(rules, SetUp::new(stones, mover))
            && board.outcome().is_none()
            && !has_five(&board, mover)
            && (!wants_foul
                || board.legal_moves().any(|cell| board.would_foul(cell, Side::First).is_some()))
        {
            return board;
        }
    }
}

#[derive(Debug, Default)]
struct Tally {
    by_fours: u64,
    by_threats: u64,
    by_fouls: u64,
    no_fours: u64,
    no_threats: u64,
}

impl Tally {
    fn check_win(&mut self, board: &mut Board, attack: Attack, line: &[Cell]) {
        let mut end = board.clone();
        for &cell in line {
            end.play(cell);
        }
        assert_eq!(end.outcome(), Some(Outcome::Win(board.to_move())), "{line:?}\n{board}");
        assert!(
            Replay::default().holds(board, attack, line),
            "{attack:?} {line:?} {}\n{board}",
            board.rules()
        );
        self.by_fouls += u64::from(end.foul().is_some());
        *(if attack == Attack::Fours { &mut self.by_fours } else { &mut self.by_threats }) += 1;
    }

    fn check(&mut self, board: &mut Board, seed: u64) {
        let mut plain = PlainSearch::default();
        match prove(board, Attack::Fours, 10_000_000) {
            // An open four teaches nothing, and would be half of the proofs.
            Finding::Win(line)
                if line.len() <= 3 && line.len() % 2 == 1 && !seed.is_multiple_of(16) =>
            {
                return;
            }
            Finding::Win(line) => return self.check_win(board, Attack::Fours, &line),
            Finding::NoWin if seed.is_multiple_of(4) => {
                assert!(!plain.wins_by_fours(board), "{}\n{board}", board.rules());
                self.no_fours += u64::from(!plain.has_given_up());
            }
            _ => return,
        }
        match prove(board, Attack::Threats, 3000) {
            Finding::Win(line) => self.check_win(board, Attack::Threats, &line),
            Finding::NoWin if board.rules().cell_count() <= 64 => {
                assert!(!plain.wins_by_threats(board, 2), "{}\n{board}", board.rules());
                self.no_threats += u64::from(!plain.has_given_up());
            }
            _ => {}
        }
    }
}

fn check_rule(variant: &str) -> Tally {
    let wanted = std::env::var("PROOFS").map_or(120, |count| count.parse().unwrap());
    let mut tally = Tally::default();
    let mut seed = 0;
    while tally.by_fours + tally.by_threats < wanted {
        tally.check(&mut strewn(variant, seed), seed);
        seed += 1;
    }
    println!("5{variant}: {tally:?}");
    assert!(tally.by_threats >= 5 && tally.no_fours >= 20 && tally.no_threats >= 3, "{tally:?}");
    tally
}

#[test]
fn proofs_hold_at_freestyle() {
    check_rule("");
}

#[test]
fn proofs_hold_at_exactly_five() {
    check_rule(",exact");
}

#[test]
fn proofs_hold_at_renju() {
    assert!(check_rule(",renju").by_fouls >= 3);
}

#[test]
fn proofs_hold_at_caro() {
    check_rule(",caro");
}

#[test]
fn proofs_hold_at_exact_caro() {
    check_rule(",exact,caro");
}

#[test]
fn master_and_the_analysis_see_a_long_win_by_fours() {
    let board = board("renju", LONG_CHAIN);
    let proof =
        prover::prove(&board, Attack::Fours, Budget::of_nodes(u64::MAX), &LocalHost::default());
    assert!(matches!(&proof.finding, Finding::Win(line) if line.len() > 30), "{proof:?}");
    assert!(score::is_win(best_line(&board, 4 * proof.nodes).score));

    let found = analyze(&board, &LocalHost::default()).pop().unwrap();
    assert!(matches!(found.value, Value::Win(_)), "{found:?}");
    assert!(Replay::default().holds(&mut board.clone(), Attack::Threats, &found.line));
}

#[test]
fn threads_and_a_tiny_table_prove_the_same() {
    let board = board("gomoku", "h8 e8 h10 h9 g7 i9 g9 g10");
    for (threads, memory) in [(1, 64 << 20), (3, 64 << 20), (1, 64 << 10)] {
        let mut budget = untimed(memory);
        budget.threads = threads;
        let found = prover::prove(&board, Attack::Threats, budget, &LocalHost::default()).finding;
        let Finding::Win(line) = found else {
            panic!("{threads} threads, {memory} bytes: {found:?}")
        };
        let end = line.iter().fold(board.clone(), |board, &cell| board.after(cell));
        assert_eq!(end.outcome(), Some(Outcome::Win(Side::First)));
    }
}

/// Says to stop from the hundredth time that it is asked.
#[derive(Default)]
struct Impatient(AtomicU32, LocalHost);

impl Host for Impatient {
    fn should_stop(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) >= 100
    }

    fn log(&self, _: &str) {}

    fn store(&self) -> &dyn Store {
        self.1.store()
    }
}

#[test]
fn it_stops_when_it_is_told_to_and_at_its_limits() {
    let board = board("gomoku", OPEN);
    let host = Impatient::default();
    let cancelled = prover::prove(&board, Attack::Threats, untimed(64 << 20), &host);
    assert_eq!(cancelled.finding, Finding::Unknown);
    assert!(host.0.into_inner() < 120);

    let limited =
        prover::prove(&board, Attack::Threats, Budget::of_nodes(50_000), &LocalHost::default());
    assert!(
        limited.finding == Finding::Unknown && (50_000..55_000).contains(&limited.nodes),
        "{limited:?}"
    );
    let late = prover::prove(
        &board,
        Attack::Threats,
        Budget::of_time(Duration::ZERO),
        &LocalHost::default(),
    );
    assert_eq!((late.finding, late.nodes), (Finding::Unknown, 0));
}
