//! The calls of a loaded plugin that take a request: a move, an analysis, a solution.

#![allow(unsafe_code, reason = "this is the FFI boundary")]

use ai_api::abi::*;
use ai_api::{Budget, Cell, Evaluation, Solution, SolveOptions};

use super::library::{Library, check, required};
use crate::host::Fault;
use crate::host::protocol::Question;

impl Library {
    /// The plugin's move, unchecked.
    pub fn choose(&mut self, question: &Question) -> Result<Cell, Fault> {
        let choose_move = required(self.entry.choose_move, "choose_move")?;
        // Off every board, so that a plugin that forgets to answer is found out.
        let mut chosen = InarowCell { column: u8::MAX, row: u8::MAX };
        // SAFETY: the instance is the plugin's own, and the rest outlives the call.
        self.timed(question, |request| unsafe {
            choose_move(self.instance, request, &mut chosen)
        })?;
        Ok(chosen.into())
    }

    pub(super) fn analyze(
        &mut self,
        question: &Question,
        report: impl FnMut(Evaluation),
    ) -> Result<(), Fault> {
        let analyze = required(self.analysis.and_then(|analysis| analysis.analyze), "analyze")?;
        InarowEvaluationSink::lend(report, |sink| {
            // SAFETY: the instance is the plugin's own, and the rest outlives the call.
            self.timed(question, |request| unsafe { analyze(self.instance, request, sink) })
        })
    }

    pub(super) fn solve(
        &mut self,
        question: &Question,
        options: SolveOptions,
    ) -> Result<Solution, Fault> {
        let solve = required(self.solving.and_then(|solving| solving.solve), "solve")?;
        let mut solution = InarowSolution::default();
        // SAFETY: the instance is the plugin's own, and the rest outlives the call.
        self.timed(question, |request| unsafe {
            solve(self.instance, request, options.bits(), &mut solution)
        })?;
        Ok(solution.into())
    }

    /// Makes a call with the clock of `should_stop` running.
    fn timed(
        &self,
        question: &Question,
        call: impl FnOnce(&InarowRequest) -> InarowStatus,
    ) -> Result<(), Fault> {
        let Question { ref position, level, seed, budget: Budget { time, memory, threads, .. } } =
            *question;
        let time_ms = time.as_millis().try_into().unwrap_or(u32::MAX);
        self.services.allow(Some(time));
        let status = InarowPosition::lend(position.rules, &position.moves, |position| {
            call(&InarowRequest { position, seed, memory, time_ms, threads, level })
        });
        self.services.allow(None);
        check(self.services, status)
    }
}
