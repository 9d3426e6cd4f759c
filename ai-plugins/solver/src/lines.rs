//! The places where a line can be made.

use ai_api::{Cell, Direction, Rules};

/// Every row of cells that is just long enough to win.
pub fn all(rules: Rules) -> impl Iterator<Item = (Direction, Vec<Cell>)> {
    rules.cells().flat_map(move |start| {
        Direction::ALL.into_iter().filter_map(move |direction| {
            let cells = (0..rules.line()).map(|steps| rules.step(start, direction, steps.into()));
            Some((direction, cells.collect::<Option<_>>()?))
        })
    })
}
