//! Which fifth moves count as one offer.

use ai_api::{Cell, Rules, Symmetry};

type Point = (i32, i32);

/// Whether a rotation or reflection takes `one` to `other`, and the stones of `moves` onto themselves,
/// colour for colour. Its axis or centre is that of the stones, wherever they lie on the board.
pub fn are_symmetrical(rules: Rules, moves: &[Cell], one: Cell, other: Cell) -> bool {
    let wanted = |cell| seen_from_corner(moves, Symmetry::IDENTITY, cell);
    Symmetry::of_patterns(rules).any(|symmetry| {
        let image = |cell| seen_from_corner(moves, symmetry, cell);
        let keeps_stones = moves.iter().enumerate().all(|(ply, &stone)| {
            moves
                .iter()
                .skip(ply % 2)
                .step_by(2)
                .any(|&same_colour| wanted(same_colour) == image(stone))
        });
        keeps_stones && image(one) == wanted(other)
    })
}

/// Where `symmetry` takes `cell`, measured from the corner of the box around the stones' images.
fn seen_from_corner(stones: &[Cell], symmetry: Symmetry, cell: Cell) -> Point {
    let image = |cell: Cell| symmetry.apply_to_offset(cell.column.into(), cell.row.into());
    let left = stones.iter().map(|&stone| image(stone).0).min().unwrap_or(0);
    let bottom = stones.iter().map(|&stone| image(stone).1).min().unwrap_or(0);
    let (column, row) = image(cell);
    (column - left, row - bottom)
}
