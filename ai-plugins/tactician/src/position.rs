//! A board that keeps the prospects of every free cell up to date, through moves and take-backs.

mod fouls;
mod line;
mod threat_map;
mod totals;

use std::sync::LazyLock;

use ai_api::{Board, Cell, Rules, SetUp, Side, scramble};
use inarow_vectors::Instructions;

use self::line::{beside, free_steps, with_shape, with_shapes};
use self::threat_map::ThreatMap;
use self::totals::Totals;
use crate::line_code::LineCodes;
use crate::point::{DIRECTIONS, GRID_AREA, GRID_SIDE, Point, PointSet};
use crate::shape::{Shape, ShapeTable};
use crate::stones::{Stones, stone_key};
use crate::threat::{Threat, ThreatTable};

/// What each side would make on one cell. An occupied cell has the default: nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prospects {
    /// Each side's four shapes, in four bits a direction.
    shapes: [u16; 2],
    pub threats: [Threat; 2],
    pub lines: LineCodes,
}

/// What a cell had before a move changed it.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The cell's index. It takes a whole word, since copying padding would stall each move.
    index: usize,
    pub before: Prospects,
}

impl Change {
    pub fn new(point: Point, before: Prospects) -> Change {
        Change { index: point.index(), before }
    }

    pub fn point(&self) -> Point {
        Point::from_index(self.index)
    }
}

/// What a take-back restores by copying.
#[derive(Clone, Copy, Debug)]
struct Snapshot {
    played: Point,
    key: u64,
    changes: usize,
    totals: Totals,
    near: PointSet,
}

/// A game in progress, as the search sees it.
#[derive(Clone, Debug)]
pub struct Position {
    rules: Rules,
    shape_table: &'static ShapeTable,
    threat_tables: [&'static ThreatTable; 2],

    /// Every line of the grid, in the form that [`ShapeTable`] reads.
    lines: [[u64; GRID_SIDE]; DIRECTIONS],
    stones: Stones,
    prospects: [Prospects; GRID_AREA],
    threats: ThreatMap,
    free: PointSet,
    near: PointSet,
    totals: Totals,
    key: u64,
    /// The length of the history once the board is full.
    room: usize,
    /// The side to move when the history is empty.
    opener: Side,
    history: Vec<Snapshot>,
    changes: Vec<Change>,
}

impl Position {
    /// The position on `board`, whose rules must be five in a row without gravity.
    pub fn new(board: &Board) -> Position {
        let rules = board.rules();
        let mut position = Position {
            rules,
            shape_table: ShapeTable::get(rules),
            threat_tables: [ThreatTable::get(rules.renju()), ThreatTable::get(false)],

            lines: [[u64::MAX; GRID_SIDE]; DIRECTIONS],
            stones: Stones::empty(rules),
            prospects: [Prospects::default(); GRID_AREA],
            threats: ThreatMap::new(rules),
            free: rules.cells().map(Point::from).collect(),
            near: PointSet::default(),
            totals: Totals::default(),
            key: 0,
            room: rules.cell_count(),
            opener: Side::First,
            history: Vec::new(),
            changes: Vec::new(),
        };
        for cell in rules.cells() {
            position.flip_lines(cell.into(), 0b11);
        }
        let mut totals = Totals::default();
        for point in rules.cells().map(Point::from) {
            position.change(point, position.prospects_afresh(point), &mut totals);
        }
        position.totals = totals;
        if let Some(set_up) = board.set_up() {
            position.place(set_up);
        }
        for &cell in board.moves() {
            if cell == Cell::PASS { position.pass() } else { position.play(cell.into()) }
        }
        position
    }

    /// Puts down a set-up. Its stones stay out of the history, so they cannot be taken back.
    fn place(&mut self, set_up: &SetUp) {
        for (cell, side) in set_up.iter() {
            self.opener = side;
            self.play(cell.into());
            self.history.clear();
        }
        self.room -= set_up.stone_count();
        self.opener = set_up.turn();
    }

    /// Makes the position use only the instructions that every processor has.
    pub fn forgo_vectors(&mut self) {
        self.stones.instructions = Instructions::PORTABLE;
    }

