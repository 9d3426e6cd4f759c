//! A rating over time.

use inarow_model::practice::Rating;

use crate::board::paint::{Canvas, Palette, Point};
use crate::prelude::*;

const LATEST: usize = 60;
const INSET: f64 = 5.0;
/// The least range of ratings that is drawn, so that a few points' change does not look like a leap.
const LEAST_RANGE: f64 = 200.0;

pub fn plot(ratings: &[Rating]) -> impl DrawFn + use<> {
    let values: Vec<_> =
        ratings[ratings.len().saturating_sub(LATEST)..].iter().map(|it| it.rating).collect();
    let low = values.iter().copied().fold(f64::MAX, f64::min);
    let high = values.iter().copied().fold(f64::MIN, f64::max);
    move |_, cairo, width, height| {
        let canvas = Canvas(cairo);
        let palette = Palette::current();
        let [width, height] = [width, height].map(f64::from);
        let point = |(index, value): (usize, &f64)| {
            let share = (value - f64::midpoint(low, high)) / (high - low).max(LEAST_RANGE);
            let along = index as f64 / (values.len() - 1).max(1) as f64;
            (INSET + along * (width - 2.0 * INSET), height / 2.0 - share * (height - 2.0 * INSET))
        };
        let points: Vec<Point> = values.iter().enumerate().map(point).collect();
        let [first, .., last] = points[..] else {
            return canvas
                .line((INSET, height / 2.0), (width - INSET, height / 2.0))
                .stroke(palette.rule, 1.0);
        };
        canvas
            .polygon(&[&points[..], &[(last.0, height), (first.0, height)]].concat())
            .fill(palette.lesson.faded(0.12));
        for pair in points.windows(2) {
            canvas.line(pair[0], pair[1]);
        }
        canvas.stroke(palette.lesson, 2.0);
        canvas.circle(last, 3.5).fill(palette.lesson);
    }
}
