//! Draws scores against the games that were learned from.

use inarow_model::lab::learning::Chart;

use crate::board::paint::{Canvas, Frame, Palette, Point};
use crate::prelude::*;

/// Past this many games, the first few thousand would be squeezed out of sight on an even scale.
const LOGARITHMIC_FROM: f64 = 20_000.0;
/// A logarithmic scale has no zero, so it is even up to this share of the games.
const EVEN_SHARE: f64 = 0.002;

const LABEL_GAP: f64 = 8.0;
const RIGHT_MARGIN: f64 = 6.0;

/// A line of the chart. The lines differ in more than colour.
#[derive(Clone, Copy)]
pub enum Series {
    Exam,
    Training,
    Earlier,
}

impl Series {
    pub fn draw(self, canvas: Canvas, points: &[Point]) {
        let palette = Palette::current();
        canvas.0.new_sub_path();
        for &(x, y) in points {
            canvas.0.line_to(x, y);
        }
        let (colour, radius) = match self {
            Series::Training => return canvas.dash(palette.ring, 1.5),
            Series::Exam => (palette.lesson, 3.0),
            Series::Earlier => (palette.label, 0.0),
        };
        canvas.stroke(colour, 2.0);
        for &point in points {
            canvas.circle(point, radius).fill(colour);
        }
    }
}

pub fn drawing(chart: Chart) -> impl DrawFn {
    move |area, cairo, width, height| {
        let layout = area.create_pango_layout(None);
        layout.set_attributes(pango::AttrList::from_string("0 -1 scale 0.8").ok().as_ref());
        layout.set_text("100%");
        let (label_width, label_height) = layout.pixel_size();
        let label_height = f64::from(label_height);
        let frame = Frame {
            left: f64::from(label_width) + LABEL_GAP,
            right: f64::from(width) - RIGHT_MARGIN,
            top: label_height / 2.0,
            bottom: f64::from(height) - label_height - 4.0,
        };
        let plot = Plot { canvas: Canvas(cairo), layout, label_height, frame };
        plot.scale(&chart.baselines);
        plot.curves(&chart);
    }
}

struct Plot<'a> {
    canvas: Canvas<'a>,
    layout: pango::Layout,
    label_height: f64,
    frame: Frame,
}

impl Plot<'_> {
    fn width_of(&self, text: &str) -> f64 {
        self.layout.set_text(text);
        self.layout.pixel_size().0.into()
    }

    fn write(&self, text: &str, centre: Point) {
        self.canvas.text(&self.layout, text, centre, Palette::current().label);
    }

    /// Draws the percentages, and a named line for each examiner.
    fn scale(&self, baselines: &[(String, f64)]) {
        let Plot { canvas, frame, label_height, .. } = self;
        for percent in [0, 50, 100] {
            let y = frame.level(f64::from(percent) / 100.0);
            self.write(&format!("{percent}%"), ((frame.left - LABEL_GAP) / 2.0, y));
        }
        // A name is on the side of its line that is away from 50%, where self-play scores, or as
        // much lower as keeps it clear of the name above.
        let mut free_from = frame.top;
        let mut names = Vec::new();
        for (name, score) in baselines {
            let wanted = frame.level(*score) - if *score > 0.5 { *label_height } else { 0.0 };
            let top = free_from.max(wanted).min(frame.bottom - label_height);
            free_from = top + label_height;
            let end = frame.left + LABEL_GAP + self.width_of(name);
            self.write(name, ((frame.left + end) / 2.0, top + label_height / 2.0));
            names.push((top + 1.0..free_from - 1.0, end));
        }
        // A line that would cross a name begins after it.
        let start = |y: f64| {
            let crossed = names.iter().filter(|(heights, _)| heights.contains(&y));
            crossed.map(|(_, end)| *end).fold(frame.left, f64::max)
        };
        frame.rule(*canvas, start);
        for (_, score) in baselines {
            let y = frame.level(*score);
            canvas.line((start(y), y), (frame.right, y)).dash(Palette::current().label, 1.0);
        }
    }

    /// Draws the numbers of games, and the curves with the exams on top.
    fn curves(&self, chart: &Chart) {
        let frame = &self.frame;
        let lines = [
            (Series::Earlier, &chart.earlier),
            (Series::Training, &chart.training),
            (Series::Exam, &chart.exams),
        ];
        let points = lines.iter().flat_map(|(_, points)| *points);
        let Some(games) = points.map(|&(games, _)| games.max(1.0)).reduce(f64::max) else { return };
        let along = |game: f64| frame.along(share(game, games));
        let mut free_from = 0.0;
        for game in ticks(games) {
            let text = count(game);
            let half = self.width_of(&text) / 2.0;
            let x = along(game).min(frame.right + RIGHT_MARGIN - half);
            if x - half >= free_from {
                self.write(&text, (x, frame.bottom + 4.0 + self.label_height / 2.0));
                free_from = x + half + 6.0;
            }
        }
        for (series, points) in lines {
            let place = |&(game, score): &Point| (along(game), frame.level(score));
            series.draw(self.canvas, &points.iter().map(place).collect::<Vec<_>>());
        }
    }
}

/// How far along the axis `game` lies, from 0 to 1.
fn share(game: f64, games: f64) -> f64 {
    if games < LOGARITHMIC_FROM {
        game / games
    } else {
        (game / games / EVEN_SHARE).ln_1p() / EVEN_SHARE.recip().ln_1p()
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
