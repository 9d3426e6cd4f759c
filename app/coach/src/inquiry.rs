//! Asking a plugin about a position until the answer is good enough.

use std::cell::Cell;
use std::thread::available_parallelism;
use std::time::Duration;

use ai_api::{Attack, Board, Budget, Evaluation, Finding, Value};
use inarow_host::{Engine, Fault, PluginError};

/// The most moves in a line that leads to a draw.
const DRAWN_PLIES: usize = 10;
const MOST_THREADS: usize = 4;

/// The budget for a search that somebody has asked for, and waits for.
pub(super) fn on_all_cores(time: Duration) -> Budget {
    let mut budget = Budget::of_time(time);
    budget.threads =
        available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS)) as u32;
    budget
}

/// Looks for a forced win on all cores. Once the work is cancelled, it asks the plugin no more.
pub(super) fn prove_within(
    engine: &mut Engine,
    board: &Board,
    attack: Attack,
    time: Duration,
    cancelled: &dyn Fn() -> bool,
) -> Result<Finding, PluginError> {
    if cancelled() {
        return Ok(Finding::Unknown);
    }
    Ok(engine.prove(board, attack, on_all_cores(time), cancelled)?.finding)
}

/// Lengthens the line of a proven `evaluation` of `board` to the end of the game, as far as
/// `analyse` goes on proving it.
pub(super) fn follow_to_end(
    mut board: Board,
    evaluation: &mut Evaluation,
    mut analyse: impl FnMut(&Board) -> Result<Option<Evaluation>, PluginError>,
) -> Result<(), PluginError> {
    let longest = if evaluation.value == Value::Draw { DRAWN_PLIES } else { usize::MAX };
    for &cell in &evaluation.line {
        board.play(cell);
    }
    while evaluation.line.len() < longest && board.outcome().is_none() {
        let Some(next) = analyse(&board)?.filter(|next| next.value.is_proven()) else { break };
        board.play(next.moves[0].cell);
        evaluation.line.push(next.moves[0].cell);
    }
    Ok(())
}

/// Analyses `board` until `is_enough` says so of an evaluation, and returns that or the last. `None` once
/// `cancelled` says so.
///
/// A plugin that is slow to stop is ended and started again, which is no reason to fail here: what
/// it had said was enough.
pub(super) fn analyse_until(
    engine: &mut Engine,
    board: &Board,
    (seed, budget): (u64, Budget),
    cancelled: &dyn Fn() -> bool,
    mut is_enough: impl FnMut(&Evaluation) -> bool,
) -> Result<Option<Evaluation>, PluginError> {
    if cancelled() {
        return Ok(None);
    }
    let mut sufficient = None;
    let has_enough = Cell::new(false);
    let should_stop = || has_enough.get() || cancelled();
    let last = engine.analyze(board, seed, budget, &should_stop, |evaluation| {
        // Keeps the first sufficient evaluation, since which later ones arrive depends on timing.
        if !has_enough.get() && is_enough(evaluation) {
            sufficient = Some(evaluation.clone());
            has_enough.set(true);
        }
    });
    match last {
        _ if cancelled() => Ok(None),
        Ok(_) | Err(PluginError { fault: Fault::Hung(_), .. }) if has_enough.get() => {
            Ok(sufficient)
        }
        last => last.map(Some),
    }
}
