use ai_api::{Cell, Rules};
use tr::tr;

/// A part of the board that an opening rule names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Centre,
    /// The central square that has this many cells a side.
    Central(u8),
    OutsideCentralFive,
}

impl Area {
    /// The middle cell. On an even board it is Gomocup's: right of the middle, and below it.
    pub fn centre(rules: Rules) -> Cell {
        Cell::new(rules.width() / 2, (rules.height() - 1) / 2)
    }

    pub fn contains(self, rules: Rules, cell: Cell) -> bool {
        let distance = cell.distance(Area::centre(rules));
        match self {
            Area::Centre => distance == 0,
            Area::Central(side) => distance <= side / 2,
            Area::OutsideCentralFive => distance > 2,
        }
    }

    /// Tells a player where the stone goes.
    pub fn instruction(self, rules: Rules) -> String {
        match self {
            Area::Centre => {
                tr!("the first stone goes in the centre, on {cell}", cell = Area::centre(rules))
            }
            Area::Central(side) => tr!("this stone goes in the central {side}×{side}", side),
            Area::OutsideCentralFive => tr!("the third stone goes outside the central 5×5"),
        }
    }
}
