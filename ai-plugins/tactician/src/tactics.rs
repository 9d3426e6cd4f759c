//! What follows for certain from the threats on the board. Nothing here is a guess: the search's
//! proofs rest on it.

use crate::point::{Point, PointSet};
use crate::position::Position;
use crate::score;
use crate::stones::Blocks;
use crate::threat::Threat;

/// The most pressing thing that the opponent could do next, short of a five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    None,
    FourThree,
    OpenFour,
}

impl Position {
    /// The result, when it can be read off the threats. The position is `ply` moves from the root.
    pub fn verdict(&self, ply: usize) -> Option<i32> {
        if let Some((_, plies)) = self.winning_threat() {
            Some(score::win_in(ply + plies))
        } else if self.can_make(!self.to_move(), Threat::Five) && !self.can_block() {
            Some(-score::win_in(ply + 2))
        } else if self.is_full() {
            Some(0)
        } else {
            None
        }
    }

    /// A threat that the side to move can make and win by, and the plies up to its five.
    pub fn winning_threat(&self) -> Option<(Threat, usize)> {
        let mover = self.to_move();
        let waiter = !self.to_move();
        let available = |threat| self.can_make(mover, threat);
        if available(Threat::Five) {
            Some((Threat::Five, 1))
        } else if self.can_make(waiter, Threat::Five) {
            None
        } else if available(Threat::OpenFour) {
            Some((Threat::OpenFour, 3))
        } else if self.is_bound(mover) {
            // Black's three may be false, which only playing the four shows.
            None
        } else {
            // Only a four in reply could take the initiative from a double threat.
            let double =
                [Threat::FourThree, Threat::DoubleThree].into_iter().find(|&t| available(t))?;
            let has_four = FOURS.iter().any(|&four| self.can_make(waiter, four))
                || self.suspect_fours(waiter).is_some();
            if has_four { None } else { Some((double, 5)) }
        }
    }

    /// A move that makes the [`winning_threat`](Self::winning_threat), if there is one.
    pub fn winning_move(&self) -> Option<Point> {
        let (threat, _) = self.winning_threat()?;
        self.threats(self.to_move(), threat).iter().next()
    }

    /// When the opponent threatens a five, a move that stops it, if there is one. Only in Caro can
    /// there be other [`blocks`](Self::blocks).
    pub fn forced_block(&self) -> Option<Point> {
        let waiter = !self.to_move();
        if !self.can_make(waiter, Threat::Five) {
            None
        } else if self.rules().caro() {
            self.blocks().iter().next()
        } else {
            self.threats(waiter, Threat::Five).iter().next()
        }
    }

    /// If the opponent threatens a five, the moves that stop it, fouls included.
    pub fn demand(&self) -> Option<Blocks> {
        let waiter = !self.to_move();
        if self.can_make(waiter, Threat::Five) {
            self.stones().blocks_against(waiter)
        } else {
            None
        }
    }

    /// Against the threat of a five, every fair move that stops it.
    pub fn blocks(&self) -> PointSet {
        let fives = self.threats(!self.to_move(), Threat::Five);
        if self.rules().caro() {
            self.spoilers_of_all(fives, Threat::Five)
        } else if self.count(!self.to_move(), Threat::Five) > 1 {
            PointSet::default()
        } else {
            self.fair(fives)
        }
    }

    #[inline]
    fn can_block(&self) -> bool {
        let mover = self.to_move();
        if self.rules().caro() || self.is_bound(mover) && self.can_make(mover, Threat::SUSPECT) {
            !self.blocks().is_empty()
        } else {
            self.count(!mover, Threat::Five) == 1
        }
    }

    fn spoilers_of_all(&self, points: PointSet, threat: Threat) -> PointSet {
        points.iter().fold(self.free(), |all, point| all & self.spoilers(point, threat))
    }

    pub fn danger(&self) -> Danger {
        if self.can_make(!self.to_move(), Threat::OpenFour) {
            Danger::OpenFour
        } else if self.can_make(!self.to_move(), Threat::FourThree) {
            Danger::FourThree
        } else {
            Danger::None
        }
    }

    /// The fair moves that make a four of any kind.
    pub fn fours(&self) -> PointSet {
        let fours = self.threats_between(self.to_move(), Threat::Four, Threat::OpenFour);
        self.suspect_fours(self.to_move()).map_or(fours, |suspects| fours | self.fair(suspects))
    }

    /// Against the danger of an open four, every move that does not lose to it at once.
    pub fn defences(&self) -> PointSet {
        let open_fours = self.threats(!self.to_move(), Threat::OpenFour);
        self.fair(self.spoilers_of_all(open_fours, Threat::OpenFour)) | self.fours()
    }

    /// The moves to choose from. None is a foul, and there is one if any cell is fair.
    pub fn sensible_moves(&self) -> PointSet {
        let mover = self.to_move();
        // A lost game is still played on, by blocking what can be blocked.
        let or_any = |moves, threat| self.or_fair(moves, || self.threats(!mover, threat));
        let moves = if self.can_make(mover, Threat::Five) {
            self.threats(mover, Threat::Five)
        } else if self.can_make(!mover, Threat::Five) {
            or_any(self.blocks(), Threat::Five)
        } else if self.danger() == Danger::OpenFour {
            or_any(self.defences(), Threat::OpenFour)
        } else {
            PointSet::default()
        };
        self.or_fair(self.or_fair(moves, || self.near()), || self.free())
    }

    #[inline]
    fn or_fair(&self, moves: PointSet, otherwise: impl FnOnce() -> PointSet) -> PointSet {
        if moves.is_empty() { self.fair(otherwise()) } else { moves }
    }

    /// Whether every move outside [`sensible_moves`](Self::sensible_moves) is known to lose.
    pub fn is_forcing(&self) -> bool {
        self.can_make(!self.to_move(), Threat::Five) || self.danger() == Danger::OpenFour
    }
}

const FOURS: [Threat; 4] = [Threat::Four, Threat::FourAndMore, Threat::FourThree, Threat::OpenFour];
