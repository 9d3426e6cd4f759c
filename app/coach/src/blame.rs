//! Why a move was a mistake.

use std::fmt;

use ai_api::{Board, Cell, Diagram, Foul, Mark, Value};
use tr::tr;

use super::threats::{OpenThree, threat_marks};
use super::value::{self, moves_to_end};
use super::{Combination, Goal, Motif, Naming, Oversight, OversightKind};

/// A win that takes more of the winner's moves than this is beyond most people's sight.
const DEEP: u32 = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Blame {
    pub cell: Cell,
    pub cause: Cause,
    /// How the win that was missed or allowed works.
    pub combination: Option<Combination>,
    pub motif: Option<Motif>,
    /// Marks for the position after the move.
    pub diagram: Diagram,
    /// How the other side takes advantage, from its reply on.
    pub line: Vec<Cell>,
    pub naming: Naming,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// This cell would have won at once.
    MissedWin(Cell),
    /// This cell would have won within so many moves.
    MissedFork(Cell, u32),
    /// The other side was about to win here, and still is.
    LeftOpen(Cell),
    /// Under gravity, the move made the other side's winning cell playable.
    Supported,
    /// An open three was left standing, and this move makes it an open four.
    IgnoredThree(Cell),
    Foul(Foul),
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
    /// Blames a slip: `cell` took `board` from `before` to `after`, and the analysis expects `line` to follow.
    pub fn of_values(
        board: &Board,
        cell: Cell,
        (before, after): (Value, Value),
        line: &[Cell],
    ) -> Blame {
        let next = board.after(cell);
        let cause = next.foul().map_or_else(|| by_value(before, after), Cause::Foul);
        let combination = match cause {
            Cause::AllowedWin(_) => Combination::of(&next, line),
            _ => None,
        };
        let marks = combination.iter().flat_map(|combination| combination.marks.clone());
        Blame {
            cell,
            cause,
            motif: combination.as_ref().map(|combination| combination.motif),
            diagram: Diagram::on_board(board.rules(), marks),
            combination,
            line: line.into(),
            naming: Naming::of(board.rules()),
        }
    }

    /// Blames an oversight. After a missed win, `line` is the play that the analysis expects.
    pub fn of_oversight(board: &Board, cell: Cell, oversight: &Oversight, line: &[Cell]) -> Blame {
        let side = board.to_move();
        let next = board.after(cell);
        let key = oversight.line[0];
        let length = moves_to_end(oversight.line.len() as u32);
        let combined = || oversight.combination.iter().flat_map(|it| it.marks.clone()).collect();
        let (cause, mut marks) = match oversight.kind {
            OversightKind::MissedWin => (Cause::MissedWin(key), threat_marks(board, &[key], side)),
            OversightKind::MissedBlock => {
                (Cause::LeftOpen(key), threat_marks(&next, &[key], !side))
            }
            OversightKind::OpenedWin => (Cause::Supported, threat_marks(&next, &[key], !side)),
            OversightKind::IgnoredThree => {
                let marks = OpenThree::all(&next).flat_map(|three| three.marks()).collect();
                (Cause::IgnoredThree(key), marks)
            }
            OversightKind::AllowedFork => (Cause::AllowedWin(length), combined()),
            OversightKind::MissedFork => (Cause::MissedFork(key, length), combined()),
        };
        marks.retain(|&(marked, mark)| mark == Mark::Winner || next.get(marked).is_none());
        Blame {
            cell,
            cause,
            combination: oversight.combination.clone(),
            motif: oversight.motif(),
            diagram: Diagram::on_board(board.rules(), marks),
            line: if matches!(oversight.goal, Goal::Win(_)) { line } else { &oversight.line }
                .into(),
            naming: Naming::of(board.rules()),
        }
    }
}

/// Whether a move that took its maker from `before` to `after` shows its flaw only much later.
pub(super) fn is_deep(before: Value, after: Value) -> bool {
    match (before, after) {
        (_, Value::Loss(plies)) | (Value::Win(plies), _) => moves_to_end(plies) > DEEP,
        _ => false,
    }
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
        let naming = self.naming;
        let cell = naming.subject(self.cell);
        f.write_str(&match self.cause {
            Cause::MissedWin(win) => {
                tr!("{cell} misses the win {place}.", cell, place = naming.place(win))
            }
            Cause::MissedFork(win, moves) => tr!(
                "{cell} misses a forced win in {n} move, which begins with {win}."
                    | "{cell} misses a forced win in {n} moves, which begins with {win}." % moves,
                cell, win = naming.playing(win)
            ),
            Cause::LeftOpen(threat) => tr!(
                "{cell} leaves the opponent’s threat open, and {threat} completes the line.",
                cell, threat = naming.playing(threat)
            ),
            Cause::Supported => {
                tr!("{cell} lets the opponent complete a line right above this piece.", cell)
            }
            Cause::IgnoredThree(four) => tr!(
                "{cell} leaves the opponent’s open three standing. With {four} it becomes an open four, which cannot be stopped.",
                cell, four
            ),
            Cause::Foul(foul) => foul_sentence(self.cell, foul),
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
        })?;
        self.combination.as_ref().map_or(Ok(()), |it| write!(f, " {}", it.sentence(naming)))
    }
}
