//! Conversions between the ABI's types and Rust's, for proving.

use std::time::Duration;

use super::*;
use crate::{Attack, Cell, Finding, Proof, Result, Rules};

impl Attack {
    /// From an `INAROW_ATTACK_*`.
    pub fn from_code(code: u32) -> Option<Attack> {
        [Attack::Fours, Attack::Threats].into_iter().find(|attack| attack.code() == code)
    }

    /// As an `INAROW_ATTACK_*`.
    pub fn code(self) -> u32 {
        match self {
            Attack::Fours => INAROW_ATTACK_FOURS,
            Attack::Threats => INAROW_ATTACK_THREATS,
        }
    }
}

impl InarowProof {
    /// Runs `call` with a blank proof for a game of these rules, and returns what it was filled with.
    pub fn lend<T>(rules: Rules, call: impl FnOnce(&mut InarowProof) -> T) -> (T, Proof) {
        // A pass may lie between any two stones.
        let mut line = vec![InarowCell::from(Cell::PASS); 2 * rules.cell_count() + 1];
        let mut raw = InarowProof {
            line: line.as_mut_ptr(),
            line_capacity: line.len(),
            line_length: 0,
            nodes: 0,
            nanoseconds: 0,
            finding: INAROW_FINDING_UNKNOWN,
        };
        let result = call(&mut raw);
        line.truncate(raw.line_length);
        let finding = match raw.finding {
            INAROW_FINDING_WIN => Finding::Win(line.into_iter().map(Cell::from).collect()),
            INAROW_FINDING_NO_WIN => Finding::NoWin,
            _ => Finding::Unknown,
        };
        (result, Proof { finding, nodes: raw.nodes, time: Duration::from_nanos(raw.nanoseconds) })
    }

    /// Writes `proof` here.
    ///
    /// # Errors
    ///
    /// If its line is longer than any game.
    ///
    /// # Safety
    ///
    /// `line` has room for `line_capacity` cells.
    pub unsafe fn fill(&mut self, proof: &Proof) -> Result<()> {
        let (finding, line) = match &proof.finding {
            Finding::Win(line) => (INAROW_FINDING_WIN, line.as_slice()),
            Finding::NoWin => (INAROW_FINDING_NO_WIN, [].as_slice()),
            Finding::Unknown => (INAROW_FINDING_UNKNOWN, [].as_slice()),
        };
        if line.len() > self.line_capacity {
            return Err("the line is longer than any game".into());
        }
        for (ply, &cell) in line.iter().enumerate() {
            // SAFETY: the caller's promise, and the check above.
            unsafe { self.line.add(ply).write(cell.into()) };
        }
        self.line_length = line.len();
        self.nodes = proof.nodes;
        self.nanoseconds = proof.time.as_nanos() as u64;
        self.finding = finding;
        Ok(())
    }
}
