//! What follows for certain from the threats on the board. Nothing here is a guess: the search's
//! proofs rest on it.

use ai_api::Side;

use crate::pattern::Threat;
use crate::point::{Point, PointSet};
use crate::position::Position;
use crate::score;

/// The most pressing thing that the opponent could do next, short of a five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    None,
    FourThree,
    OpenFour,
}

impl Position<'_> {
    /// The result, when it can be read off the threats. The position is `ply` moves from the root.
    pub fn verdict(&self, ply: usize) -> Option<i32> {
        if let Some((_, plies)) = self.winning_threat() {
            Some(score::win_in(ply + plies))
        } else if self.count(!self.to_move(), Threat::Five) > 1 {
            Some(-score::win_in(ply + 2))
        } else {
            self.is_full().then_some(0)
        }
    }

    /// A threat that the side to move can make and win by, and the plies up to its five.
    pub fn winning_threat(&self) -> Option<(Threat, usize)> {
        let (mover, waiter) = (self.to_move(), !self.to_move());
        let available = |threat| self.can_make(mover, threat);
        if available(Threat::Five) {
            Some((Threat::Five, 1))
        } else if self.can_make(waiter, Threat::Five) {
            None
        } else if available(Threat::OpenFour) {
            Some((Threat::OpenFour, 3))
        } else {
            // Only a four in reply could take the initiative from a double threat.
            let double =
                [Threat::FourThree, Threat::DoubleThree].into_iter().find(|&t| available(t))?;
            FOURS.iter().all(|&four| !self.can_make(waiter, four)).then_some((double, 5))
        }
    }

    /// A cell where the opponent would make a five.
    pub fn forced_block(&self) -> Option<Point> {
        let waiter = !self.to_move();
        self.can_make(waiter, Threat::Five)
            .then(|| self.threats(waiter, Threat::Five).iter().next())?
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

    /// The cells where `side` would make a four of any kind.
    pub fn fours(&self, side: Side) -> PointSet {
        self.threats_between(side, Threat::Four, Threat::OpenFour)
    }

    /// Against the danger of an open four, every move that does not lose to it at once.
    pub fn defences(&self) -> PointSet {
        let open_fours = self.threats(!self.to_move(), Threat::OpenFour);
        let blocks = open_fours.iter().fold(self.free(), |all, point| all & self.spoilers(point));
        blocks | self.fours(self.to_move())
    }

    /// The moves to choose from: at least one, unless the board is full.
    pub fn sensible_moves(&self) -> PointSet {
        let mover = self.to_move();
        let moves = if self.can_make(mover, Threat::Five) {
            self.threats(mover, Threat::Five)
        } else if self.can_make(!mover, Threat::Five) {
            self.threats(!mover, Threat::Five)
        } else if self.danger() == Danger::OpenFour {
            // A lost game is still played on, by blocking what can be blocked.
            non_empty_or(self.defences(), self.threats(!mover, Threat::OpenFour))
        } else {
            self.near()
        };
        non_empty_or(moves, self.free())
    }

    /// Whether every move outside [`sensible_moves`](Self::sensible_moves) is known to lose.
    pub fn is_forcing(&self) -> bool {
        self.can_make(!self.to_move(), Threat::Five) || self.danger() == Danger::OpenFour
    }
}

const FOURS: [Threat; 4] = [Threat::Four, Threat::FourAndMore, Threat::FourThree, Threat::OpenFour];

fn non_empty_or(moves: PointSet, otherwise: PointSet) -> PointSet {
    if moves.is_empty() { otherwise } else { moves }
}
