//! The moves of a position that are still open, kept so that coming back to it costs little.

use crate::point::Point;

#[derive(Clone, Copy)]
pub struct Child {
    pub point: Point,
    /// The proof number of the position after the move, as last seen, or else a guess.
    pub number: f32,
    /// How many times that number counts, for a move that the network thinks little of.
    pub weight: f32,
    /// Whether it is an attack that is not yet known to be a threat, or a four of the defender's that
    /// waits until the other defences have lost.
    pub is_pending: bool,
}

impl Child {
    /// The block of a four, which is followed before anything is guessed.
    pub fn forced(point: Point) -> Child {
        Child { point, number: f32::MIN_POSITIVE, weight: 1.0, is_pending: false }
    }

    pub fn weighted(&self) -> f32 {
        self.number * self.weight
    }
}

#[derive(Default)]
pub struct Family {
    /// The position's key, while the rest is up to date.
    pub key: Option<u64>,
    pub children: Vec<Child>,
    /// For the attacker, the proof number at which the moves that seem to be no threats are added.
    pub widens_at: Option<f32>,
    /// For the defender, the most plies that the defences which have lost last.
    pub plies: u32,
    /// Of those, the one to show: whether it is no four, its plies, and its cell.
    pub toughest: Option<(bool, u32, Point)>,
}

/// The latest families, as many as the memory allows.
pub struct Families {
    slots: Vec<Family>,
    spare_children: usize,
}

impl Families {
    /// About how many children a family has.
    const USUAL_CHILDREN: usize = 64;

    pub fn new(most_slots: usize, bytes: u64) -> Families {
        let usual_bytes = size_of::<Family>() + Families::USUAL_CHILDREN * size_of::<Child>();
        let slots = (bytes as usize / usual_bytes).min(most_slots).max(1);
        let spare_children =
            (bytes as usize).saturating_sub(slots * size_of::<Family>()) / size_of::<Child>();
        Families { slots: (0..slots).map(|_| Family::default()).collect(), spare_children }
    }

    /// The family with this key, or else an empty one.
    pub fn take(&mut self, key: u64) -> Family {
        let slot = self.slot(key);
        let mut family = std::mem::take(&mut self.slots[slot]);
        self.spare_children += family.children.capacity();
        if family.key != Some(key) {
            family.children.clear();
            family = Family { children: family.children, ..Family::default() };
        }
        family
    }

    pub fn keep(&mut self, key: u64, family: Family) {
        self.take(key);
        if let Some(spare) = self.spare_children.checked_sub(family.children.capacity()) {
            self.spare_children = spare;
            let slot = self.slot(key);
            self.slots[slot] = family;
        }
    }

    fn slot(&self, key: u64) -> usize {
        ((u64::from(key as u32) * self.slots.len() as u64) >> 32) as usize
    }
}
