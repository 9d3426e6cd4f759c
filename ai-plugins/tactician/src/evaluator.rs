//! Judgement without search: how good a position is, and how promising a move. No rule or proof
//! rests on either.
//!
//! The network's sums are brought up to date only when they are asked for, from those of the
//! nearest earlier position. So chains of fours, and take-backs, cost it nothing.

use inarow_vectors::{Vectors, Work};

use crate::network::cells::{CEILING, PARTS};
use crate::network::head::{self, Pool, Summary};
use crate::network::{CHANNELS, Network};
use crate::point::{Point, PointSet};
use crate::position::{Change, Position, Prospects};

/// The oldest sums that are built on. From further back, adding up the whole board is quicker.
const MOST_PLIES_BACK: usize = 8;
/// How many cells' channels can be summed in 16 bits.
const CELLS_A_BATCH: usize = (i16::MAX / CEILING) as usize;

#[derive(Clone)]
struct Sums {
    /// The key of the position that the sums belong to.
    key: Option<u64>,
    pool: Pool,
    summary: Summary,
}

/// Judges the positions of one game and its variations.
pub struct Evaluator<'a> {
    network: &'a Network,
    /// The latest sums at each ply.
    sums: Vec<Sums>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Evaluator<'a> {
        Evaluator { network, sums: Vec::new() }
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

    #[inline(always)]
    fn summary(&mut self, vectors: impl Vectors, position: &Position) -> &Summary {
        let ply = position.ply();
        let key = Some(position.key());
        if self.sums.len() <= ply {
            self.sums.resize(ply + 1, Sums { key: None, pool: [0; _], summary: [0; _] });
        }
        if self.sums[ply].key != key {
            let pool = self.pool(vectors, position);
            let head = &self.network.heads[position.to_move() as usize];
            let summary = head.summarise(vectors, &pool, position.danger());
            self.sums[ply] = Sums { key, pool, summary };
        }
        &self.sums[ply].summary
    }

    #[inline(always)]
    fn pool(&self, vectors: impl Vectors, position: &Position) -> Pool {
        let is_known = |&ply: &usize| self.sums[ply].key == Some(position.key_at(ply));
        let Some(ply) = (0..position.ply()).rev().take(MOST_PLIES_BACK).find(is_known) else {
            let cells: Vec<_> = position
                .free()
                .iter()
                .map(|point| Change::new(point, Prospects::default()))
                .collect();
            return self.with_changes(vectors, [0; CHANNELS], position, &cells);
        };
        self.with_changes(vectors, self.sums[ply].pool, position, position.changes_since(ply))
    }

    /// Exchanges each cell's earliest prospects in `changes` for those that it has now.
    #[inline(always)]
    fn with_changes(
        &self,
        vectors: impl Vectors,
        mut pool: Pool,
        position: &Position,
        changes: &[Change],
    ) -> Pool {
        let cells = &self.network.cells;
        let mut seen = PointSet::default();
        for batch in changes.chunks(CELLS_A_BATCH) {
            let mut gains = [vectors.repeat([0; 2]); PARTS];
            for change in batch {
                let point = change.point();
                if seen.contains(point) {
                    continue;
                }
                seen.insert(point);
                let old = cells.channels(vectors, &change.before);
                let new = cells.channels(vectors, position.prospects(point));
                for part in 0..PARTS {
                    gains[part] = vectors.add(gains[part], vectors.subtract(new[part], old[part]));
                }
            }
            for (sums, gains) in pool.as_chunks_mut::<16>().0.iter_mut().zip(gains) {
                for (sum, gain) in sums.iter_mut().zip(vectors.store(gains)) {
                    *sum += i32::from(gain);
                }
            }
        }
        pool
    }
}

struct Evaluate<'a, 'n>(&'a mut Evaluator<'n>, &'a Position);

impl Work for Evaluate<'_, '_> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> i32 {
        let Evaluate(evaluator, position) = self;
        let head = &evaluator.network.heads[position.to_move() as usize];
        head.score(vectors, evaluator.summary(vectors, position))
    }
}

struct Rate<'a, 'n, F>(&'a mut Evaluator<'n>, &'a Position, PointSet, F);

impl<F: FnMut(Point, i32)> Work for Rate<'_, '_, F> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) {
        let Rate(evaluator, position, moves, mut tell) = self;
        let Network { cells, heads } = evaluator.network;
        let head = &heads[position.to_move() as usize];
        let taste = head.taste(vectors, evaluator.summary(vectors, position));
        let latest = position.latest_moves();
        let danger = position.danger();
        for point in moves.iter() {
            let channels = cells.channels(vectors, position.prospects(point));
            let appeal = head::appeal(vectors, channels, &taste);
            tell(point, appeal + head.proximity(point, latest, danger));
        }
    }
}
