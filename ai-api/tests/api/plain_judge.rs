//! Renju's fouls word for word from the rules, by trying stones. It shares no code with `Board`.

use std::collections::BTreeSet;

use ai_api::{Board, Foul, Side};

type Point = (i32, i32);

const WAYS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

pub struct PlainJudge {
    /// The board, by column and then by row.
    pieces: Vec<Vec<Option<Side>>>,
    /// How often a straight four was turned down because its move was a foul or a five.
    pub false_threes: u32,
}

impl PlainJudge {
    pub fn new(board: &Board) -> PlainJudge {
        let rules = board.rules();
        let mut pieces = vec![vec![None; rules.height().into()]; rules.width().into()];
        for (cell, side) in board.stones() {
            pieces[usize::from(cell.column)][usize::from(cell.row)] = Some(side);
        }
        PlainJudge { pieces, false_threes: 0 }
    }

    pub fn foul(&mut self, point: Point) -> Option<Foul> {
        self.with_stone(point, |judge| {
            if judge.is_five(point) {
                None
            } else if WAYS.iter().any(|&way| judge.run(point, way).len() > 5) {
                Some(Foul::Overline)
            } else if WAYS.iter().map(|&way| judge.count_fours(point, way)).sum::<usize>() > 1 {
                Some(Foul::DoubleFour)
            } else if WAYS.iter().filter(|&&way| judge.is_three(point, way)).count() > 1 {
                Some(Foul::DoubleThree)
            } else {
                None
            }
        })
    }

    fn is_five(&self, point: Point) -> bool {
        WAYS.iter().any(|&way| self.run(point, way).len() == 5)
    }

    /// For each cell that makes exactly five through `point`, the four other stones.
    fn fours(&mut self, point: Point, way: Point) -> Vec<Vec<Point>> {
        let mut fours = Vec::new();
        for gap in self.free_along(point, way) {
            let run = self.with_stone(gap, |judge| judge.run(point, way));
            if run.len() == 5 && run.contains(&gap) {
                fours.push(run.into_iter().filter(|&stone| stone != gap).collect());
            }
        }
        fours
    }

    fn count_fours(&mut self, point: Point, way: Point) -> usize {
        BTreeSet::from_iter(self.fours(point, way)).len()
    }

    fn is_three(&mut self, point: Point, way: Point) -> bool {
        self.free_along(point, way).into_iter().any(|next| {
            let (is_straight, is_five) = self.with_stone(next, |judge| {
                let run = judge.run(point, way);
                let is_four = run.len() == 4 && run.contains(&next);
                (is_four && judge.fours(point, way) == [run.clone(), run], judge.is_five(next))
            });
            let is_real = is_straight && !is_five && self.foul(next).is_none();
            self.false_threes += u32::from(is_straight && !is_real);
            is_real
        })
    }

    fn free_along(&self, (x, y): Point, (dx, dy): Point) -> Vec<Point> {
        let points = (-4..=4).map(|steps| (x + dx * steps, y + dy * steps));
        points.filter(|&point| self.piece(point) == Some(None)).collect()
    }

    /// The unbroken black stones through a point, in order.
    fn run(&self, (x, y): Point, (dx, dy): Point) -> Vec<Point> {
        let at = |steps: i32| (x + dx * steps, y + dy * steps);
        let is_black = |point: &Point| self.piece(*point) == Some(Some(Side::First));
        let behind = (1..).map(|steps| at(-steps)).take_while(is_black).count() as i32;
        (-behind..).map(at).take_while(is_black).collect()
    }

    /// What a point holds, or `None` off the board.
    fn piece(&self, (x, y): Point) -> Option<Option<Side>> {
        self.pieces.get(usize::try_from(x).ok()?)?.get(usize::try_from(y).ok()?).copied()
    }

    fn with_stone<T>(&mut self, (x, y): Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.pieces[x as usize][y as usize] = Some(Side::First);
        let seen = look(self);
        self.pieces[x as usize][y as usize] = None;
        seen
    }
}
