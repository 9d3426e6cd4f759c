//! The learning curve: the share of the points over the games that were learned from.

use std::collections::BTreeSet;

use gtk::prelude::*;
use gtk::{cairo, pango};
use inarow_core::arena::elo;
use inarow_core::game::{GameResult, Tally};
use tr::tr;

use crate::ui::board::paint::{Canvas, Palette, Point};
use crate::ui::wording;

const MOST_POINTS: usize = 40;
/// A point stands for at least this many games, once there are enough for a line.
const GAMES_A_POINT: usize = 5;
const RECENT_GAMES: usize = 50;

pub fn caption(results: &[GameResult]) -> String {
    let tally: Tally = results.iter().rev().take(RECENT_GAMES).copied().collect();
    let counts = wording::tally(tally);
    match results.len() {
        0 => tr!("Its score will be plotted here as it plays."),
        games @ ..=RECENT_GAMES => {
            tr!("{n} game: {counts}" | "{n} games: {counts}" % games, counts)
        }
        games => tr!(
            "{n} game. Of the last {recent}: {counts}"
                | "{n} games. Of the last {recent}: {counts}" % games,
            recent = RECENT_GAMES,
            counts
        ),
    }
}

pub fn plot(
    results: &[GameResult],
) -> impl Fn(&gtk::DrawingArea, &cairo::Context, i32, i32) + use<> {
    let games = results.len();
    let points =
        if games < 3 * GAMES_A_POINT { games } else { (games / GAMES_A_POINT).min(MOST_POINTS) };
    let curve = elo::curve(results, points);
    move |area, cairo, width, height| {
        let (canvas, palette) = (Canvas(cairo), Palette::current());
        let layout = area.create_pango_layout(Some("100%"));
        layout.set_attributes(pango::AttrList::from_string("0 -1 scale 0.8").ok().as_ref());
        let (label_width, label_height) =
            (f64::from(layout.pixel_size().0), f64::from(layout.pixel_size().1));
        let (left, right) = (label_width + 8.0, f64::from(width) - label_width / 2.0);
        let (top, bottom) = (label_height / 2.0, f64::from(height) - label_height - 4.0);
        let level = |score: f64| (bottom - score * (bottom - top)).round() + 0.5;
        for percent in [0, 50, 100] {
            let y = level(f64::from(percent) / 100.0);
            canvas.line((left, y), (right, y)).stroke(palette.rule, 1.0);
            canvas.text(&layout, &format!("{percent}%"), (label_width / 2.0, y), palette.label);
        }
        let along = |game: u32| left + f64::from(game) / games as f64 * (right - left);
        let line: Vec<Point> =
            curve.iter().map(|&(game, tally)| (along(game), level(tally.score()))).collect();
        let (Some(first), Some(last)) = (line.first(), line.last()) else { return };
        canvas
            .polygon(&[&[(first.0, level(0.0))], &line[..], &[(last.0, level(0.0))]].concat())
            .fill(palette.lesson.faded(0.15));
        line.windows(2).for_each(|pair| _ = canvas.line(pair[0], pair[1]));
        canvas.stroke(palette.lesson, 2.0);
        canvas.circle(*last, 3.5).fill(palette.lesson);
        for game in
            BTreeSet::from([0, curve.len() / 2, curve.len() - 1].map(|point| curve[point].0))
        {
            canvas.text(
                &layout,
                &game.to_string(),
                (along(game), bottom + 4.0 + label_height / 2.0),
                palette.label,
            );
        }
    }
}
