//! Conversions between the ABI's types and Rust's, for a search that is watched.

use std::ffi::c_void;

use super::*;
use crate::{Cell, SearchStep, Worth};

impl Worth {
    /// From an `INAROW_WORTH_*` and its value. What is not a number is unknown.
    pub fn from_code(kind: u32, value: f64) -> Worth {
        match kind {
            INAROW_WORTH_CUT_OFF => Worth::CutOff,
            _ if value.is_nan() => Worth::Unknown,
            INAROW_WORTH_VALUE => Worth::Value(value),
            INAROW_WORTH_AT_LEAST => Worth::AtLeast(value),
            INAROW_WORTH_AT_MOST => Worth::AtMost(value),
            _ => Worth::Unknown,
        }
    }

    fn code(self) -> (u32, f64) {
        match self {
            Worth::Unknown => (INAROW_WORTH_UNKNOWN, 0.0),
            Worth::Value(value) => (INAROW_WORTH_VALUE, value),
            Worth::AtLeast(value) => (INAROW_WORTH_AT_LEAST, value),
            Worth::AtMost(value) => (INAROW_WORTH_AT_MOST, value),
            Worth::CutOff => (INAROW_WORTH_CUT_OFF, 0.0),
        }
    }
}

impl InarowSearchSink {
    /// Runs `call` with a sink that hands each step to `receive`, which must not panic.
    pub fn lend<T, F: FnMut(SearchStep)>(mut receive: F, call: impl FnOnce(&Self) -> T) -> T {
        unsafe extern "C" fn push<F: FnMut(SearchStep)>(
            context: *mut c_void,
            raw: *const InarowSearchStep,
        ) {
            // SAFETY: `context` is `receive`, borrowed while the sink may be used; `raw` is lent.
            let (receive, raw) = unsafe { (&mut *context.cast::<F>(), &*raw) };
            // SAFETY: the line is lent with the step.
            let line = unsafe { borrowed_slice(raw.line, raw.line_length) };
            let line: Vec<Cell> = line.iter().map(|&cell| cell.into()).collect();
            let worth = Worth::from_code(raw.kind, raw.value);
            receive(SearchStep { line: &line, worth, visits: raw.visits });
        }
        let context = std::ptr::from_mut(&mut receive).cast();
        call(&InarowSearchSink { context, push: push::<F> })
    }

    /// Pushes one step.
    ///
    /// # Safety
    ///
    /// The call that this sink was given to is in progress on this thread.
    pub unsafe fn send(&self, step: SearchStep) {
        let line: Vec<InarowCell> = step.line.iter().map(|&cell| cell.into()).collect();
        let (kind, value) = step.worth.code();
        let raw = InarowSearchStep {
            line: line.as_ptr(),
            line_length: line.len(),
            visits: step.visits,
            value,
            kind,
        };
        // SAFETY: the caller's promise, and `raw` and its line outlive the call.
        unsafe { (self.push)(self.context, &raw) }
    }
}
