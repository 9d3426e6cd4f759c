//! Why a move was a mistake.

use ai_api::{Board, Cell, Diagram, Foul, Mark, MoveValue, Side, Value};
use tr::tr;

use super::advice::can_win_after;
use super::threats::{OpenThree, threat_marks};
use super::value::moves_to_end;
use super::{Combination, Goal, LongWin, Motif, Oversight, OversightKind, Reach, Voice, Who};

#[derive(Clone, Debug, PartialEq)]
pub struct Blame {
    pub cell: Cell,
    /// The side that made the move.
    pub side: Side,
    pub cause: Cause,
    /// How the win that was missed or allowed works.
    pub combination: Option<Combination>,
    pub motif: Option<Motif>,
    /// Marks for the position after the move.
    pub diagram: Diagram,
    /// How the other side takes advantage, from its reply on.
    pub line: Vec<Cell>,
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
    /// The other side now has this win.
    AllowedLongWin(LongWin),
    /// A win was there that is too long to explain.
    MissedLongWin,
    /// The engine prefers this move, by an estimate or by a proof that is too long to show.
    HardToSee(Cell),
}

impl Blame {
    /// Blames a slip: `cell` is worth `after`, and the analysis expects `line` to follow it.
    pub fn of_values(
        board: &Board,
        cell: Cell,
        after: Value,
        better: MoveValue,
        line: &[Cell],
    ) -> Blame {
        let next = board.after(cell);
        let mut cause = next.foul().map_or_else(|| by_value(after, better), Cause::Foul);
        if matches!(cause, Cause::HardToSee(_)) {
            if let Value::Loss(plies) = after
                && let Some(win) = LongWin::of(&next, line, Value::Win(plies.saturating_sub(1)))
            {
                cause = Cause::AllowedLongWin(win);
            } else if LongWin::of(board, &[better.cell], better.value).is_some() {
                cause = Cause::MissedLongWin;
            }
        }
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
            side: board.to_move(),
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
            side: board.to_move(),
        }
    }
}

/// Blames a move that is worth `after`, where `better` could have been played.
pub(super) fn by_value(after: Value, better: MoveValue) -> Cause {
    match (Reach::Near.limit(after), Reach::Near.limit(better.value)) {
        (Value::Loss(plies), _) => Cause::AllowedWin(moves_to_end(plies)),
        (_, Value::Win(plies)) => Cause::MissedFork(better.cell, moves_to_end(plies)),
        _ => Cause::HardToSee(better.cell),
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

impl Blame {
    pub fn sentence(&self, voice: &Voice) -> String {
        let cause = self.cause_sentence(voice);
        match self.combination.as_ref().and_then(|it| it.sentence(voice.naming)) {
            Some(how) => format!("{cause} {how}"),
            None => cause,
        }
    }

    fn cause_sentence(&self, voice: &Voice) -> String {
        let naming = voice.naming;
        let cell = naming.subject(self.cell);
        let played = naming.playing(self.cell);
        match (&self.cause, &voice.players[self.side], &voice.players[!self.side]) {
            (&Cause::MissedWin(win), Who::You, _) => {
                tr!("You could have won {place}.", place = naming.place(win))
            }
            (&Cause::MissedWin(win), Who::Named(name), _) => {
                tr!("{name} could have won {place}.", name, place = naming.place(win))
            }
            (&Cause::MissedFork(win, moves), Who::You, _) => tr!(
                "You could have won in {n} move, beginning with {win}."
                    | "You could have won in {n} moves, beginning with {win}." % moves,
                win = naming.playing(win)
            ),
            (&Cause::MissedFork(win, moves), Who::Named(name), _) => tr!(
                "{name} could have won in {n} move, beginning with {win}."
                    | "{name} could have won in {n} moves, beginning with {win}." % moves,
                name,
                win = naming.playing(win)
            ),
            (&Cause::LeftOpen(threat), Who::Named(name), Who::You) => {
                tr!(
                    "You were about to win {place}, and {name} played elsewhere.",
                    name,
                    place = naming.place(threat)
                )
            }
            (&Cause::LeftOpen(threat), Who::Named(name), Who::Named(other)) => {
                tr!(
                    "{other} was about to win {place}, and {name} played elsewhere.",
                    name,
                    other,
                    place = naming.place(threat)
                )
            }
            (&Cause::LeftOpen(threat), Who::You, other) => {
                tr!(
                    "{other} was about to win {place}, and you played elsewhere.",
                    other = other.name(),
                    place = naming.place(threat)
                )
            }
            (Cause::Supported, _, Who::You) => tr!("{cell} gave you a win right above it.", cell),
            (Cause::Supported, _, Who::Named(name)) => {
                tr!("{cell} gave {name} a win right above it.", cell, name)
            }
            (&Cause::IgnoredThree(four), _, Who::You) => {
                tr!(
                    "You had an open three, and {played} did not stop it. With {four} it becomes an open four.",
                    played,
                    four
                )
            }
            (&Cause::IgnoredThree(four), _, Who::Named(name)) => {
                tr!(
                    "{name} had an open three, and {played} did not stop it. With {four} it becomes an open four.",
                    name,
                    played,
                    four
                )
            }
            (&Cause::Foul(foul), ..) => foul_sentence(self.cell, foul),
            (&Cause::AllowedWin(moves), ..) => can_win_after(voice, !self.side, self.cell, moves),
            (Cause::AllowedLongWin(win), ..) => {
                format!("{} {}", tr!("{cell} allows a long win.", cell), win.sentence(naming))
            }
            (Cause::MissedLongWin, ..) => tr!("{cell} misses a long win.", cell),
            (&Cause::HardToSee(better), ..) => {
                tr!(
                    "{cell} looks weaker than {better}, for a reason that is hard to see.",
                    cell,
                    better = naming.playing(better)
                )
            }
        }
    }
}
