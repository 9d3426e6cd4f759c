//! Proofs of wins by continuous fours and by continuous threats.
//!
//! A threat is a move after which, if the defender passed, fours would win. No proof rests on the
//! network, which only says where to look first.

pub mod chains;
mod claims;
pub mod dead_ends;
pub mod defences;
mod fours;
pub mod script;
mod table;
mod team;
mod threats;

use std::time::Instant;

use ai_api::{Attack, Board, Budget, Cell, Finding, Host, Proof};
pub use fours::Fours;
pub use threats::{Threats, Verdict, Win};

use self::chains::Outcome;
use crate::helpers;
use crate::network::Network;
use crate::position::Position;
use crate::stones::Stones;

/// The nodes of the first instalment of a search for threats. Each further one has twice as many.
const FIRST_NODES: u64 = 20_000;
/// Until the question of fours is settled, it gets one node in this many.
const SHARE_OF_FOURS: u64 = 2;
/// The first win by threats that is found may wander. One node in this many of the budget goes on looking for
/// a shorter one, with a time counted at a rough rate.
const SHARE_OF_SHORTENING: u64 = 500;
const NODES_A_SECOND: f64 = 5e6;
const MOST_NODES_FOR_SHORTENING: u64 = 500_000;
/// The plies of a double three, which is the shortest win that needs a threat.
const SHORTEST_WIN: u32 = 5;

/// Says when to give up. Every thread asks it, several times a millisecond.
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);

/// What one instalment of a search may spend.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// The most nodes of one thread.
    pub nodes: u64,
    pub threads: u32,
    /// The most bytes of all its tables.
    pub memory: u64,
    pub should_stop: ShouldStop<'a>,
}

/// Looks for a win of the side to move, in five in a row that is not over.
pub fn prove(board: &Board, attack: Attack, budget: Budget, host: &dyn Host) -> Proof {
    let asked = Instant::now();
    // The first of these under a rule builds its tables.
    let guide = if attack == Attack::Threats {
        Some((Position::new(board), Network::of(board.rules())))
    } else {
        None
    };
    let start = Instant::now();
    let deadline = helpers::deadline(asked, budget.time);
    let should_stop =
        || host.should_stop() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
    let threads = if budget.nodes.is_some() { 1 } else { budget.threads };
    let allowance = Allowance {
        nodes: budget.most_nodes(),
        threads,
        memory: budget.memory,
        should_stop: &should_stop,
    };
    let stones = Stones::of(board);
    let (finding, nodes) = match (stones.five(board.to_move()), guide) {
        (Some(five), _) => (Finding::Win(vec![five.into()]), 0),
        (None, Some((position, network))) => {
            let spare_nodes =
                budget.nodes.unwrap_or((budget.time.as_secs_f64() * NODES_A_SECOND) as u64)
                    / SHARE_OF_SHORTENING;
            by_threats(&position, network, allowance, spare_nodes.min(MOST_NODES_FOR_SHORTENING))
        }
        (None, None) => {
            let mut fours = Fours::new(stones.clone(), board.to_move());
            (finding(fours.settle(allowance), &stones), fours.nodes)
        }
    };
    Proof { finding, nodes, time: start.elapsed() }
}

fn finding(outcome: Outcome, stones: &Stones) -> Finding {
    match outcome {
        Outcome::Win(script) => {
            Finding::Win(script.line(stones).into_iter().map(Cell::from).collect())
        }
        Outcome::NoWin => Finding::NoWin,
        Outcome::Unknown => Finding::Unknown,
    }
}

/// The search for threats gives each chain of fours only a glance, so a search for fours alone runs
/// beside it.
fn by_threats(
    position: &Position,
    network: &Network,
    allowance: Allowance,
    spare_nodes: u64,
) -> (Finding, u64) {
    let mut fours = Fours::new(position.stones().clone(), position.to_move());
    let mut by_fours = Outcome::Unknown;
    let mut threats = Threats::default();
    let mut instalment = FIRST_NODES;
    loop {
        let spent = fours.nodes + threats.nodes;
        if spent >= allowance.nodes || (allowance.should_stop)() {
            return (Finding::Unknown, spent);
        }
        let nodes = instalment.min(allowance.nodes - spent);
        if by_fours == Outcome::Unknown {
            by_fours = fours.settle(Allowance {
                nodes: nodes / SHARE_OF_FOURS,
                memory: allowance.memory / 8,
                ..allowance
            });
        }
        if matches!(by_fours, Outcome::Win(_)) {
            return (finding(by_fours, position.stones()), fours.nodes + threats.nodes);
        }
        let rest = Allowance { nodes, memory: allowance.memory / 8 * 7, ..allowance };
        match threats.advance(position, network, rest) {
            Verdict::Win(win) if win.is_whole => {
                let spent = fours.nodes + threats.nodes;
                drop(threats);
                let nodes = spare_nodes.min(allowance.nodes.saturating_sub(spent));
                let (win, more) = shortened(win, position, network, Allowance { nodes, ..rest });
                return (Finding::Win(win.line), spent + more);
            }
            Verdict::NoWin => return (Finding::NoWin, fours.nodes + threats.nodes),
            Verdict::NoneInSight => threats.look_closer(),
            Verdict::Win(_) | Verdict::Unknown => instalment = instalment.saturating_mul(2),
        }
    }
}

/// The shortest win that the allowance finds, or else `win`, and the nodes spent.
fn shortened(win: Win, position: &Position, network: &Network, allowance: Allowance) -> (Win, u64) {
    let mut spent = 0;
    for plies in (SHORTEST_WIN..win.line.len() as u32).step_by(2) {
        let mut threats = Threats::within(position, plies);
        let verdict = threats.advance(
            position,
            network,
            Allowance { nodes: allowance.nodes.saturating_sub(spent), ..allowance },
        );
        spent += threats.nodes;
        match verdict {
            Verdict::Win(shorter) if shorter.is_whole && shorter.line.len() < win.line.len() => {
                return (shorter, spent);
            }
            Verdict::NoWin | Verdict::NoneInSight => {}
            Verdict::Win(_) | Verdict::Unknown => break,
        }
    }
    (win, spent)
}
