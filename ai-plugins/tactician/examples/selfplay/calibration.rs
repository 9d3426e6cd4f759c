//! Whether the chances that a search gives are the points that follow.

use ai_api::Side;
use tactician::position::Position;
use tactician::score;

use crate::game::Game;

const BANDS: usize = 10;

#[derive(Clone, Copy, Default)]
struct Band {
    positions: u32,
    expected: f64,
    scored: f64,
}

/// The positions so far, in bands by their chances.
#[derive(Default)]
pub struct Calibration([Band; BANDS]);

impl Calibration {
    /// Counts each position that was searched in full and not proven.
    pub fn add(&mut self, game: &Game) {
        let points = Side::BOTH.map(|side| game.points(side));
        let mut position = Position::new(&game.board);
        for &score in game.scores.iter().rev() {
            position.undo();
            if position.forced_block().is_none() && score::plies_to_end(score).is_none() {
                let chances = score::calibrated_chances(score);
                let band = &mut self.0[((chances * BANDS as f32) as usize).min(BANDS - 1)];
                band.positions += 1;
                band.expected += f64::from(chances);
                band.scored += f64::from(points[position.to_move() as usize]);
            }
        }
    }

    pub fn print(&self) {
        println!("positions  expected  scored");
        for band in self.0.iter().filter(|band| band.positions > 0) {
            let expected = 100.0 * band.expected / f64::from(band.positions);
            let scored = 100.0 * band.scored / f64::from(band.positions);
            println!("{:9}  {expected:7.1}%  {scored:5.1}%", band.positions);
        }
    }
}
