//! Tells Show Search where the search is, and what it has found there.

use ai_api::{Cell, SearchStep, Worth};

use crate::search::DECIDED;

/// The way from the root to the position that is being searched.
pub struct Trail<'a> {
    watcher: Option<&'a mut dyn FnMut(SearchStep)>,
    line: Vec<Cell>,
    /// How many positions have been entered in this pass.
    entered: u64,
    /// For each position on the way, how many had been entered before it.
    entered_before: Vec<u64>,
}

impl<'a> Trail<'a> {
    pub fn unwatched() -> Self {
        Trail { watcher: None, line: Vec::new(), entered: 0, entered_before: Vec::new() }
    }

    pub fn watched_by(watcher: &'a mut dyn FnMut(SearchStep)) -> Self {
        Trail { watcher: Some(watcher), ..Trail::unwatched() }
    }

    pub fn begin_pass(&mut self) {
        self.line.clear();
        self.entered = 1;
        self.entered_before = vec![0];
        self.report(Worth::Unknown);
    }

    pub fn enter(&mut self, cell: Cell) {
        if self.watcher.is_some() {
            self.line.push(cell);
            self.entered_before.push(self.entered);
            self.entered += 1;
        }
    }

    pub fn leave(&mut self) {
        self.line.pop();
        self.entered_before.pop();
    }

    pub fn cut_off(&mut self, cell: Cell) {
        if let Some(watcher) = &mut self.watcher {
            self.line.push(cell);
            watcher(SearchStep { line: &self.line, worth: Worth::CutOff, visits: 0 });
            self.line.pop();
        }
    }

    /// Reports the worth of the present position to the side that moves there. The watcher is given
    /// it for the side that moves at the root.
    pub fn report(&mut self, worth: Worth) {
        let Some(watcher) = &mut self.watcher else { return };
        let is_opponents_turn = self.line.len() % 2 == 1;
        let worth = match worth {
            Worth::Value(value) if is_opponents_turn => Worth::Value(-value),
            Worth::AtLeast(value) if is_opponents_turn => Worth::AtMost(-value),
            Worth::AtMost(value) if is_opponents_turn => Worth::AtLeast(-value),
            _ => worth,
        };
        let visits = self.entered - self.entered_before.last().unwrap_or(&0);
        watcher(SearchStep { line: &self.line, worth, visits });
    }
}

/// A score as the watcher takes it, where a decided game is infinite.
pub fn shown(score: i32) -> f64 {
    if score.abs() > DECIDED { f64::from(score) * f64::INFINITY } else { f64::from(score) }
}
