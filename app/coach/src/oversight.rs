//! The mistakes that a person could have seen. They need no plugin, and count in lost positions too.

use ai_api::{Board, Cell, Outcome};
use inarow_tactics::{Result, Tactics};
use serde::Serialize;
use tr::tr;

use super::threats::{OpenThree, winning_cells};
use super::{Combination, Goal, Motif};

/// A forced win of up to so many moves counts as one that can be seen.
pub(super) const SIGHT: u32 = 3;
/// Allowing a forced win is an oversight if another move held out longer by more than this.
const SMALL_DELAY: u32 = 2;
/// The search's limit for one move. Only odd custom boards need more, and there the move is left unflagged.
pub(super) const NODES: u64 = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum OversightKind {
    MissedWin,
    MissedBlock,
    OpenedWin,
    IgnoredThree,
    AllowedFork,
    MissedFork,
}

impl OversightKind {
    pub fn title(self) -> String {
        match self {
            OversightKind::MissedWin => tr!("Missed Win"),
            OversightKind::MissedBlock => tr!("Missed Block"),
            OversightKind::OpenedWin => tr!("Opened a Win"),
            OversightKind::IgnoredThree => tr!("Ignored Three"),
            OversightKind::AllowedFork => tr!("Allowed a Trap"),
            OversightKind::MissedFork => tr!("Missed Chance"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Oversight {
    pub kind: OversightKind,
    /// What the move should have done.
    pub goal: Goal,
    /// A move that does it.
    pub remedy: Cell,
    /// The win that was missed, from the position before the move; or that was allowed, from the one after.
    pub line: Vec<Cell>,
    pub combination: Option<Combination>,
}

impl Oversight {
    /// The oversight of each move of `game` but the first `imposed`, with the number of moves before it.
    /// The last comes first, since it matters most.
    pub fn in_game(
        game: &Board,
        imposed: usize,
    ) -> impl Iterator<Item = (usize, Option<Oversight>)> + use<> {
        let mut board = game.clone();
        let mut tactics = Tactics::new(game.rules(), 0);
        std::iter::from_fn(move || {
            if board.moves().len() <= imposed {
                return None;
            }
            let cell = board.undo()?;
            tactics.allow(NODES);
            Some((board.moves().len(), find(&mut tactics, &board, cell).ok().flatten()))
        })
    }

    pub fn motif(&self) -> Option<Motif> {
        match self.kind {
            OversightKind::MissedWin | OversightKind::OpenedWin => Some(Motif::Line),
            OversightKind::MissedBlock => Some(Motif::Block),
            OversightKind::IgnoredThree => Some(Motif::OpenThree),
            _ => self.combination.as_ref().map(|combination| combination.motif),
        }
    }
}

fn find(tactics: &mut Tactics, board: &Board, cell: Cell) -> Result<Option<Oversight>> {
    let side = board.to_move();
    let after = board.after(cell);
    let simple = |kind, goal, remedy, line| {
        Ok(Some(Oversight { kind, goal, remedy, line, combination: None }))
    };
    if after.outcome() == Some(Outcome::Win(side)) {
        return Ok(None);
    }
    let own = tactics.shortest_win(board, SIGHT)?;
    if own == Some(1) {
        let win = winning_cells(board, side)[0];
        return simple(OversightKind::MissedWin, Goal::Win(1), win, vec![win]);
    }
    let allowed = tactics.shortest_win(&after, SIGHT)?;
    if allowed == Some(1) {
        let line = vec![winning_cells(&after, !side)[0]];
        match winning_cells(board, !side)[..] {
            [threat] if threat != cell && !board.is_forbidden(threat) => {
                return simple(OversightKind::MissedBlock, Goal::Hold(1), threat, vec![threat]);
            }
            [] if board.rules().gravity() => {
                if let Some(safe) = longest_holding(tactics, board)? {
                    return simple(OversightKind::OpenedWin, Goal::Hold(1), safe, line);
                }
            }
            _ => {}
        }
    }
    if allowed == Some(2)
        && let Some(oversight) = ignored_three(tactics, board, &after)?
    {
        return Ok(Some(oversight));
    }
    if let Some(length @ 2..) = allowed
        && let Some(remedy) = tactics.holding_move(board, length + SMALL_DELAY)?
    {
        let line = tactics.winning_line(&after, length)?;
        let combination = Combination::of(&after, &line);
        let kind = OversightKind::AllowedFork;
        let goal = Goal::Hold(length + SMALL_DELAY);
        return Ok(Some(Oversight { kind, goal, remedy, line, combination }));
    }
    if let Some(length) = own
        && !tactics.loses_within(&after, length)?
    {
        let line = tactics.winning_line(board, length)?;
        let combination = Combination::of(board, &line);
        let kind = OversightKind::MissedFork;
        let remedy = line[0];
        return Ok(Some(Oversight { kind, goal: Goal::Win(length), remedy, line, combination }));
    }
    Ok(None)
}

fn longest_holding(tactics: &mut Tactics, board: &Board) -> Result<Option<Cell>> {
    for length in (1..=SIGHT).rev() {
        if let Some(cell) = tactics.holding_move(board, length)? {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}

fn ignored_three(tactics: &mut Tactics, board: &Board, after: &Board) -> Result<Option<Oversight>> {
    let side = board.to_move();
    let Some(three) = OpenThree::all(after).next() else { return Ok(None) };
    if !winning_cells(after, side).is_empty() || OpenThree::facing(board).is_empty() {
        return Ok(None);
    }
    let mut stoppers = Vec::new();
    for cell in tactics.moves(board) {
        let next = board.after(cell);
        if tactics.shortest_win(&next, 1)?.is_none() && OpenThree::all(&next).next().is_none() {
            stoppers.push((tactics.shortest_win(&next, SIGHT)?.unwrap_or(u32::MAX), cell));
        }
    }
    let longest = stoppers.into_iter().rev().max_by_key(|&(held, _)| held);
    let Some((_, remedy)) = longest else { return Ok(None) };
    let ends = winning_cells(&after.after(three.extension), !side);
    let line = [three.extension].into_iter().chain(ends.into_iter().take(2)).collect();
    let kind = OversightKind::IgnoredThree;
    Ok(Some(Oversight { kind, goal: Goal::Hold(2), remedy, line, combination: None }))
}
