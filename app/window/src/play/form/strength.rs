//! A meter of how strong an opponent is.

use std::ops::RangeInclusive;

use inarow_arena::strength::GRADES;

use crate::board::paint::{Canvas, Palette, Rectangle};
use crate::prelude::*;

const STEP: i32 = 5;
const HEIGHT: i32 = 14;

pub fn meter() -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder().accessible_role(AccessibleRole::Img);
    area.content_width(STEP * i32::from(GRADES))
        .content_height(HEIGHT)
        .valign(Align::Center)
        .build()
}

/// Shows the grades of one level, or of a plugin's weakest and strongest. Without any it is hidden.
pub fn show(meter: &gtk::DrawingArea, grades: Option<RangeInclusive<u8>>) {
    meter.set_visible(grades.is_some());
    meter.set_icon_label(&grades.as_ref().map(in_words).unwrap_or_default());
    meter.set_draw_func(move |_, cairo, _, _| {
        let canvas = Canvas(cairo);
        let palette = Palette::current();
        for grade in 1..=GRADES {
            let height = f64::from(4 + grade);
            let x = f64::from(STEP * i32::from(grade - 1));
            let y = f64::from(HEIGHT) - height;
            let is_filled = grades.as_ref().is_some_and(|grades| grade <= *grades.end());
            let colour = if is_filled { palette.cross } else { palette.ink.faded(0.15) };
            canvas.rounded(Rectangle { x, y, width: 3.0, height }, 1.0).fill(colour);
        }
    });
}

fn in_words(grades: &RangeInclusive<u8>) -> String {
    match (grades.start(), grades.end()) {
        (from, to) if from == to => tr!("Strength {grade} of {most}", grade = to, most = GRADES),
        (from, to) => tr!("Strength {from} to {to} of {most}", from, to, most = GRADES),
    }
}
