//! The bits of one line of cells, and of the four shapes that cross at a cell.

use crate::point::GRID_SIDE;

/// How far from `place` each free cell within `reach` is, but for `place` itself.
#[inline(always)]
pub fn free_steps(line: u64, place: u32, reach: u32) -> impl Iterator<Item = i32> {
    let window = line.rotate_right((2 * place).wrapping_sub(2 * reach));
    let cells = 0x5555_5555 & ((1 << (4 * reach + 2)) - 1) & !(1 << (2 * reach));
    let mut free = !(window | window >> 1) & cells;
    std::iter::from_fn(move || {
        if free == 0 {
            return None;
        }
        let steps = (free.trailing_zeros() / 2) as i32 - reach as i32;
        free &= free - 1;
        Some(steps)
    })
}

#[inline(always)]
pub fn beside(place: u32, steps: i32) -> u32 {
    place.wrapping_add_signed(steps) % GRID_SIDE as u32
}

#[inline(always)]
pub fn with_shape(shapes: u16, direction: usize, shape: u8) -> u16 {
    shapes & !(15 << (4 * direction)) | u16::from(shape) << (4 * direction)
}

#[inline(always)]
pub fn with_shapes(shapes: [u16; 2], direction: usize, along: [u8; 2]) -> [u16; 2] {
    [with_shape(shapes[0], direction, along[0]), with_shape(shapes[1], direction, along[1])]
}
