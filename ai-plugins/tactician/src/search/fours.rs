//! The search for a win by continuous fours, to each of which there is one reply, or in Caro a few.

use super::Searcher;
use crate::pattern::Threat;
use crate::point::{Point, PointSet};
use crate::score;

/// The longest chain that is tried.
const MOST_FOURS: usize = 12;

impl Searcher<'_> {
    /// A proven win for the side to move, if a chain of fours gives one.
    pub(super) fn win_by_fours(&mut self, ply: usize) -> Option<i32> {
        self.extend_chain(ply, None, MOST_FOURS)
    }

    /// The four that starts the shortest of the chains found.
    pub(super) fn quickest_winning_four(&mut self) -> Option<Point> {
        let fours = self.position.fours();
        let wins =
            fours.iter().filter_map(|four| Some((self.try_four(four, 0, MOST_FOURS)?, four)));
        wins.max().map(|(_, four)| four)
    }

    fn extend_chain(&mut self, ply: usize, previous: Option<Point>, left: usize) -> Option<i32> {
        let mover = self.position.to_move();
        if let Some(block) = self.position.forced_block() {
            // The reply made a four, so the chain goes on only if the block makes one too.
            let is_four = self.position.pattern(mover, block).threat() >= Threat::Four;
            return if is_four { self.try_four(block, ply, left) } else { None };
        }
        for threat in [Threat::FourThree, Threat::FourAndMore] {
            if !self.position.can_make(mover, threat) {
                continue;
            }
            let fours: PointSet = self.position.threats(mover, threat);
            // A four that does not use the previous one could have been played without it.
            let follows = |four: &Point| {
                threat == Threat::FourThree || previous.is_none_or(|p| p.lines_up_with(*four))
            };
            let win = fours.iter().filter(follows).find_map(|four| self.try_four(four, ply, left));
            if win.is_some() {
                return win;
            }
        }
        self.foul_trap(ply).map(|(_, win)| win)
    }

    /// A white four whose block is a foul, and its score. However plain it is, it wins.
    pub(super) fn foul_trap(&mut self, ply: usize) -> Option<(Point, i32)> {
        let mover = self.position.to_move();
        let suspects = self.position.suspects(!mover)?;
        let fours = self.position.threats_between(mover, Threat::Four, Threat::FourThree);
        let aims = |four: &Point| suspects.iter().any(|suspect| suspect.lines_up_with(*four));
        fours.iter().filter(aims).find_map(|four| Some((four, self.try_four(four, ply, 1)?)))
    }

    fn try_four(&mut self, four: Point, ply: usize, left: usize) -> Option<i32> {
        if left == 0 || self.stopped {
            return None;
        }
        self.play(four);
        let win = match self.position.verdict(ply + 1) {
            Some(verdict) => Some(-verdict),
            None => self.try_blocks(four, ply + 1, left - 1),
        };
        self.position.undo();
        win.filter(|&score| score::is_win(score))
    }

    /// The attacker's proven win against the best answer to `four`. Only in Caro are there several.
    fn try_blocks(&mut self, four: Point, ply: usize, left: usize) -> Option<i32> {
        if !self.position.rules().caro() {
            return self.try_block(self.position.forced_block()?, four, ply, left);
        }
        let mut slowest = score::win_in(0);
        for block in self.position.blocks().iter() {
            slowest = slowest.min(self.try_block(block, four, ply, left)?);
        }
        Some(slowest)
    }

    /// The attacker's proven win after this answer to `four`.
    fn try_block(&mut self, block: Point, four: Point, ply: usize, left: usize) -> Option<i32> {
        self.play(block);
        let verdict = self.position.verdict(ply + 1);
        let result = verdict.or_else(|| self.extend_chain(ply + 1, Some(four), left));
        self.position.undo();
        result.filter(|&score| score::is_win(score))
    }
}
