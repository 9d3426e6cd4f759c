//! A rating over time.

use inarow_model::practice::Rating;

use crate::board::paint::{Canvas, Frame, Palette, shaded_curve};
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
        let frame = Frame::inset(width, height, INSET);
        let point = |(index, value): (usize, &f64)| {
            let share = (value - f64::midpoint(low, high)) / (high - low).max(LEAST_RANGE);
            let along = index as f64 / (values.len() - 1).max(1) as f64;
            (frame.along(along), frame.level(0.5 + share))
        };
        let steps: Vec<_> = values.iter().enumerate().map(point).tuple_windows().collect();
        shaded_curve(canvas, &steps, height.into());
        if let Some(&(_, last)) = steps.last() {
            canvas.circle(last, 3.5).fill(palette.lesson);
        }
    }
}
