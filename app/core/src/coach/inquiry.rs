use std::cell::Cell;

use ai_api::{Board, Budget, Evaluation};

use crate::host::{Engine, Fault, PluginError};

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
    let (mut sufficient, has_enough) = (None, Cell::new(false));
    let should_stop = || has_enough.get() || cancelled();
    let last = engine.analyze(board, seed, budget, &should_stop, |evaluation| {
        // Only the first: which later ones arrive depends on timing.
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
