//! Black's fouls in renju, in the order of the Renju International Federation's rules.

use std::fmt;

use crate::{Cell, Direction, Rules, Side};

/// A move that loses for Black in renju. One that also makes exactly five wins instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, on one line or on two. A four is one stone short of exactly five.
    DoubleFour,
    /// Two threes. A three is one move short of a four with two winning ends, and that move must
    /// itself be neither a foul nor a five.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double four",
            Foul::DoubleThree => "double three",
        })
    }
}

impl Foul {
    /// What a black stone on the free `cell` would be, among the stones that `get` tells of. It is
    /// [`Board::would_foul`](crate::Board::would_foul) for a search that keeps a board of its own.
    pub fn at(rules: Rules, cell: Cell, get: impl Fn(Cell) -> Option<Side>) -> Option<Foul> {
        match judge(&Grid { rules, get }, &Imagined { cell, earlier: None }) {
            Verdict::Foul(foul) => Some(foul),
            Verdict::Five | Verdict::Fair => None,
        }
    }
}

struct Grid<Get> {
    rules: Rules,
    get: Get,
}

#[derive(PartialEq, Eq)]
enum Verdict {
    Five,
    Foul(Foul),
    Fair,
}

/// Black stones that are not on the board, the latest first.
struct Imagined<'a> {
    cell: Cell,
    earlier: Option<&'a Imagined<'a>>,
}

impl Imagined<'_> {
    fn contains(&self, cell: Cell) -> bool {
        self.cell == cell || self.earlier.is_some_and(|earlier| earlier.contains(cell))
    }
}

/// Judges the latest of the `stones`.
fn judge(board: &Grid<impl Fn(Cell) -> Option<Side>>, stones: &Imagined) -> Verdict {
    let lines = Direction::ALL.map(|direction| Line::through(board, stones, direction));
    if lines.iter().any(|line| line.run() == 5) {
        return Verdict::Five;
    }
    if lines.iter().any(|line| line.run() > 5) {
        return Verdict::Foul(Foul::Overline);
    }
    if lines.iter().map(Line::fours).sum::<usize>() > 1 {
        return Verdict::Foul(Foul::DoubleFour);
    }
    let threes = lines.iter().filter(|line| line.straight_fours().next().is_some());
    let is_real = |line: &&Line| {
        let step = |steps| board.rules.step(stones.cell, line.direction, steps);
        let mut extensions = line.straight_fours().filter_map(step);
        extensions
            .any(|cell| judge(board, &Imagined { cell, earlier: Some(stones) }) == Verdict::Fair)
    };
    // Only where two lines look like threes is it worth asking whether they are.
    if threes.clone().count() > 1 && threes.filter(is_real).nth(1).is_some() {
        Verdict::Foul(Foul::DoubleThree)
    } else {
        Verdict::Fair
    }
}

/// How many cells on each side of a stone decide what it makes.
const REACH: i32 = 5;

/// The cells around a stone, a bit for each, with the stone's at `REACH`.
struct Line {
    direction: Direction,
    black: u32,
    free: u32,
}

impl Line {
    fn through(
        board: &Grid<impl Fn(Cell) -> Option<Side>>,
        stones: &Imagined,
        direction: Direction,
    ) -> Line {
        let mut line = Line { direction, black: 0, free: 0 };
        for steps in -REACH..=REACH {
            let Some(cell) = board.rules.step(stones.cell, direction, steps) else { continue };
            let bit = 1 << (REACH + steps);
            match (board.get)(cell) {
                Some(Side::Second) => {}
                None if !stones.contains(cell) => line.free |= bit,
                _ => line.black |= bit,
            }
        }
        line
    }

    fn run(&self) -> u32 {
        (self.black >> REACH).trailing_ones() + (self.black << (32 - REACH)).leading_ones()
    }

    /// Whether `span` is black but for one free cell.
    fn lacks_one(&self, span: u32) -> bool {
        (span & !self.black).is_power_of_two() && span & self.free != 0
    }

    /// Counts the fours as sets of stones, so the two ends of `_XXXX_` are one four.
    fn fours(&self) -> usize {
        let is_four = |&start: &i32| {
            self.lacks_one(0b11111 << start) && self.black & 0b1000001 << (start - 1) == 0
        };
        let ways = (1..=REACH).filter(is_four).count();
        if self.run() == 4 { ways.min(1) } else { ways }
    }

    /// The steps to each cell that makes a four with two winning ends.
    fn straight_fours(&self) -> impl Iterator<Item = i32> {
        let is_straight = |&start: &i32| {
            let ends = 0b100001 << (start - 1);
            let is_open = self.free & ends == ends && self.black & 0b10000001 << (start - 2) == 0;
            is_open && self.lacks_one(0b1111 << start)
        };
        let steps_to_gap =
            |start: i32| (0b1111 << start & self.free).trailing_zeros() as i32 - REACH;
        (2..=REACH).filter(is_straight).map(steps_to_gap)
    }
}
