//! Who stood better, move by move.

use ai_api::{Board, Side};
use inarow_coach::{Grade, Judgement, value};
use inarow_model::study::Event;

use crate::board::paint::{Canvas, Frame, Palette, Point, pieces, shaded_curve};
use crate::prelude::*;

const HEIGHT: i32 = 90;
/// A piece at the top and one at the bottom say which way is whose.
const PIECE: f64 = 18.0;
const LEFT: f64 = PIECE + 12.0;
const INSET: f64 = 7.0;

/// The chart's widget. Pressing or dragging on it turns to that move.
pub fn area(page: &Sender<Event>) -> gtk::DrawingArea {
    let area = layout::picture(&tr!("Who stood better, move by move"));
    area.set_content_height(HEIGHT);
    let drag = gtk::GestureDrag::new();
    let page = page.clone();
    let seek = move |drag: &gtk::GestureDrag, x: f64| {
        let width = f64::from(drag.widget().map_or(0, |area| area.width()));
        page.emit(Event::SeekShare((x - LEFT) / (width - LEFT - INSET)));
    };
    let follow = seek.clone();
    drag.connect_drag_begin(move |drag, x, _| seek(drag, x));
    drag.connect_drag_update(move |drag, moved, _| {
        if let Some((x, _)) = drag.start_point() {
            follow(drag, x + moved);
        }
    });
    area.add_controller(drag);
    area
}

/// The first player's chances before the first move and after each.
fn chances(game: &Board, judgements: &[Judgement]) -> Vec<Option<f32>> {
    let for_first = |ply, value| {
        let chance = value::chance(value)?;
        Some(if game.side_at(ply) == Side::First { chance } else { 1.0 - chance })
    };
    let after = judgements.iter().enumerate().map(|(ply, it)| for_first(ply, it.after));
    let start = judgements.first().and_then(|first| for_first(0, first.before));
    std::iter::once(start).chain(after).collect()
}

pub fn plot(
    game: &Board,
    judgements: &[Judgement],
    shown: usize,
    appearance: Appearance,
) -> impl DrawFn + use<> {
    let chances = chances(game, judgements);
    let grade =
        |it: &Judgement| it.oversight.map(|_| Grade::Mistake).or(it.slip.map(|slip| slip.grade));
    let grades: Vec<_> = judgements.iter().map(|it| Some((grade(it)?, it.is_deep()))).collect();
    move |_, cairo, width, height| {
        let canvas = Canvas(cairo);
        let palette = Palette::current();
        let frame = Frame { left: LEFT, ..Frame::inset(width, height, INSET) };
        let along = |plies: usize| frame.along(plies as f64 / grades.len().max(1) as f64);
        let level = |chance: f32| frame.level(chance.into());
        let point = |plies: usize| chances[plies].map(|chance| (along(plies), level(chance)));

        for (side, y) in
            [(Side::First, PIECE / 2.0), (Side::Second, f64::from(height) - PIECE / 2.0)]
        {
            canvas.at((PIECE / 2.0, y), PIECE, |canvas| {
                pieces::draw(canvas, &palette, appearance.piece(side), 1.0);
            });
        }
        frame.rule(canvas, |_| LEFT);
        let steps: Vec<(Point, Point)> =
            (0..grades.len()).filter_map(|ply| point(ply).zip(point(ply + 1))).collect();
        shaded_curve(canvas, &steps, level(0.5));
        let cursor = along(shown).round();
        canvas.line((cursor, 1.0), (cursor, f64::from(height) - 1.0)).stroke(palette.label, 2.0);

        for (ply, grade) in grades.iter().enumerate() {
            if let Some((centre, (grade, is_deep))) = point(ply + 1).zip(*grade) {
                let (colour, radius) =
                    if is_deep { (palette.label, 2.0) } else { (palette.mistake, 4.0) };
                canvas.circle(centre, radius).fill(if grade == Grade::Mistake {
                    colour
                } else {
                    palette.paper
                });
                canvas.circle(centre, radius).stroke(colour, 2.0);
            }
        }
    }
}
