//! What a move achieves.

mod sentence;

use std::collections::HashSet;

use ai_api::{Board, Cell, Diagram, Evaluation, Mark, Side, Value};
use inarow_game::boards::is_five_in_a_row;
use inarow_tactics::Tactics;
pub(crate) use sentence::can_win_after;

use super::oversight::{NODES, SIGHT};
use super::threats::{Fork, Marks, OpenThree, passed, threat_marks, winning_cells};
use super::value::{self, moves_to_end};
use super::{Combination, Goal, LongWin, Motif, Oversight, outlook};

/// The most moves of a line that are shown on the board.
pub const MOST_PLIES_SHOWN: usize = 9;

/// Which of an engine's findings may be given as reasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only wins that are short enough to be shown on the board.
    Near,
    /// Any proof, and estimates too.
    Far,
}

impl Reach {
    /// `value` if it may be spoken of, and otherwise an unknown one.
    pub(crate) fn limit(self, value: Value) -> Value {
        match value {
            Value::Win(plies) | Value::Loss(plies)
                if moves_to_end(plies) <= moves_to_end(MOST_PLIES_SHOWN as u32) =>
            {
                value
            }
            _ if self == Reach::Far => value,
            _ => Value::Unknown,
        }
    }
}

/// A move, the most telling thing that is known of it, and the cells that this concerns.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub cell: Cell,
    /// The side that makes the move.
    pub side: Side,
    pub reason: Reason,
    /// How the forced win of either side works.
    pub combination: Option<Combination>,
    pub motif: Option<Motif>,
    pub diagram: Diagram,
    /// A short forced win or a win by fours, from this move to its end; otherwise empty.
    pub line: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    WinsNow,
    BlocksWin,
    /// It leaves two threats, or one that cannot be blocked.
    Forks,
    /// It wins within so many of its maker's moves, this one included.
    WinsByForce(u32),
    LongWin(LongWin),
    /// Every other move is proven to lose, and this one is not.
    OnlyMove,
    /// Every move loses. After this one the winner needs at most so many.
    Lost(u32),
    /// The move loses, and the winner needs at most so many. Another move may hold.
    Loses(u32),
    Threatens(Cell),
    MakesThree,
    StopsThree,
    /// The other side was about to fork by playing here, and now has no fork.
    StopsFork(Cell),
    /// It does not allow the short win that other moves do.
    Avoids,
    /// With gravity, it makes a threat on this cell, where no piece can land yet.
    Waits(Cell),
    /// It takes the middle, and no other move is part of more lines.
    Middle,
    /// It makes so many pieces in a line that can still be completed.
    Builds(usize),
    /// It spoils a line in which the other side had so many pieces.
    Spoils(usize),
    Draws,
    Estimate {
        percent: u32,
        is_best: bool,
    },
    /// The engine likes it best, and nothing more is known.
    LooksBest,
    Unknown,
}

type Reading = (Reason, Option<Motif>, Marks);

impl Advice {
    /// The move to play on `board`, which is not over. A short win, or a block that the board
    /// shows, comes before whatever the analysis likes.
    pub fn best(board: &Board, evaluation: &Evaluation, reach: Reach) -> Option<Advice> {
        let mut tactics = Tactics::new(board.rules(), NODES);
        let short = tactics.winning_line(board, SIGHT).unwrap_or_default();
        if let Some(&cell) = short.first() {
            let value = Value::Win(short.len() as u32);
            return Some(Advice::along(board, cell, value, evaluation, &short[1..], reach));
        }
        let liked = evaluation.moves.first()?;
        let mut blocks = winning_cells(board, !board.to_move());
        blocks.retain(|&cell| !board.is_forbidden(cell));
        let is_safe = tactics.holds(board, liked.cell, 1) == Ok(true);
        if let Some(&block) = blocks.first()
            && !is_safe
            && !blocks.contains(&liked.cell)
        {
            return Some(Advice::on(board, block, Value::Unknown, evaluation, reach));
        }
        Some(Advice::on(board, liked.cell, liked.value, evaluation, reach))
    }

    /// What the legal move `cell`, which is worth `value`, achieves on `board`.
    pub fn on(
        board: &Board,
        cell: Cell,
        value: Value,
        evaluation: &Evaluation,
        reach: Reach,
    ) -> Advice {
        let sequel = evaluation.line.strip_prefix(&[cell]).unwrap_or_default();
        Advice::along(board, cell, value, evaluation, sequel, reach)
    }

