//! The moves of a node, the most promising first.

use super::Searcher;
use super::shortlists::{Rated, Shortlist};
use crate::point::{Point, PointSet};
use crate::prover::defences::Defences;
use crate::tactics::Danger;

/// Rates moves only when the table's move has not been enough, and sorts no further than asked.
pub struct Picker {
    first: Option<Point>,
    listed: PointSet,
    stage: Stage,
    rated: Vec<Rated>,
    greatest_appeal: Option<i32>,
    danger: Danger,
    /// The answers to the fours that the opponent threatens, once they have been worked out.
    defences: Option<Defences>,
}

#[derive(Clone, Copy)]
enum Stage {
    First,
    Shortlist,
    /// The other sensible moves, of which this is the best.
    Rest(Rated),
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
    pub fn new(first: Option<Point>, danger: Danger, mut buffer: Vec<Rated>) -> Picker {
        buffer.clear();
        let listed = PointSet::default();
        Picker {
            first,
            listed,
            stage: Stage::First,
            rated: buffer,
            greatest_appeal: None,
            danger,
            defences: None,
        }
    }

    /// Once all moves have been picked: if others were left out since fours win against them, the most plies
    /// that those last.
    pub fn plies_of_others(&self) -> Option<u32> {
        self.defences.map(|defences| defences.plies)
    }

    pub fn into_buffer(self) -> Vec<Rated> {
        self.rated
    }

    /// The next move, unless it falls short by more than `most_shortfall`. Without that limit it goes on
    /// to cells far from any stone, since a loss is proven only when they lose too.
    pub fn next(&mut self, searcher: &mut Searcher, most_shortfall: Option<i32>) -> Option<Pick> {
        let is_too_poor = |shortfall| most_shortfall.is_some_and(|most| shortfall > most);
        while self.rated.is_empty() {
            match self.stage {
                Stage::First => {
                    self.stage = Stage::Shortlist;
                    if let Some(point) = self.first {
                        self.listed.insert(point);
                        return Some(Pick { point, shortfall: 0, lead: 0 });
                    }
                }
                Stage::Shortlist => self.stage = Stage::Rest(self.list_best(searcher)),
                Stage::Rest(Rated::NONE) => self.stage = Stage::Remote,
                Stage::Rest(next) => {
                    if self
                        .greatest_appeal
                        .is_some_and(|greatest| is_too_poor(greatest - next.appeal()))
                    {
                        return None;
                    }
                    self.stage = Stage::Remote;
                    let moves = self.candidates(searcher, most_shortfall.is_none());
                    self.list(searcher, moves);
                }
                Stage::Remote if most_shortfall.is_none() && !searcher.position.is_forcing() => {
                    self.stage = Stage::Done;
                    let moves = self.candidates(searcher, true);
                    let position = &searcher.position;
                    self.list(
                        searcher,
                        if self.defences.is_some() {
                            moves
                        } else {
                            position.fair(position.free())
                        },
                    );
                }
                Stage::Remote | Stage::Done => return None,
            }
        }
        self.take_best().filter(|pick| !is_too_poor(pick.shortfall))
    }

    /// The moves that are worth rating. A threat of fours is looked for if it is known of, or `all_lost`.
    fn candidates(&mut self, searcher: &mut Searcher, all_lost: bool) -> PointSet {
        let is_threatened =
            self.danger == Danger::FourThree || all_lost && self.danger == Danger::None;
        if is_threatened && self.defences.is_none() {
            self.defences = searcher.defences();
        }
        self.defences.map_or_else(|| searcher.position.sensible_moves(), |defences| defences.moves)
    }

    /// Lists the position's shortlist, and returns the best of the other moves.
    fn list_best(&mut self, searcher: &mut Searcher) -> Rated {
        let shortlist =
            searcher.tables.shortlists.get(searcher.position.key()).unwrap_or_else(|| {
                let moves = self.candidates(searcher, false);
                let Searcher { position, evaluator, tables, .. } = searcher;
                evaluator.rate(position, moves, |point, appeal| {
                    self.rated.push(Rated::new(point, appeal));
                });
                let shortlist = Shortlist::of(&mut self.rated);
                tables.shortlists.put(position.key(), &shortlist);
                self.rated.clear();
                shortlist
            });
        for rated in shortlist.moves() {
            if self.first != Some(rated.point()) {
                searcher.tables.positions.prefetch(searcher.position.key_after(rated.point()));
                self.add(searcher, rated.point(), rated.appeal());
            }
        }
        shortlist.next
    }

    fn list(&mut self, searcher: &mut Searcher, moves: PointSet) {
        for (point, appeal) in searcher.evaluator.appeals(&searcher.position, moves - self.listed) {
            self.add(searcher, point, appeal);
        }
    }

    #[inline(always)]
    fn add(&mut self, searcher: &Searcher, point: Point, appeal: i32) {
        let by_history =
            searcher.history.appeal(&searcher.position, point, &searcher.limits.selectivity);
        self.rated.push(Rated::new(point, appeal + by_history));
        self.listed.insert(point);
    }

    fn take_best(&mut self) -> Option<Pick> {
        let best = self.rated.iter().copied().max()?;
        let place = self.rated.iter().position(|&rated| rated == best)?;
        self.rated.swap_remove(place);
        let is_first = self.greatest_appeal.is_none() && self.first.is_none();
        let mut lead = 0;
        if is_first {
            let unlisted = if let Stage::Rest(next) = self.stage { next } else { Rated::NONE };
            let next = self.rated.iter().copied().fold(unlisted, Rated::max);
            if next != Rated::NONE {
                lead = best.appeal() - next.appeal();
            }
        }
        let shortfall = *self.greatest_appeal.get_or_insert(best.appeal()) - best.appeal();
        Some(Pick { point: best.point(), shortfall, lead })
    }
}
