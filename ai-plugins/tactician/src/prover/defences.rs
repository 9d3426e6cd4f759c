//! The answers to a threat of a win by fours.
//!
//! The win has a zone, and a stone outside it that makes no four loses to the same fours. So only the
//! zone and the defender's fours need be tried.

use super::script::Script;
use crate::point::PointSet;
use crate::position::Position;

#[derive(Clone, Copy)]
pub struct Defences {
    /// The fair moves that stop the fours, or are fours themselves.
    pub moves: PointSet,
    pub zone: PointSet,
    /// The most plies that the game lasts after any other move or a pass, that one included.
    pub plies: u32,
}

impl Defences {
    /// The answers of the side to move, against whom `script` would win if it passed.
    pub fn against(mut script: Script, position: &mut Position) -> Defences {
        let defender = position.to_move();
        let mut moves = position.fours();
        let stones = position.stones_mut();
        script.trim(stones, None);
        let mut plies = script.plies(stones, None);
        let zone = script.zone(stones);
        for point in position.fair((zone & position.free()) - moves).iter() {
            match position.stones_mut().with(defender, point, |stones| script.replay(stones, None))
            {
                Some(replayed) => plies = plies.max(replayed),
                None => moves.insert(point),
            }
        }
        Defences { moves, zone, plies: 1 + plies }
    }
}
