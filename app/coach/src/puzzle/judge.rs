//! Any move that does the job is right, so each is searched when it is played.

use ai_api::{Board, Cell};
use inarow_tactics::{Result, Tactics};

use crate::Goal;
use crate::oversight::SIGHT;
use crate::threats::winning_cells;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved,
    /// The computer replies, and this is left to do.
    GoesOn(Cell, Goal),
    /// The move is wrong, and these moves show why.
    Wrong(Vec<Cell>),
}

impl Goal {
    /// Judges `cell`, which must be legal on `board`.
    pub fn judge(self, tactics: &mut Tactics, board: &Board, cell: Cell) -> Result<Verdict> {
        let after = board.after(cell);
        Ok(match (self, self.is_met_by(tactics, board, cell)?) {
            (Goal::Win(length), true) => match tactics.longest_defence(&after, length - 1)? {
                Some(reply) => Verdict::GoesOn(reply, Goal::Win(length - 1)),
                None => Verdict::Solved,
            },
            (Goal::Win(length), false) => {
                let turned = tactics.winning_line(&after, SIGHT)?;
                if turned.is_empty() {
                    Verdict::Wrong(defence(tactics, &after, length)?.into_iter().collect())
                } else {
                    Verdict::Wrong(turned)
                }
            }
            (Goal::Hold(length), true) => match only_delays(tactics, &after, length)? {
                // The task is set again only if some move still does it.
                Some(block) if tactics.holding_move(&after.after(block), length)?.is_some() => {
                    Verdict::GoesOn(block, self)
                }
                Some(_) => Verdict::Wrong(tactics.winning_line(&after, length + 1)?),
                None => Verdict::Solved,
            },
            (Goal::Hold(length), false) => Verdict::Wrong(tactics.winning_line(&after, length)?),
        })
    }
}

/// A reply that outlasts a win of `length`, begun a move ago. One that holds longer is more convincing.
fn defence(tactics: &mut Tactics, board: &Board, length: u32) -> Result<Option<Cell>> {
    match tactics.holding_move(board, SIGHT.max(length - 1))? {
        None => tactics.holding_move(board, (length - 1).max(1)),
        longer => Ok(longer),
    }
}

/// The block of a threat that has only put the danger off.
fn only_delays(tactics: &mut Tactics, board: &Board, length: u32) -> Result<Option<Cell>> {
    let [block] = winning_cells(board, !board.to_move())[..] else { return Ok(None) };
    let blocked = board.after(block);
    let is_in_danger = tactics.shortest_threat(&blocked, length.min(SIGHT))?.is_some();
    Ok((is_in_danger && !board.rules().gravity()).then_some(block))
}
