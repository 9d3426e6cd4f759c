//! A game as an animated GIF, with a frame for its start and for each move.

mod canvas;
mod colour_table;
mod painter;
mod pieces;

use ai_api::{Board, Cell};
use canvas::Area;
use colour_table::{ColourTable, TRANSPARENT};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use inarow_game::boards::take_back_to;
use inarow_model::appearance::Appearance;
use painter::Painter;

// A GIF counts time in hundredths of a second.
const SLOWEST_MOVE: usize = 70;
const FASTEST_MOVE: usize = 15;
/// A game that would last longer is played faster.
const LONGEST_GAME: usize = 6000;
const LAST_FRAME: u16 = 400;

/// The moves of `end` from its set-up on, in the window's light style. It rests on the last, and loops.
pub fn animation(end: &Board, appearance: Appearance) -> ai_api::Result<Vec<u8>> {
    let painter = Painter::new(end.rules(), appearance)?;
    let whole = painter.whole();
    let moves = end.moves();
    let mut board = end.clone();

    // The last three positions have the winning line, and each side's mark for its last move.
    let mut samples = Vec::new();
    for undone in 0..3 {
        take_back_to(&mut board, moves.len().saturating_sub(undone));
        samples.extend(painter.paint(&board, whole)?);
    }
    take_back_to(&mut board, 0);
    samples.extend(painter.paint(&board, whole)?);
    let mut table = ColourTable::of(&samples);

    let mut encoder =
        Encoder::new(Vec::new(), whole.width as u16, whole.height as u16, &table.bytes())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let pace = (LONGEST_GAME / moves.len().max(1)).clamp(FASTEST_MOVE, SLOWEST_MOVE) as u16;
    let mut screen = Screen::new(whole);
    let mut stale = vec![whole];
    for ply in 0..=moves.len() {
        let mut changes = Vec::new();
        for &area in &stale {
            let pixels = painter.paint(&board, area)?;
            screen.put(area, pixels.into_iter().map(|it| table.nearest(it)), &mut changes);
        }
        let delay = if ply == moves.len() { LAST_FRAME } else { pace };
        encoder.write_frame(&frame(&changes, delay))?;

        let Some(&cell) = moves.get(ply) else { break };
        let touched = board.last_move().into_iter().chain([cell]).filter(|&it| it != Cell::PASS);
        stale = touched.map(|cell| painter.square(cell)).collect();
        board.play(cell);
        if board.outcome().is_some() {
            stale = vec![whole];
        }
    }
    Ok(encoder.into_inner()?)
}

/// A pixel that gets another of the table's colours.
struct Change {
    x: usize,
    y: usize,
    colour: u8,
}

/// What the frames so far have left to be seen.
struct Screen {
    width: usize,
    pixels: Vec<u8>,
}

impl Screen {
    fn new(whole: Area) -> Screen {
        Screen { width: whole.width, pixels: vec![TRANSPARENT; whole.width * whole.height] }
    }

    /// Fills `area` row by row, and adds to `changes` the pixels that were different.
    fn put(&mut self, area: Area, colours: impl Iterator<Item = u8>, changes: &mut Vec<Change>) {
        for (index, colour) in colours.enumerate() {
            let x = area.x + index % area.width;
            let y = area.y + index / area.width;
            if std::mem::replace(&mut self.pixels[y * self.width + x], colour) != colour {
                changes.push(Change { x, y, colour });
            }
        }
    }
}

/// The smallest rectangle around the changes, transparent wherever there is none.
fn frame(changes: &[Change], delay: u16) -> Frame<'static> {
    let left = changes.iter().map(|change| change.x).min().unwrap_or(0);
    let top = changes.iter().map(|change| change.y).min().unwrap_or(0);
    let width = changes.iter().map(|change| change.x).max().unwrap_or(0) - left + 1;
    let height = changes.iter().map(|change| change.y).max().unwrap_or(0) - top + 1;
    let mut pixels = vec![TRANSPARENT; width * height];
    for change in changes {
        pixels[(change.y - top) * width + change.x - left] = change.colour;
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        buffer: pixels.into(),
        transparent: Some(TRANSPARENT),
        dispose: DisposalMethod::Keep,
        delay,
        ..Frame::default()
    }
}
