//! The tests of the rules, the notation and the header, linked as one program.

mod counts;
mod header;
mod plain_judge;
mod rules;
mod set_ups;
mod variants;

use ai_api::{BySide, Rules, SetUp, Side};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// How many random cases a test tries.
const CASES: u64 = 256;

/// A source of chance for each case.
fn cases() -> impl Iterator<Item = Xoshiro256PlusPlus> {
    (0..CASES).map(Xoshiro256PlusPlus::seed_from_u64)
}

/// The set-up with these `pieces`, one for each cell.
fn set_up_of(rules: Rules, pieces: &[Option<Side>], turn: Side) -> SetUp {
    let stones_of =
        |side| rules.cells().filter(|&cell| pieces[rules.index(cell)] == Some(side)).collect();
    SetUp::new(BySide::from_fn(stones_of), turn)
}
