//! Why a move was a mistake.

use std::fmt;

use ai_api::{Board, Cell, Diagram, Foul, Mark, Value};
use tr::tr;

use super::Naming;
use super::advice::{Marks, threat_marks};
use super::threats::{Fork, fork_at, forks, winning_cells};
use super::value::{self, moves_to_end};

/// A punishing line is given this far. More would not be read.
pub(super) const LINE_PLIES: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Blame {
    pub cell: Cell,
    pub cause: Cause,
    /// For the position after the move.
    pub diagram: Diagram,
    /// How the other side takes advantage, from its reply on.
    pub line: Vec<Cell>,
    pub naming: Naming,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Foul(Foul),
    /// This cell would have won at once.
    MissedWin(Cell),
    /// The other side was about to win here, and still is.
    LeftOpen(Cell),
    /// Under gravity, the move made the other side's winning cell playable.
    Supported(Cell),
    AllowedFork(Fork),
    /// The other side now wins within so many of its moves.
    AllowedWin(u32),
    /// A proven win became a proven draw.
    WinToDraw,
    /// A win was proven before the move, and none is after it.
    PassedOverWin,
    /// The estimate of its chances fell, in percent.
    LostGround {
        from: u32,
        to: u32,
    },
}

impl Blame {
    /// `cell` took `board` from `before` to `after`, and the analysis expects `line` to follow.
    pub fn of(board: &Board, cell: Cell, (before, after): (Value, Value), line: &[Cell]) -> Blame {
        let (next, line) = (board.after(cell), &line[..line.len().min(LINE_PLIES)]);
        let (cause, marks, line) = at_a_glance(board, &next, line)
            .unwrap_or_else(|| (by_value(before, after), Vec::new(), line.to_vec()));
        let (diagram, naming) =
            (Diagram::on_board(board.rules(), marks), Naming::of(board.rules()));
        Blame { cell, cause, diagram, line, naming }
    }
}

fn at_a_glance(board: &Board, next: &Board, line: &[Cell]) -> Option<(Cause, Marks, Vec<Cell>)> {
    let side = board.to_move();
    if let Some(foul) = next.foul() {
        return Some((Cause::Foul(foul), Vec::new(), Vec::new()));
    }
    if let Some(&missed) = winning_cells(board, side).first() {
        return Some((Cause::MissedWin(missed), threat_marks(board, &[missed], side), line.into()));
    }
    if let Some(&threat) = winning_cells(next, !side).first() {
        let cause = if board.is_legal(threat) { Cause::LeftOpen } else { Cause::Supported };
        return Some((cause(threat), threat_marks(next, &[threat], !side), vec![threat]));
    }
    let expected = line.first().and_then(|&reply| fork_at(next, reply));
    let fork = expected.or_else(|| forks(next).next())?;
    let mut marks = threat_marks(&next.after(fork.cell), &fork.threats, !side);
    marks.retain(|&(marked, mark)| mark == Mark::Winner && marked != fork.cell);
    let line = vec![fork.cell, fork.threats[0], fork.threats[1]];
    Some((Cause::AllowedFork(fork), marks, line))
}

fn by_value(before: Value, after: Value) -> Cause {
    let percent = |value| value::percent(value::chance(value).unwrap_or(0.5));
    match (before, after) {
        (_, Value::Loss(plies)) => Cause::AllowedWin(moves_to_end(plies)),
        (Value::Win(_), Value::Draw) => Cause::WinToDraw,
        (Value::Win(_), _) => Cause::PassedOverWin,
        _ => Cause::LostGround { from: percent(before), to: percent(after) },
    }
}

/// Why Black may not play `cell`.
pub fn foul_sentence(cell: Cell, foul: Foul) -> String {
    match foul {
        Foul::Overline => {
            tr!("{cell} is forbidden to Black: it makes more than five in a row.", cell)
        }
        Foul::DoubleFour => tr!("{cell} is forbidden to Black: it makes two fours at once.", cell),
        Foul::DoubleThree => {
            tr!("{cell} is forbidden to Black: it makes two open threes at once.", cell)
        }
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (naming, cell) = (self.naming, self.naming.subject(self.cell));
        f.write_str(&match self.cause {
            Cause::Foul(foul) => foul_sentence(self.cell, foul),
            Cause::MissedWin(win) => {
                tr!("{cell} misses the win {place}.", cell, place = naming.place(win))
            }
            Cause::LeftOpen(threat) => {
                tr!(
                    "{cell} leaves the opponent’s threat open, and {threat} completes the line.",
                    cell,
                    threat = naming.playing(threat)
                )
            }
            Cause::Supported(_) => {
                tr!("{cell} lets the opponent complete a line right above this piece.", cell)
            }
            Cause::AllowedFork(Fork { cell: fork, ref threats }) => tr!(
                "{cell} lets the opponent play {fork}, with two threats at once, {places}.",
                cell,
                fork = naming.playing(fork),
                places = naming.places([threats[0], threats[1]])
            ),
            Cause::AllowedWin(moves) => tr!(
                "{cell} lets the opponent win by force in {n} move."
                    | "{cell} lets the opponent win by force in {n} moves." % moves,
                cell
            ),
            Cause::WinToDraw => {
                tr!("{cell} gives up a forced win: the opponent can now hold a draw.", cell)
            }
            Cause::PassedOverWin => {
                tr!("{cell} passes over a forced win, and none was found after it.", cell)
            }
            Cause::LostGround { from, to } => {
                tr!("{cell} lowers the estimated chances from {from}% to {to}%.", cell, from, to)
            }
        })
    }
}
