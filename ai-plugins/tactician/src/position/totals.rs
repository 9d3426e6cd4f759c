//! Counts of the threats on all the cells, which a move changes without a branch and a take-back
//! copies.

use std::array::from_fn;

use crate::threat::Threat;

type Counts = [i16; Threat::ALL.len()];

/// For each threat, a count of one of it and none of the others. Rows are added all at once.
static ONE_OF: [Counts; Threat::ALL.len()] = {
    let mut rows = [[0; Threat::ALL.len()]; Threat::ALL.len()];
    let mut threat = 0;
    while threat < rows.len() {
        rows[threat][threat] = 1;
        threat += 1;
    }
    rows
};

/// For each side, the cells where it can make each threat but the quiet one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals(pub [Counts; 2]);

impl Totals {
    /// Accounts for a change in one cell's threats.
    #[inline(always)]
    pub fn exchange(&mut self, before: [Threat; 2], after: [Threat; 2]) {
        for side in 0..2 {
            let old = &ONE_OF[before[side] as usize];
            let new = &ONE_OF[after[side] as usize];
            self.0[side] = from_fn(|at| self.0[side][at] + new[at] - old[at]);
        }
    }
}
