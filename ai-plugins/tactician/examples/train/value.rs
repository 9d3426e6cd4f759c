//! Fits the evaluation: logistic regression by Newton's method. The features are counts of very
//! different sizes that rise and fall together, on which gradient descent crawls.

use tactician::model;
use tactician::position::Position;
use tactician::score;
use tactician::weights::{SITUATION, VALUE};

use crate::games::Course;

const SIZE: usize = SITUATION.end();
const STEPS: usize = 6;
/// Pulls the weights of rare features towards zero.
const RIDGE: f64 = 20.0;
/// The share of the game's result in the target. The rest is the search's score.
const RESULT_SHARE: f32 = 0.4;

struct Sample {
    /// By rising place of the weight.
    counts: Vec<(u16, u16)>,
    target: f64,
}

/// The first weights, up to the end of the situations, as logits.
pub fn fit(course: &Course) -> Vec<f32> {
    let mut samples = Vec::new();
    for game in course.games {
        course.replay(game, |position, lesson| {
            let searched = score::chances(lesson.score);
            let target = RESULT_SHARE * lesson.result + (1.0 - RESULT_SHARE) * searched;
            samples.push(Sample { counts: count(position, course), target: target.into() });
        });
    }
    eprintln!("fitting to {} positions", samples.len());
    let mut weights = vec![0.0; SIZE];
    for _ in 0..STEPS {
        let step = newton_step(&samples, &weights);
        weights.iter_mut().zip(step).for_each(|(weight, step)| *weight -= step);
    }
    weights.into_iter().map(|weight| weight as f32).collect()
}

fn count(position: &Position, course: &Course) -> Vec<(u16, u16)> {
    let mut counts = [0; SIZE];
    counts[SITUATION.at(0, model::situation(position))] = 1;
    for point in position.free().iter() {
        for (row, side) in [position.to_move(), !position.to_move()].into_iter().enumerate() {
            for &feature in course.features(position, side, point) {
                counts[VALUE.at(row, feature)] += 1;
            }
        }
    }
    (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
}

fn newton_step(samples: &[Sample], weights: &[f64]) -> Vec<f64> {
    let mut gradient: Vec<f64> = weights.iter().map(|weight| RIDGE * weight).collect();
    let mut curvature = vec![[0.0; SIZE]; SIZE];
    (0..SIZE).for_each(|place| curvature[place][place] = RIDGE);
    for Sample { counts, target } in samples {
        let terms = || counts.iter().map(|&(place, count)| (usize::from(place), f64::from(count)));
        let logit: f64 = terms().map(|(place, count)| weights[place] * count).sum();
        let predicted = 1.0 / (1.0 + (-logit).exp());
        for (earlier, (row, count)) in terms().enumerate() {
            gradient[row] += (predicted - target) * count;
            let slope = predicted * (1.0 - predicted) * count;
            for (column, other) in terms().take(earlier + 1) {
                curvature[row][column] += slope * other;
            }
        }
    }
    solve(curvature, gradient)
}

/// Solves a positive definite system, given by its lower triangle, by Cholesky's method.
fn solve(mut matrix: Vec<[f64; SIZE]>, mut vector: Vec<f64>) -> Vec<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for row in 0..SIZE {
        for column in 0..=row {
            let rest = matrix[row][column] - dot(&matrix[row][..column], &matrix[column]);
            matrix[row][column] =
                if row == column { rest.sqrt() } else { rest / matrix[column][column] };
        }
        vector[row] = (vector[row] - dot(&matrix[row][..row], &vector)) / matrix[row][row];
    }
    for row in (0..SIZE).rev() {
        let later: f64 = (row + 1..SIZE).map(|other| matrix[other][row] * vector[other]).sum();
        vector[row] = (vector[row] - later) / matrix[row][row];
    }
    vector
}
