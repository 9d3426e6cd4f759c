//! The check of a ConnectX agent. It may remember its game, so it is given whole games, as on
//! Kaggle.

use std::time::Duration;

use ai_api::{Board, Side};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::candidate::{Candidate, Case, Outcome, Result};
use crate::{Engine, Fault, Stopwatch};

/// Kaggle's time for a move.
const TIME: Duration = Duration::from_secs(2);
/// Kaggle's time for the late moves of one game.
const RESERVE: Duration = Duration::from_secs(60);

pub fn whole_games(candidate: &Candidate) -> Result {
    let mut moves = 0;
    for &rules in &candidate.games {
        let case = Case { seed: 0, ..Case::new(candidate.strongest(), Board::new(rules), TIME) };
        let mut engine = candidate.start(&case)?;
        for side in Side::BOTH {
            moves += play(&mut engine, case.clone(), side)?;
        }
    }
    Ok(Outcome::Passed(format!("{moves} moves in a game with each side, within Kaggle's time")))
}

/// Plays `side` against random moves, and counts the agent's moves.
fn play(engine: &mut Engine, mut case: Case, side: Side) -> Result<u64> {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(side as u64);
    let mut reserve = RESERVE;
    case.blame(engine.get_ready(case.budget, false))?;
    while let Some(random) = case.board.fair_moves().choose(&mut chance) {
        if case.board.to_move() != side {
            case.board.play(random);
            continue;
        }
        case.seed += 1;
        engine.set_overage(Some(reserve));
        let stopwatch = Stopwatch::start();
        let is_late = || stopwatch.elapsed() > TIME + reserve;
        let chosen = engine.choose(&case.board, case.move_seed(), case.budget, &is_late);
        if is_late() {
            return case.blame(Err(engine.blamed_for(Fault::ReserveSpent(RESERVE))));
        }
        reserve = reserve.saturating_sub(stopwatch.elapsed().saturating_sub(TIME));
        let cell = case.blame(chosen)?;
        case.board.play(cell);
    }
    Ok(case.seed)
}
