//! The moves of a node, the most promising first.

use super::Searcher;
use crate::point::{GRID_AREA, Point, PointSet};

/// Rates moves only when the table's move has not been enough, and sorts no further than asked.
pub struct Picker {
    first: Option<Point>,
    tried: PointSet,
    stage: Stage,
    /// A move's appeal above its index, so that plain numbers can be compared.
    rated: Vec<i32>,
    greatest_appeal: Option<i32>,
}

#[derive(Clone, Copy)]
enum Stage {
    First,
    Sensible,
    Remote,
    Done,
}

/// A move, and how much less appeal it has than the first of those rated.
pub struct Pick {
    pub point: Point,
    pub shortfall: i32,
    /// For the first of the rated moves, how much more appeal it has than the next.
    pub lead: i32,
}

impl Picker {
    /// Picks `first` and then the others. `buffer` only lends its allocation, which
    /// [`into_buffer`](Picker::into_buffer) returns.
    pub fn new(first: Option<Point>, mut buffer: Vec<i32>) -> Picker {
        buffer.clear();
        let tried = PointSet::default();
        Picker { first, tried, stage: Stage::First, rated: buffer, greatest_appeal: None }
    }

    /// Picks among these moves only.
    pub fn among(searcher: &mut Searcher, moves: PointSet) -> Picker {
        let mut picker = Picker { stage: Stage::Done, ..Picker::new(None, Vec::new()) };
        picker.rate(searcher, moves);
        picker
    }

    pub fn into_buffer(self) -> Vec<i32> {
        self.rated
    }

    /// The next move. While `all_lost`, it goes on to cells far from any stone, since a loss is
    /// proven only when they lose too.
    pub fn next(&mut self, searcher: &mut Searcher, all_lost: bool) -> Option<Pick> {
        while self.rated.is_empty() {
            match self.stage {
                Stage::First => {
                    self.stage = Stage::Sensible;
                    if let Some(point) = self.first {
                        self.tried.insert(point);
                        return Some(Pick { point, shortfall: 0, lead: 0 });
                    }
                }
                Stage::Sensible => {
                    self.stage = Stage::Remote;
                    self.rate(searcher, searcher.position.sensible_moves());
                }
                Stage::Remote if all_lost && !searcher.position.is_forcing() => {
                    self.stage = Stage::Done;
                    self.rate(searcher, searcher.position.fair(searcher.position.free()));
                }
                Stage::Remote | Stage::Done => return None,
            }
        }
        self.take_best()
    }

    fn rate(&mut self, searcher: &mut Searcher, moves: PointSet) {
        let Searcher { position, evaluator, history, limits, .. } = searcher;
        let mover = position.to_move();
        evaluator.rate(position, moves - self.tried, |point, fitted| {
            let appeal = fitted + history.appeal(mover, point, limits.selectivity.history_appeal);
            self.rated.push(appeal * GRID_AREA as i32 + point.index() as i32);
        });
        self.tried = self.tried | moves;
    }

    fn take_best(&mut self) -> Option<Pick> {
        let best = self.rated.iter().copied().max()?;
        let place = self.rated.iter().position(|&rated| rated == best)?;
        self.rated.swap_remove(place);
        let appeal = best.div_euclid(GRID_AREA as i32);
        let is_first = self.greatest_appeal.is_none() && self.first.is_none();
        let mut lead = 0;
        if is_first && let Some(next) = self.rated.iter().copied().max() {
            lead = appeal - next.div_euclid(GRID_AREA as i32);
        }
        let shortfall = *self.greatest_appeal.get_or_insert(appeal) - appeal;
        Some(Pick { point: Point::from_index(best as usize), shortfall, lead })
    }
}
