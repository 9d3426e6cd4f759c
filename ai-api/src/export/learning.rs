use std::ffi::c_void;

use super::{Exported, Extension, level_id, with_board};
use crate::abi::*;
use crate::{Board, FinishedGame, Host, Learning, Side};

impl<P: Learning> Exported<P> {
    const LEARNING: &InarowLearning = &InarowLearning { learn: Some(learn::<P>) };

    /// The learning extension.
    pub const fn learning() -> Extension {
        Extension { id: INAROW_EXT_LEARNING, table: std::ptr::from_ref(Self::LEARNING).cast() }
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
        let side = Side::at_ply(raw.side as usize);
        for sentence in
            plugin.learn(&FinishedGame::new(board, side, level_id::<P>(raw.level)?), host)?
        {
            // SAFETY: the host lends the sink for the call.
            unsafe { (*report).send(sentence.as_bytes()) };
        }
        Ok(INAROW_OK)
    };
    // SAFETY: the host passes our instance, one call at a time, and lends the moves for the call.
    unsafe { with_board(instance, raw.position, answer) }
}
