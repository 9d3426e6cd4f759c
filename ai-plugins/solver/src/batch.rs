//! Many positions at once: a thread for each, and one table for all.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use ai_api::Board;

use crate::Score;
use crate::goal::{Effort, Goal};
use crate::inquiry::Inquiry;

pub fn solve_all<E>(
    shared: &Inquiry,
    boards: &[Board],
    mut on_solved: impl FnMut(&Board, Score) -> Result<(), E>,
) -> Result<(), E> {
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, shared.effort.threads.max(1) as usize) {
            scope.spawn(move || {
                let effort = Effort { threads: 1, ..shared.effort };
                let mut inquiry = Inquiry { effort, ..*shared };
                while let Some(board) = boards.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let bounds = inquiry.narrow(board, inquiry.recall(board), Goal::EXACT);
                    if sender.send((board, bounds.at_least)).is_err() {
                        break;
                    }
                }
            });
        }
        for (board, score) in results {
            on_solved(board, score)?;
        }
        Ok(())
    })
}
