use std::ops::{Index, IndexMut, Not};

/// One of the two players. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Makes the first move.
    First,
    /// Makes the second move.
    Second,
}

impl Side {
    /// Both sides, in the order they move.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The side that makes move number `ply`, counted from 0.
    pub const fn at_ply(ply: usize) -> Side {
        Side::BOTH[ply % 2]
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side made a line, or the other a foul.
    Win(Side),
    /// The board is full and nobody made a line, or both sides passed in turn.
    Draw,
}

impl Outcome {
    /// The side that won, unless it is a draw.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Outcome::Win(side) => Some(side),
            Outcome::Draw => None,
        }
    }
}

/// A value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BySide<T> {
    /// The value for [`Side::First`].
    pub first: T,
    /// The value for [`Side::Second`].
    pub second: T,
}

impl<T> BySide<T> {
    /// The two values, in the order the sides move.
    pub const fn new(first: T, second: T) -> Self {
        BySide { first, second }
    }

    /// Asks `value` for each side in turn.
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        BySide::new(value(Side::First), value(Side::Second))
    }

    /// Gives each side the other's value.
    #[must_use]
    pub fn swapped(self) -> Self {
        BySide::new(self.second, self.first)
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::First => &self.first,
            Side::Second => &self.second,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::First => &mut self.first,
            Side::Second => &mut self.second,
        }
    }
}
