//! Conversions between the ABI's types and Rust's, for analysis and solving.

use std::ffi::c_void;
use std::time::Duration;

use super::*;
use crate::{Evaluation, MoveValue, Solution, SolveOptions, Value};

impl From<Value> for InarowValue {
    fn from(value: Value) -> InarowValue {
        let (kind, plies, chance) = match value {
            Value::Win(plies) => (INAROW_VALUE_WIN, plies, 1.0),
            Value::Loss(plies) => (INAROW_VALUE_LOSS, plies, 0.0),
            Value::Draw => (INAROW_VALUE_DRAW, 0, 0.5),
            Value::Estimate(chance) => (INAROW_VALUE_ESTIMATE, 0, chance),
            Value::Unknown => (INAROW_VALUE_UNKNOWN, 0, 0.5),
        };
        InarowValue { kind, plies, chance }
    }
}

impl From<InarowValue> for Value {
    fn from(InarowValue { kind, plies, chance }: InarowValue) -> Value {
        match kind {
            INAROW_VALUE_WIN => Value::Win(plies),
            INAROW_VALUE_LOSS => Value::Loss(plies),
            INAROW_VALUE_DRAW => Value::Draw,
            INAROW_VALUE_ESTIMATE if !chance.is_nan() => Value::Estimate(chance.clamp(0.0, 1.0)),
            _ => Value::Unknown,
        }
    }
}

impl InarowEvaluation {
    /// # Safety
    ///
    /// Its pointers are valid.
    unsafe fn to_evaluation(self) -> Evaluation {
        // SAFETY: the caller's promise.
        let moves = unsafe { borrowed_slice(self.moves, self.move_count) };
        // SAFETY: the caller's promise.
        let line = unsafe { borrowed_slice(self.line, self.line_length) };
        let valued = |raw: &InarowMoveValue| MoveValue {
            cell: raw.cell.into(),
            value: raw.value.into(),
            score: (raw.has_score != 0).then_some(raw.score),
        };
        Evaluation {
            value: self.value.into(),
            moves: moves.iter().map(valued).collect(),
            line: line.iter().map(|&cell| cell.into()).collect(),
            depth: self.depth,
            nodes: self.nodes,
        }
    }
}

impl InarowEvaluationSink {
    /// Runs `call` with a sink that hands each evaluation to `receive`, which must not panic.
    pub fn lend<T, F: FnMut(Evaluation)>(mut receive: F, call: impl FnOnce(&Self) -> T) -> T {
        unsafe extern "C" fn push<F: FnMut(Evaluation)>(
            context: *mut c_void,
            raw: *const InarowEvaluation,
        ) {
            // SAFETY: `context` is `receive`, borrowed while the sink may be used; `raw` is lent.
            unsafe { (*context.cast::<F>())((*raw).to_evaluation()) }
        }
        call(&InarowEvaluationSink {
            context: std::ptr::from_mut(&mut receive).cast(),
            push: push::<F>,
        })
    }

    /// Pushes one evaluation.
    ///
    /// # Safety
    ///
    /// The call that this sink was given to is in progress on this thread.
    pub unsafe fn send(&self, evaluation: &Evaluation) {
        let valued = |&MoveValue { cell, value, score }: &MoveValue| InarowMoveValue {
            value: value.into(),
            score: score.unwrap_or_default(),
            has_score: score.is_some().into(),
            cell: cell.into(),
        };
        let moves: Vec<_> = evaluation.moves.iter().map(valued).collect();
        let line: Vec<InarowCell> = evaluation.line.iter().map(|&cell| cell.into()).collect();
        let raw = InarowEvaluation {
            moves: moves.as_ptr(),
            move_count: moves.len(),
            line: line.as_ptr(),
            line_length: line.len(),
            nodes: evaluation.nodes,
            value: evaluation.value.into(),
            depth: evaluation.depth,
        };
        // SAFETY: the caller's promise; all that `raw` points to outlives the call.
        unsafe { (self.push)(self.context, &raw) }
    }
}

impl SolveOptions {
    /// From `INAROW_SOLVE_*` bits.
    pub fn from_bits(bits: u32) -> SolveOptions {
        SolveOptions {
            no_book: bits & INAROW_SOLVE_NO_BOOK != 0,
            cold: bits & INAROW_SOLVE_COLD != 0,
        }
    }

    /// As `INAROW_SOLVE_*` bits.
    pub fn bits(self) -> u32 {
        u32::from(self.no_book) * INAROW_SOLVE_NO_BOOK + u32::from(self.cold) * INAROW_SOLVE_COLD
    }
}

impl From<Solution> for InarowSolution {
    fn from(Solution { at_least, at_most, nodes, time }: Solution) -> InarowSolution {
        InarowSolution { at_least, at_most, nodes, nanoseconds: time.as_nanos() as u64 }
    }
}

impl From<InarowSolution> for Solution {
    fn from(InarowSolution { at_least, at_most, nodes, nanoseconds }: InarowSolution) -> Solution {
        Solution { at_least, at_most, nodes, time: Duration::from_nanos(nanoseconds) }
    }
}
