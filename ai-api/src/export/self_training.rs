use std::ffi::c_void;
use std::time::Duration;

use super::{Exported, Extension, with_instance};
use crate::abi::*;
use crate::{Budget, Host, Progress, Result, SelfTraining, TrainingRequest};

impl<P: SelfTraining> Exported<P> {
    /// The self-training extension.
    pub const fn self_training() -> Extension {
        let table = &InarowSelfTraining { train: Some(train::<P>), save: Some(save::<P>) };
        Extension::new(INAROW_EXT_SELF_TRAINING, table)
    }
}

unsafe extern "C" fn train<P: SelfTraining>(
    instance: *mut c_void,
    request: *const InarowTrainingRequest,
    tally: *mut InarowTally,
    sink: *const InarowSink,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_instance(instance, |plugin: &mut P, host: &dyn Host| {
            let raw = *request;
            let openings = borrowed_slice(raw.openings, raw.opening_count).iter();
            let openings =
                openings.map(|opening| opening.to_board()).collect::<Result<Vec<_>>>()?;
            let time = Duration::from_millis(raw.time_ms.into());
            let request = TrainingRequest {
                rules: raw.rules.known().ok_or("unknown rules")?,
                openings: &openings,
                seed: raw.seed,
                played: raw.played,
                games: raw.games,
                budget: Budget { time, threads: raw.threads, memory: raw.memory, nodes: None },
            };
            let Progress { wins, draws, losses, sample } = plugin.train(&request, host)?;
            tally.write(InarowTally { wins, draws, losses });
            if let Some(game) = sample {
                let bytes = game.moves().iter().flat_map(|cell| [cell.column, cell.row]);
                (*sink).send(&Vec::from_iter(bytes));
            }
            Ok(())
        })
    }
}

unsafe extern "C" fn save<P: SelfTraining>(
    instance: *mut c_void,
    rules: *const InarowRules,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rules for the call.
    unsafe {
        with_instance(instance, |plugin: &mut P, host: &dyn Host| {
            plugin.save((*rules).known().ok_or("unknown rules")?, host)
        })
    }
}
