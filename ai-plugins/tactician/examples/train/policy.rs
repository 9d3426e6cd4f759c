//! Fits the appeal of moves: a softmax over a position's moves, by AdaGrad.

use tactician::model;
use tactician::point::Point;
use tactician::position::Position;
use tactician::score;
use tactician::weights::{MAKE, PROXIMITY, SPOIL};

use crate::games::Course;

const SIZE: usize = PROXIMITY.end();
const PASSES: usize = 2;
const LEARNING_RATE: f32 = 0.08;

/// All the weights as logits, with zero for those that do not concern moves.
pub fn fit(course: &Course) -> Vec<f32> {
    let mut weights = vec![0.0; SIZE];
    let mut squares = vec![0.1; SIZE];
    // The latest games come last, and so count for most.
    for game in (0..PASSES).flat_map(|_| course.games.iter().rev()) {
        course.replay(game, |position, lesson| {
            // The longest way to lose says little about good moves.
            if score::is_loss(lesson.score) || !position.sensible_moves().contains(lesson.best) {
                return;
            }
            let gradient = gradient(position, lesson.best, &weights, course);
            for ((weight, square), slope) in weights.iter_mut().zip(&mut squares).zip(gradient) {
                *square += slope * slope;
                *weight -= LEARNING_RATE * slope / square.sqrt();
            }
        });
    }
    weights
}

fn gradient(position: &Position, best: Point, weights: &[f32], course: &Course) -> Vec<f32> {
    let (mover, danger) = (position.to_move(), position.danger() as usize);
    let latest = position.latest_moves();
    let places = |point| {
        let of = |side| course.features(position, side, point).iter();
        let made = of(mover).map(|&feature| MAKE.at(danger, feature));
        let spoilt = of(!mover).map(|&feature| SPOIL.at(danger, feature));
        made.chain(spoilt).chain(model::proximities(point, latest, danger))
    };
    let odds = |point| places(point).map(|place| weights[place]).sum::<f32>().exp();
    let moves: Vec<_> =
        position.sensible_moves().iter().map(|point| (point, odds(point))).collect();
    let total: f32 = moves.iter().map(|(_, odds)| odds).sum();
    let mut gradient = vec![0.0; SIZE];
    for (point, odds) in moves {
        let error = odds / total - f32::from(point == best);
        places(point).for_each(|place| gradient[place] += error);
    }
    gradient
}
