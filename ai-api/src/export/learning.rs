use std::ffi::c_void;

use super::{Exported, Extension, level_id, with_board};
use crate::abi::*;
use crate::{Board, FinishedGame, Host, Learning, Side};

impl<P: Learning> Exported<P> {
    /// The learning extension.
    pub const fn learning() -> Extension {
        Extension::new(INAROW_EXT_LEARNING, &InarowLearning { learn: Some(learn::<P>) })
    }
}

unsafe extern "C" fn learn<P: Learning>(
    instance: *mut c_void,
    game: *const InarowFinishedGame,
    report: *const InarowSink,
) -> InarowStatus {
    // SAFETY: the host lends the game for the call.
    let raw = unsafe { &*game };
    let answer = |plugin: &mut P, board: &Board, host: &dyn Host| {
        let game =
            FinishedGame::new(board, Side::at_ply(raw.side as usize), level_id::<P>(raw.level)?);
        for sentence in plugin.learn(&game, host)? {
            // SAFETY: the host lends the sink for the call.
            unsafe { (*report).send(sentence.as_bytes()) };
        }
        Ok(())
    };
    // SAFETY: the host passes our instance, one call at a time, and lends the moves for the call.
    unsafe { with_board(instance, raw.position, answer) }
}
