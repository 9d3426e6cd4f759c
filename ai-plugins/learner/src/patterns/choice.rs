//! Choosing a move: what the knowledge says of each, and nothing more.

use std::cmp::Reverse;

use ai_api::{Board, Cell};

use super::Patterns;
use super::experience::SMALL_BOARD_CELLS;
use super::index::{Fit, Threats};
use super::memory::Fingerprint;

/// What the knowledge says of a move, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    /// Exact memory says that the move loses.
    Banned,
    /// The move leaves the opponent a known win in so many moves.
    Loses(u8),
    Unknown,
    /// The move starts a known win in so many moves, which comes before any of the opponent's.
    Wins(Reverse<u8>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    prospect: Prospect,
    liking: u64,
}

/// What a lesson was used for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Attack,
    Block,
    /// Under gravity: not to open a cell for the opponent.
    Avoid,
}

struct Survey<'a> {
    attacks: Vec<Fit<'a>>,
    threats: Threats<'a>,
    ranks: Vec<(Cell, Rank)>,
}

impl<'a> Survey<'a> {
    fn new(knowledge: &'a Patterns, board: &'a Board) -> Self {
        let attacks = knowledge.index.fits(board, board.to_move());
        let threats = Threats::new(&knowledge.index, board);
        let position = Fingerprint::of(board);
        let rank = |cell: Cell| {
            let attack = attacks.iter().find(|fit| fit.cell == cell).map(|fit| fit.moves);
            let danger = threats.after(cell).next().map(|fit| fit.moves);
            let after = position.after(cell);
            let prospect = match (attack, danger) {
                _ if knowledge.lost.contains(after) => Prospect::Banned,
                (Some(mine), theirs) if theirs.is_none_or(|theirs| mine <= theirs) => {
                    Prospect::Wins(Reverse(mine))
                }
                (_, Some(theirs)) => Prospect::Loses(theirs),
                (_, None) => Prospect::Unknown,
            };
            (cell, Rank { prospect, liking: knowledge.experience.liking(after) })
        };
        let ranks =
            board.legal_moves().filter(|&cell| !board.is_forbidden(cell)).map(rank).collect();
        Survey { attacks, threats, ranks }
    }

    fn best(&self) -> impl Iterator<Item = (Cell, Rank)> {
        let best = self.ranks.iter().map(|&(_, rank)| rank).max();
        self.ranks.iter().copied().filter(move |&(_, rank)| Some(rank) == best)
    }
}

pub fn best_moves(knowledge: &Patterns, board: &Board) -> Vec<Cell> {
    let mut cells: Vec<_> = Survey::new(knowledge, board).best().map(|(cell, _)| cell).collect();
    if board.rules().cell_count() > SMALL_BOARD_CELLS {
        let promise = |cell: &Cell| knowledge.index.promise(board, *cell);
        let most = cells.iter().map(promise).max();
        cells.retain(|cell| Some(promise(cell)) == most);
    }
    cells
}

/// The lesson that decides for `played`, if it is one of the best moves and a lesson does.
pub fn reason<'a>(
    knowledge: &'a Patterns,
    board: &'a Board,
    played: Cell,
) -> Option<(Purpose, Fit<'a>)> {
    let survey = Survey::new(knowledge, board);
    let (_, Rank { prospect, .. }) = survey.best().find(|&(cell, _)| cell == played)?;
    if let Prospect::Wins(_) = prospect {
        return Some((Purpose::Attack, *survey.attacks.iter().find(|fit| fit.cell == played)?));
    }
    if let Some(&threat) = survey.threats.standing.first()
        && threat.defences(board.rules()).any(|cell| cell == played)
    {
        return Some((Purpose::Block, threat));
    }
    let worse = |rank: &Rank| rank.prospect < prospect && rank.prospect != Prospect::Banned;
    let &(avoided, _) =
        survey.ranks.iter().filter(|(_, rank)| worse(rank)).min_by_key(|(_, rank)| *rank)?;
    Some((Purpose::Avoid, survey.threats.after(avoided).next()?))
}