    /// What `cell` achieves, given `sequel`, the best play after it.
    pub(super) fn along(
        board: &Board,
        cell: Cell,
        value: Value,
        evaluation: &Evaluation,
        sequel: &[Cell],
        reach: Reach,
    ) -> Advice {
        let line = [&[cell], sequel].concat();
        let long_win = LongWin::of(board, &line, value);
        let value = reach.limit(value);
        let fork = Fork::at(board, cell);
        let plain = |reason| (reason, None, Vec::new());
        let is_won = matches!(value, Value::Win(_));
        let (reason, motif, mut marks) = at_a_glance(board, cell)
            .or_else(|| fork.is_some().then(|| plain(Reason::Forks)))
            .or_else(|| long_win.map(Reason::LongWin).map(plain))
            .or_else(|| if is_won { None } else { stops_three(board, cell) })
            .or_else(|| by_proof(board, cell, value, evaluation, reach).map(plain))
            .or_else(|| by_threats(board, cell))
            .or_else(|| by_value(cell, value, evaluation).map(plain))
            .or_else(|| outlook::of_move(board, cell).map(|(reason, marks)| (reason, None, marks)))
            .unwrap_or_else(|| {
                plain(if is_liked_best(cell, evaluation) {
                    Reason::LooksBest
                } else {
                    Reason::Unknown
                })
            });
        let combination = match reason {
            Reason::Forks => fork.map(|fork| Combination::of_fork(board, fork)),
            Reason::WinsByForce(_) => Combination::of(board, &line),
            Reason::Lost(_) | Reason::Loses(_) => Combination::of(&board.after(cell), sequel),
            _ => None,
        };
        marks.extend(combination.iter().flat_map(|combination| combination.marks.clone()));
        let mut seen = HashSet::from([cell]);
        marks.retain(|&(marked, _)| seen.insert(marked));
        marks.extend(board.rules().contains(cell).then_some((cell, Mark::Move)));
        let shows_line = match reason {
            Reason::WinsByForce(_) => {
                line.len() <= MOST_PLIES_SHOWN && value == Value::Win(line.len() as u32)
            }
            Reason::LongWin(win) => win.is_by_fours,
            _ => false,
        };
        Advice {
            cell,
            side: board.to_move(),
            reason,
            motif: motif.or(combination.as_ref().map(|combination| combination.motif)),
            combination,
            diagram: Diagram::on_board(board.rules(), marks),
            line: if shows_line { line } else { Vec::new() },
        }
    }

    /// What the remedy for an oversight on `board` achieves.
    pub(super) fn instead_of(board: &Board, oversight: &Oversight) -> Advice {
        match oversight.goal {
            Goal::Win(_) => Advice::of_solution(board, &oversight.line, oversight.goal),
            Goal::Hold(_) => Advice::of_solution(board, &[oversight.remedy], oversight.goal),
        }
    }

    /// What the first move of `solution`, which meets `goal`, achieves on `board`.
    pub fn of_solution(board: &Board, solution: &[Cell], goal: Goal) -> Advice {
        let cell = solution[0];
        let unknown = &Evaluation::default();
        if let Goal::Win(_) = goal {
            let value = Value::Win(solution.len() as u32);
            return Advice::along(board, cell, value, unknown, &solution[1..], Reach::Far);
        }
        let advice = Advice::on(board, cell, Value::Unknown, unknown, Reach::Near);
        match advice.reason {
            Reason::BlocksWin | Reason::Forks | Reason::StopsThree | Reason::StopsFork(_) => advice,
            _ => Advice { reason: Reason::Avoids, ..advice },
        }
    }

    /// What `cell` does on `board`, as far as can be told with no plugin.
    pub fn unaided(board: &Board, cell: Cell, longest_win: u32) -> Advice {
        let sequel = forced_sequel(board, cell, longest_win).unwrap_or_default();
        let value =
            if sequel.is_empty() { Value::Unknown } else { Value::Win(sequel.len() as u32 + 1) };
        Advice::along(board, cell, value, &Evaluation::default(), &sequel, Reach::Far)
    }
}

