//! The check of a ConnectX agent. It may remember its game, so it is given whole games, as on Kaggle.

use std::time::Duration;

use ai_api::{Board, Budget, Rules, Side};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::{Candidate, Case, Checked, Outcome, Tried};
use crate::{Engine, Fault, Stopwatch};
use inarow_game::Seeds;

/// Kaggle's time for a move.
const TIME: Duration = Duration::from_secs(2);
/// Kaggle's time for the late moves of one game.
const RESERVE: Duration = Duration::from_secs(60);

pub(super) fn whole_games(candidate: &Candidate) -> Checked {
    let mut moves = 0;
    for &rules in &candidate.games {
        let mut engine = candidate.start(&candidate.spec(candidate.strongest()[0]), rules)?;
        for side in Side::BOTH {
            moves += play(candidate, &mut engine, rules, side)?;
        }
    }
    Ok(Outcome::Passed(format!("{moves} moves in a game with each side, within Kaggle's time")))
}

/// Plays `side` against random moves, and counts the agent's.
fn play(candidate: &Candidate, engine: &mut Engine, rules: Rules, side: Side) -> Tried {
    let mut case = Case {
        command: "move",
        engine: candidate.spec(candidate.strongest()[0]),
        board: Board::new(rules),
        budget: Budget::of_time(TIME),
        seed: 0,
    };
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(side as u64);
    let mut reserve = RESERVE;
    engine.get_ready(case.budget, false).map_err(|error| case.blame(error))?;
    while let Some(random) = case.board.fair_moves().choose(&mut chance) {
        if case.board.to_move() != side {
            case.board.play(random);
            continue;
        }
        case.seed += 1;
        engine.set_overage(Some(reserve));
        let stopwatch = Stopwatch::start();
        let is_late = || stopwatch.elapsed() > TIME + reserve;
        let seed = Seeds::new(Some(case.seed)).draw();
        let chosen = engine.choose(&case.board, seed, case.budget, &is_late);
        if is_late() {
            return Err(case.blame(engine.blamed_for(Fault::ReserveSpent(RESERVE))));
        }
        reserve = reserve.saturating_sub(stopwatch.elapsed().saturating_sub(TIME));
        let cell = chosen.map_err(|error| case.blame(error))?;
        case.board.play(cell);
    }
    Ok(case.seed)
}
