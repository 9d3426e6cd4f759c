//! Judgement without search: how good a position is, and how promising a move. No rule or proof
//! rests on either.
//!
//! The cells' channels and their sum are brought up to date only when they are asked for, from those
//! of the nearest earlier position. So forced moves, and take-backs, cost it nothing.

use inarow_vectors::{Vectors, Work};

use crate::network::Network;
use crate::network::cells::{CEILING, PARTS, Row};
use crate::network::head::{self, Pool, Summary};
use crate::point::{GRID_AREA, GRID_SIDE, Point, PointSet};
use crate::position::Position;

/// How many cells' channels can be summed in 16 bits.
const CELLS_A_BATCH: usize = (i16::MAX / CEILING) as usize;

/// What the network has made of one position.
#[derive(Clone)]
struct View {
    ply: usize,
    key: u64,
    pool: Pool,
    summary: Summary,
    /// Where each cell's channels are among the rows.
    places: [u16; GRID_AREA],
    /// How many rows it and the earlier views have.
    rows: usize,
}

/// Judges the positions of one game and its variations.
pub struct Evaluator<'a> {
    network: &'a Network,
    /// A stack of views, each of a position that follows from the one before. The first is of no cell at all.
    /// Those from `depth` on are kept only for their allocation.
    views: Vec<View>,
    depth: usize,
    /// The channels of each cell that a view changed, after a row of zeros.
    rows: Vec<Row>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Evaluator<'a> {
        let blank = View { ply: 0, key: 0, pool: [0; _], summary: [0; _], places: [0; _], rows: 1 };
        Evaluator { network, views: vec![blank], depth: 1, rows: vec![Row::ZERO] }
    }

    /// The estimated score of a position in which neither side can make a five.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        position.instructions().run(Evaluate(self, position))
    }

    /// Tells the appeal of each of `moves`. A move is best with odds in proportion to e to the
    /// power of its appeal over [`LOGIT`](crate::score::LOGIT).
    pub fn rate(&mut self, position: &Position, moves: PointSet, tell: impl FnMut(Point, i32)) {
        position.instructions().run(Rate(self, position, moves, tell));
    }

    pub fn appeals(&mut self, position: &Position, moves: PointSet) -> Vec<(Point, i32)> {
        let mut rated = Vec::new();
        self.rate(position, moves, |point, appeal| rated.push((point, appeal)));
        rated
    }

    /// Brings the view of `position` to the top of the stack.
    #[inline(always)]
    fn look_at(&mut self, vectors: impl Vectors, position: &Position) {
        while self.depth > 1
            && position.key_at(self.views[self.depth - 1].ply)
                != Some(self.views[self.depth - 1].key)
        {
            self.depth -= 1;
        }
        if self.depth > 1 && self.views[self.depth - 1].ply == position.ply() {
            return;
        }
        if self.views.len() == self.depth {
            self.views.push(self.views[0].clone());
        }
        let (earlier, later) = self.views.split_at_mut(self.depth);
        let before = &earlier[self.depth - 1];
        let view = &mut later[0];
        let area = GRID_SIDE * usize::from(position.rules().height());
        view.places[..area].copy_from_slice(&before.places[..area]);
        view.pool = before.pool;
        view.rows = before.rows;
        let mut update = Update { network: self.network, position, view, rows: &mut self.rows };
        if self.depth == 1 {
            for cells in Vec::from_iter(position.free().iter()).chunks(CELLS_A_BATCH) {
                update.renew(vectors, cells.iter().copied());
            }
        } else {
            for changes in position.changes_since(before.ply).chunks(CELLS_A_BATCH) {
                update.renew(vectors, changes.iter().map(|change| change.point()));
            }
        }
        let head = &self.network.heads[position.to_move() as usize];
        view.summary = head.summarise(vectors, &view.pool, position.danger());
        view.ply = position.ply();
        view.key = position.key();
        self.depth += 1;
    }

    fn view(&self) -> &View {
        &self.views[self.depth - 1]
    }
}

/// A view while it is brought up to date.
struct Update<'a> {
    network: &'a Network,
    position: &'a Position,
    view: &'a mut View,
    rows: &'a mut Vec<Row>,
}

impl Update<'_> {
    /// Gives at most [`CELLS_A_BATCH`] cells the channels that they have now.
    #[inline(always)]
    fn renew(&mut self, vectors: impl Vectors, cells: impl ExactSizeIterator<Item = Point>) {
        let mut count = self.view.rows;
        if self.rows.len() < count + cells.len() {
            self.rows.resize(count + cells.len(), Row::ZERO);
        }
        let rows = self.rows.as_mut_slice();
        let mut gains = [vectors.repeat([0; 2]); PARTS];
        for point in cells {
            let place =
                usize::from(std::mem::replace(&mut self.view.places[point.index()], count as u16));
            let old = rows[place].load(vectors);
            let new = self.network.cells.channels(vectors, self.position.prospects(point));
            for part in 0..PARTS {
                gains[part] = vectors.add(gains[part], vectors.subtract(new[part], old[part]));
            }
            rows[count].store(vectors, new);
            count += 1;
        }
        self.view.rows = count;
        for (sums, gains) in self.view.pool.as_chunks_mut::<16>().0.iter_mut().zip(gains) {
            for (sum, gain) in sums.iter_mut().zip(vectors.store(gains)) {
                *sum += i32::from(gain);
            }
        }
    }
}

struct Evaluate<'a, 'n>(&'a mut Evaluator<'n>, &'a Position);

impl Work for Evaluate<'_, '_> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> i32 {
        let Evaluate(evaluator, position) = self;
        let head = &evaluator.network.heads[position.to_move() as usize];
        evaluator.look_at(vectors, position);
        head.score(vectors, &evaluator.view().summary)
    }
}

struct Rate<'a, 'n, F>(&'a mut Evaluator<'n>, &'a Position, PointSet, F);

impl<F: FnMut(Point, i32)> Work for Rate<'_, '_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let Rate(evaluator, position, moves, mut tell) = self;
        evaluator.look_at(vectors, position);
        let view = evaluator.view();
        let head = &evaluator.network.heads[position.to_move() as usize];
        let taste = head.taste(vectors, &view.summary);
        let latest = position.latest_moves();
        let danger = position.danger();
        for point in moves.iter() {
            let channels = evaluator.rows[usize::from(view.places[point.index()])].load(vectors);
            let appeal = head::appeal(vectors, channels, &taste);
            tell(point, appeal + head.proximity(point, latest, danger));
        }
    }
}
