//! Draws scores against the games that were learned from.

use gtk::prelude::*;
use gtk::{cairo, pango};
use tr::tr;

use crate::board::paint::{Canvas, Colour, Palette, Point};

/// Past this many games, the first few thousand would be squeezed out of sight on an even scale.
const LOGARITHMIC_FROM: f64 = 20_000.0;
/// A logarithmic scale has no zero, so it is even up to this share of the games.
const EVEN_SHARE: f64 = 0.002;

/// They differ in more than colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Exam,
    Training,
    Earlier,
}

#[derive(Clone, Default)]
pub struct Plot {
    /// Each point is a number of games and a score. The last line is drawn on top.
    pub lines: Vec<(Series, Vec<Point>)>,
    /// Named scores.
    pub baselines: Vec<(String, f64)>,
}

impl Series {
    pub fn draw(self, canvas: Canvas, points: &[Point]) {
        let palette = Palette::current();
        if let [(x, y), rest @ ..] = points {
            canvas.0.move_to(*x, *y);
            rest.iter().for_each(|&(x, y)| canvas.0.line_to(x, y));
        }
        let (colour, radius) = match self {
            Series::Training => return canvas.dash(palette.ring, 1.5),
            Series::Exam => (palette.lesson, 3.0),
            Series::Earlier => (palette.label, 0.0),
        };
        canvas.stroke(colour, 2.0);
        points.iter().for_each(|&point| canvas.circle(point, radius).fill(colour));
    }
}

impl Plot {
    pub fn drawing(self) -> impl Fn(&gtk::DrawingArea, &cairo::Context, i32, i32) {
        move |area, cairo, width, height| {
            self.draw(area, Canvas(cairo), width.into(), height.into())
        }
    }

    fn draw(&self, area: &gtk::DrawingArea, canvas: Canvas, width: f64, height: f64) {
        let (palette, layout) = (Palette::current(), area.create_pango_layout(None));
        layout.set_attributes(pango::AttrList::from_string("0 -1 scale 0.8").ok().as_ref());
        let size = |text: &str| {
            layout.set_text(text);
            (f64::from(layout.pixel_size().0), f64::from(layout.pixel_size().1))
        };
        let write = |text: &str, centre, colour: Colour| canvas.text(&layout, text, centre, colour);
        let (label_width, label_height) = size("100%");
        let (left, right) = (label_width + 8.0, width - 6.0);
        let (top, bottom) = (label_height / 2.0, height - label_height - 4.0);
        let level = |score: f64| (bottom - score * (bottom - top)).round() + 0.5;
        for percent in [0, 50, 100] {
            let y = level(f64::from(percent) / 100.0);
            write(&format!("{percent}%"), (label_width / 2.0, y), palette.label);
        }

        // A name is on the side of its line that is away from 50%, where self-play scores, or as
        // much lower as keeps it clear of the one above.
        let (mut free_from, mut names) = (top, Vec::new());
        for (name, score) in &self.baselines {
            let wanted = level(*score) - if *score > 0.5 { label_height } else { 0.0 };
            free_from = free_from.max(wanted).min(bottom - label_height) + label_height;
            let end = left + 8.0 + size(name).0;
            write(name, ((left + end) / 2.0, free_from - label_height / 2.0), palette.label);
            names.push((free_from - label_height + 1.0, free_from - 1.0, end));
        }
        // A line that would cross a name begins after it.
        let line = |score: f64| {
            let y = level(score);
            let crossed = names.iter().filter(|&&(over, under, _)| over < y && y < under);
            canvas.line((crossed.map(|name| name.2).fold(left, f64::max), y), (right, y))
        };
        for score in [0.0, 0.5, 1.0] {
            line(score).stroke(palette.rule, 1.0);
        }
        for (_, score) in &self.baselines {
            line(*score).dash(palette.label, 1.0);
        }

        let points = self.lines.iter().flat_map(|(_, points)| points);
        let Some(games) = points.map(|&(games, _)| games.max(1.0)).reduce(f64::max) else { return };
        let along = |game: f64| left + share(game, games) * (right - left);
        let mut free_from = 0.0;
        for (game, text) in ticks(games).into_iter().map(|game| (game, count(game))) {
            let half = size(&text).0 / 2.0;
            let x = along(game).min(width - half);
            if x - half >= free_from {
                write(&text, (x, bottom + 4.0 + label_height / 2.0), palette.label);
                free_from = x + half + 6.0;
            }
        }
        for (series, points) in &self.lines {
            let placed = points.iter().map(|&(game, score)| (along(game), level(score)));
            series.draw(canvas, &Vec::from_iter(placed));
        }
    }
}

/// How far along the axis `game` lies, from 0 to 1.
fn share(game: f64, games: f64) -> f64 {
    match games < LOGARITHMIC_FROM {
        true => game / games,
        false => (game / games / EVEN_SHARE).ln_1p() / EVEN_SHARE.recip().ln_1p(),
    }
}

fn ticks(games: f64) -> Vec<f64> {
    if games < LOGARITHMIC_FROM {
        return vec![0.0, (games / 2.0).floor(), games];
    }
    let powers = (2..).map(|power| 10_f64.powi(power)).take_while(|&game| game <= games);
    [0.0].into_iter().chain(powers).collect()
}

fn count(games: f64) -> String {
    match games as u64 {
        games @ 1_000_000.. => tr!("{number}M", number = games / 1_000_000),
        games @ 1000.. if games.is_multiple_of(1000) => tr!("{number}k", number = games / 1000),
        games => games.to_string(),
    }
}