    pub fn instructions(&self) -> Instructions {
        self.stones.instructions
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn stones(&self) -> &Stones {
        &self.stones
    }

    /// The stones, for a search that takes back all that it places.
    pub fn stones_mut(&mut self) -> &mut Stones {
        &mut self.stones
    }

    pub fn to_move(&self) -> Side {
        Side::at_ply(self.history.len() + self.opener as usize)
    }

    pub fn is_full(&self) -> bool {
        self.history.len() == self.room
    }

    /// A hash of the stones and the passes.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key once the side to move has played `point`.
    pub fn key_after(&self, point: Point) -> u64 {
        self.key ^ stone_key(self.to_move(), point)
    }

    /// The opponent's latest move, and that of the side to move.
    pub fn latest_moves(&self) -> [Option<Point>; 2] {
        let played = |ago| self.history.iter().rev().nth(ago).map(|snapshot| snapshot.played);
        [0, 1].map(|ago| played(ago).filter(|&point| point != Point::NOWHERE))
    }

    /// The latest move. It is [`Point::NOWHERE`] after a pass, or if there is none.
    #[inline(always)]
    pub fn last_move(&self) -> Point {
        self.history.last().map_or(Point::NOWHERE, |snapshot| snapshot.played)
    }

    pub fn follows_pass(&self) -> bool {
        self.history.last().is_some_and(|snapshot| snapshot.played == Point::NOWHERE)
    }

    pub fn free(&self) -> PointSet {
        self.free
    }

    /// The free cells within two of a stone, or within three along a line.
    pub fn near(&self) -> PointSet {
        self.near & self.free
    }

    /// The number of moves that can be taken back.
    pub fn ply(&self) -> usize {
        self.history.len()
    }

    /// The key that the position had at `ply`, unless that is still to come.
    pub fn key_at(&self, ply: usize) -> Option<u64> {
        if ply == self.ply() {
            Some(self.key)
        } else {
            self.history.get(ply).map(|snapshot| snapshot.key)
        }
    }

    /// Each change since an earlier `ply`, in order.
    pub fn changes_since(&self, ply: usize) -> &[Change] {
        &self.changes[self.history[ply].changes..]
    }

    pub fn prospects(&self, point: Point) -> &Prospects {
        &self.prospects[point.index()]
    }

    /// The threat that `side` would make on a free cell.
    pub fn threat(&self, side: Side, point: Point) -> Threat {
        self.prospects[point.index()].threats[side as usize]
    }

    /// The cells where `side` would make just this threat, which must not be the quiet one.
    pub fn threats(&self, side: Side, threat: Threat) -> PointSet {
        self.threats_between(side, threat, threat)
    }

    /// The cells where `side` would make a threat from `least` to `most`.
    pub fn threats_between(&self, side: Side, least: Threat, most: Threat) -> PointSet {
        self.threats.find(self.stones.instructions, side, least, most)
    }

    pub fn count(&self, side: Side, threat: Threat) -> i16 {
        self.totals.0[side as usize][threat as usize]
    }

    pub fn can_make(&self, side: Side, threat: Threat) -> bool {
        self.count(side, threat) > 0
    }

    /// Plays a free cell for the side to move.
    pub fn play(&mut self, point: Point) {
        self.stones.instructions.compiled(
            #[inline(always)]
            move || self.put_stone(point),
        );
    }

    pub fn pass(&mut self) {
        let snapshot = self.snapshot(Point::NOWHERE);
        let ply = self.ply();
        self.history.push(snapshot);
        self.key ^= pass_key(ply);
        self.room += 1;
    }

    #[inline(always)]
    fn snapshot(&self, played: Point) -> Snapshot {
        let Position { key, totals, near, .. } = *self;
        Snapshot { played, key, changes: self.changes.len(), totals, near }
    }

    #[inline(always)]
    fn put_stone(&mut self, point: Point) {
        let side = self.to_move();
        let mut totals = self.totals;
        self.history.push(self.snapshot(point));
        self.flip_stone(side, point);
        self.near = self.near | NEIGHBOURHOODS[point.index()];
        self.change(point, Prospects::default(), &mut totals);
        // Spelled out, so that each direction's strides and shifts are constants.
        self.refresh_line(point, 0, &mut totals);
        self.refresh_line(point, 1, &mut totals);
        self.refresh_line(point, 2, &mut totals);
        self.refresh_line(point, 3, &mut totals);
        self.totals = totals;
    }

    /// Takes back the latest move, if there is one.
    pub fn undo(&mut self) {
        let Some(snapshot) = self.history.pop() else { return };
        if snapshot.played == Point::NOWHERE {
            self.key ^= pass_key(self.history.len());
            self.room -= 1;
            return;
        }
        self.flip_stone(self.to_move(), snapshot.played);
        for change in self.changes.drain(snapshot.changes..) {
            let point = change.point();
            let before = change.before;
            self.prospects[point.index()] = before;
            self.threats.set(point, before.threats);
        }
        self.totals = snapshot.totals;
        self.near = snapshot.near;
    }

    /// Every cell on which the side to move would stop the opponent's `threat` at `point`, which
    /// is an open four or a five.
    pub fn spoilers(&self, point: Point, threat: Threat) -> PointSet {
        let defender = self.to_move() as usize;
        let attacker = 1 - defender;
        let shapes = self.prospects[point.index()].shapes[attacker];
        let mut spoilers = PointSet::default();
        spoilers.insert(point);
        let is_four = |direction: &usize| shapes >> (4 * direction) & 15 >= Shape::Four as u16;
        for direction in (0..DIRECTIONS).filter(is_four) {
            let (line, place) = self.line_through(point, direction);
            for steps in free_steps(line, place, self.shape_table.reach()) {
                let stone = (1u64 << defender).rotate_left(2 * beside(place, steps));
                let shape = self.shape_table.read(line | stone, place).shapes[attacker];
                if self.threat_tables[attacker].threat(with_shape(shapes, direction, shape))
                    < threat
                {
                    spoilers.insert(point.step(direction, steps));
                }
            }
        }
        spoilers
    }

    fn line_through(&self, point: Point, direction: usize) -> (u64, u32) {
        let (line, place) = point.on_line(direction);
        (self.lines[direction][line], place)
    }

    fn flip_stone(&mut self, side: Side, point: Point) {
        self.flip_lines(point, 1 << side as u32);
        self.stones.flip(side, point);
        self.free.toggle(point);
        self.key ^= stone_key(side, point);
    }

    fn flip_lines(&mut self, point: Point, bits: u64) {
        for (direction, lines) in self.lines.iter_mut().enumerate() {
            let (line, place) = point.on_line(direction);
            lines[line] ^= bits << (2 * place);
        }
    }

    #[inline(always)]
    fn refresh_line(&mut self, played: Point, direction: usize, totals: &mut Totals) {
        let (line, place) = self.line_through(played, direction);
        for steps in free_steps(line, place, self.shape_table.reach()) {
            let point = played.step(direction, steps);
            let before = self.prospects[point.index()];
            let after = self.with_line(before, direction, line, beside(place, steps));
            self.change(point, after, totals);
        }
    }

    fn prospects_afresh(&self, point: Point) -> Prospects {
        let mut cell = Prospects::default();
        for direction in 0..DIRECTIONS {
            let (line, place) = self.line_through(point, direction);
            cell = self.with_line(cell, direction, line, place);
        }
        cell
    }

    #[inline(always)]
    fn with_line(&self, mut cell: Prospects, direction: usize, line: u64, place: u32) -> Prospects {
        let [first, second] = self.threat_tables;
        let reading = self.shape_table.read(line, place);
        cell.shapes = with_shapes(cell.shapes, direction, reading.shapes);
        cell.threats = [first.threat(cell.shapes[0]), second.threat(cell.shapes[1])];
        cell.lines = cell.lines.with(direction, reading.code);
        cell
    }

    #[inline(always)]
    fn change(&mut self, point: Point, after: Prospects, totals: &mut Totals) {
        let before = std::mem::replace(&mut self.prospects[point.index()], after);
        self.changes.push(Change::new(point, before));
        self.threats.set(point, after.threats);
        totals.exchange(before.threats, after.threats);
    }
}

/// The key of a pass. Its ply matters, since a second pass draws only straight after it.
fn pass_key(ply: usize) -> u64 {
    scramble((2 * GRID_AREA + ply) as u64)
}

static NEIGHBOURHOODS: LazyLock<Vec<PointSet>> = LazyLock::new(|| {
    let around = |centre: Point| {
        let square = (0..25).map(|cell| centre.step(0, cell % 5 - 2).step(1, cell / 5 - 2));
        let rays = (0..DIRECTIONS).flat_map(|line| [-3, 3].map(|steps| centre.step(line, steps)));
        square.chain(rays).collect()
    };
    (0..GRID_AREA).map(Point::from_index).map(around).collect()
});

#[cfg(test)]
mod tests;