/// The rest of the shortest forced win that begins with `cell`.
fn forced_sequel(board: &Board, cell: Cell, longest_win: u32) -> Option<Vec<Cell>> {
    let mut tactics = Tactics::new(board.rules(), NODES);
    let length = (2..=longest_win).find(|&length| tactics.wins(board, cell, length) == Ok(true))?;
    let after = board.after(cell);
    let reply = tactics.longest_defence(&after, length - 1).ok()??;
    let rest = tactics.winning_line(&after.after(reply), length - 1).ok()?;
    Some([vec![reply], rest].concat())
}

fn at_a_glance(board: &Board, cell: Cell) -> Option<Reading> {
    let side = board.to_move();
    let (winner, reason, motif) = match cell {
        Cell::PASS => return None,
        _ if board.would_win(cell, side) => (side, Reason::WinsNow, Motif::Line),
        _ if board.would_win(cell, !side) => (!side, Reason::BlocksWin, Motif::Block),
        _ => return None,
    };
    Some((reason, Some(motif), threat_marks(board, &[cell], winner)))
}

fn stops_three(board: &Board, cell: Cell) -> Option<Reading> {
    let threes = OpenThree::facing(board);
    let after = board.after(cell);
    let is_stopped = !threes.is_empty()
        && after.outcome().is_none()
        && OpenThree::all(&after).next().is_none()
        && winning_cells(&after, after.to_move()).is_empty();
    let marks = threes.iter().flat_map(OpenThree::marks).collect();
    is_stopped.then_some((Reason::StopsThree, Some(Motif::OpenThree), marks))
}

fn by_proof(
    board: &Board,
    cell: Cell,
    value: Value,
    evaluation: &Evaluation,
    reach: Reach,
) -> Option<Reason> {
    let loses = |other: Cell| {
        let mut moves = evaluation.moves.iter();
        moves.any(|it| it.cell == other && matches!(reach.limit(it.value), Value::Loss(_)))
    };
    let mut others = board.fair_moves().filter(|&other| other != cell).peekable();
    match (value, reach.limit(evaluation.value)) {
        (Value::Win(plies), _) => Some(Reason::WinsByForce(moves_to_end(plies))),
        (Value::Loss(plies), Value::Loss(_)) => Some(Reason::Lost(moves_to_end(plies))),
        (Value::Loss(plies), _) => Some(Reason::Loses(moves_to_end(plies))),
        _ => (others.peek().is_some() && others.all(loses)).then_some(Reason::OnlyMove),
    }
}

fn by_threats(board: &Board, cell: Cell) -> Option<Reading> {
    let side = board.to_move();
    let after = board.after(cell);
    if after.outcome().is_some() || !winning_cells(&after, !side).is_empty() {
        return None;
    }
    if let [threat] = winning_cells(&after, side)[..] {
        let motif = is_five_in_a_row(board.rules()).then_some(Motif::Four);
        return Some((Reason::Threatens(threat), motif, threat_marks(&after, &[threat], side)));
    }
    if Fork::all(&after).next().is_some() {
        return None;
    }
    let looming = passed(board).and_then(|passed| {
        // On a board that is nearly full, any move at all may spoil it.
        let survives = |fork: &Fork| {
            let mut waits = board.fair_moves().map(|wait| board.after(wait));
            waits.any(|it| it.is_legal(fork.cell) && Fork::at(&it, fork.cell).is_some())
        };
        let fork = Fork::all(&passed).find(survives)?;
        Some((Reason::StopsFork(fork.cell), Some(fork.motif), fork.marks(&passed)))
    });
    looming.or_else(|| {
        let three = OpenThree::facing(&after).into_iter().find(|it| it.stones.contains(&cell))?;
        Some((Reason::MakesThree, Some(Motif::OpenThree), three.marks()))
    })
}

fn by_value(cell: Cell, value: Value, evaluation: &Evaluation) -> Option<Reason> {
    if value == Value::Draw {
        return Some(Reason::Draws);
    }
    let percent = value::percent(value::chance(value)?);
    Some(Reason::Estimate { percent, is_best: is_liked_best(cell, evaluation) })
}

fn is_liked_best(cell: Cell, evaluation: &Evaluation) -> bool {
    evaluation.moves.first().is_some_and(|best| best.cell == cell)
}
