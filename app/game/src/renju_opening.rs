//! The names of renju's 26 openings, as Nihon Renjusha numbers them.

use std::fmt;

use ai_api::{Board, Cell, Rules, Side, Symmetry};

use crate::Area;

/// Each opening's name and its third move, after `h8 h9`.
const DIRECT: [(&str, &str); 13] = [
    ("Kansei", "h10"),
    ("Keigetsu", "i10"),
    ("Sosei", "j10"),
    ("Kagetsu", "i9"),
    ("Zangetsu", "j9"),
    ("Ugetsu", "i8"),
    ("Kinsei", "j8"),
    ("Shōgetsu", "h7"),
    ("Kyūgetsu", "i7"),
    ("Shingetsu", "j7"),
    ("Zuisei", "h6"),
    ("Sangetsu", "i6"),
    ("Yūsei", "j6"),
];

/// The same after `h8 i9`.
const INDIRECT: [(&str, &str); 13] = [
    ("Chōsei", "j10"),
    ("Kyōgetsu", "j9"),
    ("Kōsei", "j8"),
    ("Suigetsu", "j7"),
    ("Ryūsei", "j6"),
    ("Ungetsu", "i8"),
    ("Hogetsu", "i7"),
    ("Rangetsu", "i6"),
    ("Gingetsu", "h7"),
    ("Myōjō", "h6"),
    ("Shagetsu", "g7"),
    ("Meigetsu", "g6"),
    ("Suisei", "f6"),
];

/// One of the 26 openings. It displays as `Kagetsu (D4)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RenjuOpening {
    is_direct: bool,
    index: usize,
}

impl RenjuOpening {
    pub fn all() -> impl Iterator<Item = RenjuOpening> {
        let of_kind =
            |is_direct| (0..DIRECT.len()).map(move |index| RenjuOpening { is_direct, index });
        of_kind(true).chain(of_kind(false))
    }

    /// The opening that the first three stones of a game of renju make, turned or flipped in any way.
    pub fn of(board: &Board) -> Option<RenjuOpening> {
        let rules = board.rules();
        let given = board.set_up().map_or(0, |set_up| set_up.stone_count());
        if rules != Rules::RENJU || given > 3 {
            return None;
        }
        let played =
            board.moves().iter().enumerate().map(|(ply, &cell)| (cell, board.side_at(ply)));
        let set_up = board.set_up().into_iter().flat_map(|set_up| set_up.iter());
        let stones: Vec<(Cell, Side)> = set_up.chain(played).take(3).collect();
        RenjuOpening::all().find(|opening| {
            let [first, second, third] = opening.moves();
            let wanted = [(first, Side::First), (second, Side::Second), (third, Side::First)];
            Symmetry::of_board(rules).any(|symmetry| {
                wanted
                    .iter()
                    .all(|&(cell, side)| stones.contains(&(symmetry.apply(rules, cell), side)))
            })
        })
    }

    /// Whether players hold the opening to be lost for Black. Those are D13 and I13.
    pub fn is_lost_for_black(self) -> bool {
        self.index + 1 == DIRECT.len()
    }

    /// The three moves, as books draw them.
    pub fn moves(self) -> [Cell; 3] {
        let centre = Area::centre(Rules::RENJU);
        let second = Cell::new(centre.column + u8::from(!self.is_direct), centre.row + 1);
        [centre, second, self.entry().1.parse().expect("the tests read every cell")]
    }

    /// The Japanese name in Latin letters, which the catalogues translate.
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    /// Such as `D4`, for the fourth direct opening.
    pub fn number(self) -> String {
        let kind = if self.is_direct { 'D' } else { 'I' };
        format!("{kind}{}", self.index + 1)
    }

    fn entry(self) -> (&'static str, &'static str) {
        if self.is_direct { DIRECT[self.index] } else { INDIRECT[self.index] }
    }
}

impl fmt::Display for RenjuOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name(), self.number())
    }
}
