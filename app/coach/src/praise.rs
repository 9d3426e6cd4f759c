//! The good moves that a person can be shown. Like oversights, they need no plugin.

use ai_api::{Board, Cell, Side};
use inarow_tactics::{Result, Tactics};
use tr::tr;

use super::oversight::SIGHT;
use super::threats::{Fork, OpenThree, passed, winning_cells};
use super::{Motif, Voice, Who};

/// With no more moves than this to choose from, a good one may be luck.
const FEW_MOVES: usize = 2;

/// What a move did well. A later kind is a greater feat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Praise {
    /// It blocked a win, and left no other.
    Blocked,
    StoppedThree,
    /// The other side could have won in two moves, and now has no short win.
    StoppedFork,
    /// Every other move loses to a short win, though none was on the board to block.
    OnlyMove,
    Forked,
    /// It began the shortest win, of so many moves, which some other move would have missed.
    FoundWin(u32),
}

impl Praise {
    /// What `cell` did well on `board`, if anything. The move must have no oversight.
    pub(super) fn of(tactics: &mut Tactics, board: &Board, cell: Cell) -> Result<Option<Praise>> {
        let side = board.to_move();
        let after = board.after(cell);
        if after.outcome().is_some() || board.fair_moves().count() <= FEW_MOVES {
            return Ok(None);
        }
        if let Some(length) = tactics.shortest_win(board, SIGHT)? {
            return attack(tactics, board, cell, length);
        }
        if !tactics.holds(board, cell, SIGHT)? {
            return Ok(None);
        }
        if !winning_cells(board, !side).is_empty() {
            return Ok(Some(Praise::Blocked));
        }
        // A threat of one's own may only put the danger off.
        if !winning_cells(&after, side).is_empty() {
            return Ok(None);
        }
        if !OpenThree::facing(board).is_empty() {
            return Ok(Some(Praise::StoppedThree));
        }
        if is_only_move(tactics, board, cell)? {
            return Ok(Some(Praise::OnlyMove));
        }
        let fork_loomed = passed(board).is_some_and(|it| Fork::all(&it).next().is_some());
        Ok(if fork_loomed && some_move_loses(tactics, board)? {
            Some(Praise::StoppedFork)
        } else {
            None
        })
    }

    /// The praise, for a move of `side`.
    pub fn sentence(self, voice: &Voice, side: Side) -> String {
        match (self, &voice.players[side]) {
            (Praise::Blocked, Who::You) => tr!("Well seen! You blocked a line just in time."),
            (Praise::Blocked, Who::Named(name)) => tr!("{name} blocked a line just in time.", name),
            (Praise::StoppedThree, Who::You) => {
                tr!("Well seen! You stopped an open three in time.")
            }
            (Praise::StoppedThree, Who::Named(name)) => {
                tr!("{name} stopped an open three in time.", name)
            }
            (Praise::StoppedFork, Who::You) => {
                tr!("Well defended! You stopped a trap before it closed.")
            }
            (Praise::StoppedFork, Who::Named(name)) => {
                tr!("{name} stopped a trap before it closed.", name)
            }
            (Praise::OnlyMove, Who::You) => tr!("Well defended! Every other move would have lost."),
            (Praise::OnlyMove, Who::Named(name)) => {
                tr!("{name} defended well: every other move would have lost.", name)
            }
            (Praise::Forked, Who::You) => tr!("Well spotted! You made two threats at once."),
            (Praise::Forked, Who::Named(name)) => tr!("{name} made two threats at once.", name),
            (Praise::FoundWin(moves), Who::You) => {
                tr!("Well played! You found a win in {n} move."
                    | "Well played! You found a win in {n} moves." % moves)
            }
            (Praise::FoundWin(moves), Who::Named(name)) => {
                tr!(
                    "{name} found a win in {n} move." | "{name} found a win in {n} moves." % moves,
                    name
                )
            }
        }
    }
}

/// The praise for `cell` where the shortest win has this `length`.
fn attack(tactics: &mut Tactics, board: &Board, cell: Cell, length: u32) -> Result<Option<Praise>> {
    if length == 1 || !tactics.wins(board, cell, length)? {
        return Ok(None);
    }
    if Fork::at(board, cell).is_some_and(|fork| fork.motif != Motif::FoulTrap) {
        return Ok(Some(Praise::Forked));
    }
    for other in board.fair_moves() {
        if !tactics.wins(board, other, length)? {
            return Ok(Some(Praise::FoundWin(length)));
        }
    }
    Ok(None)
}

fn is_only_move(tactics: &mut Tactics, board: &Board, cell: Cell) -> Result<bool> {
    for other in tactics.moves(board) {
        if other != cell && tactics.holds(board, other, SIGHT)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether some move lets the other side win in two. On a crowded board any move may spoil a fork.
fn some_move_loses(tactics: &mut Tactics, board: &Board) -> Result<bool> {
    for cell in board.fair_moves() {
        if tactics.shortest_win(&board.after(cell), 2)? == Some(2) {
            return Ok(true);
        }
    }
    Ok(false)
}
