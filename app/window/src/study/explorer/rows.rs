//! The explorer's two lists: the moves that were played, and the games.

use ai_api::Side;
use inarow_model::appearance::Piece;
use inarow_model::study::{Event, ExplorerEvent};
use inarow_store::collections::Outcomes;

use crate::board::paint::{Canvas, Colour, Rectangle, hex};
use crate::prelude::*;

const BAR_HEIGHT: i32 = 18;
/// A narrower part of the bar has no room for its number.
const NARROWEST_NUMBERED: f64 = 32.0;

#[derive(Debug, PartialEq)]
pub struct MoveRow {
    pub label: String,
    pub outcomes: Outcomes,
    pub appearance: Appearance,
}

#[derive(Debug, PartialEq)]
pub struct GameRow {
    pub players: String,
    pub facts: String,
}

pub fn of_move(place: usize, row: &MoveRow, page: &Sender<Event>) -> gtk::Button {
    let Outcomes { games, first, draws, second } = row.outcomes;
    let [one, other] = Side::BOTH.map(|side| wording::piece_name(row.appearance.piece(side)));
    let results = tr!(
        "{one} won {first}, {draws} drawn, {other} won {second}",
        one,
        first,
        draws,
        other,
        second
    );
    relm4::view! {
        content = gtk::Box {
            set_spacing: 9,

            gtk::Label {
                set_label: &row.label,
                set_width_chars: 3,
                set_xalign: 0.0,
            },
            gtk::Label {
                set_label: &games.to_string(),
                set_width_chars: 6,
                set_xalign: 1.0,
                add_css_class: "body",
            },
            layout::decoration(60, BAR_HEIGHT) -> gtk::DrawingArea {
                set_hexpand: true,
                set_draw_func: bar(row.outcomes, row.appearance),
            },
        }
    }
    let button = button(&content, page, move || ExplorerEvent::Play(place));
    button.set_accessible_name(&format!(
        "{}: {}",
        row.label,
        tr!("{n} Game" | "{n} Games" % games)
    ));
    button.set_accessible_description(&results);
    button.set_tooltip(&results);
    button
}

pub fn of_game(place: usize, row: &GameRow, page: &Sender<Event>) -> gtk::Button {
    let content = gtk::Box::new(Vertical, 0);
    for (text, style) in [(&row.players, "body"), (&row.facts, "caption dim-label")] {
        let label = layout::line(style);
        label.set_label(text);
        content.append(&label);
    }
    let button = button(&content, page, move || ExplorerEvent::Open(place));
    button.set_accessible_name(&row.players);
    button.set_accessible_description(&row.facts);
    button
}

fn button(
    content: &gtk::Box,
    page: &Sender<Event>,
    event: impl Fn() -> ExplorerEvent + 'static,
) -> gtk::Button {
    let button = gtk::Button::builder()
        .child(content)
        .css_classes(["flat", "numeric"])
        .focus_on_click(false)
        .build();
    let page = page.clone();
    button.connect_clicked(move |_| page.emit(Event::Explorer(event())));
    button
}

/// The colour of a side's part of the bar, and of the number on it.
fn colours(piece: Piece) -> (Colour, Colour) {
    match piece {
        Piece::Black | Piece::Cross => (hex(0x1c1c1f), Colour::WHITE),
        Piece::White | Piece::Ring => (Colour::WHITE, Colour::BLACK),
        Piece::Yellow => (hex(0xf6d32d), Colour::BLACK),
        Piece::Red => (hex(0xc01c28), Colour::WHITE),
    }
}

/// Draws the shares of the wins and the draws among the finished games.
fn bar(outcomes: Outcomes, appearance: Appearance) -> impl DrawFn {
    move |area, cairo, width, height| {
        let canvas = Canvas(cairo);
        let whole = Rectangle {
            x: 0.5,
            y: 0.5,
            width: f64::from(width - 1),
            height: f64::from(height - 1),
        };
        let parts = [
            (outcomes.first, colours(appearance.piece(Side::First))),
            (outcomes.draws, (hex(0xb0afac), Colour::BLACK)),
            (outcomes.second, colours(appearance.piece(Side::Second))),
        ];
        let finished = f64::from(parts.iter().map(|(count, _)| count).sum::<u32>().max(1));
        let text = area.create_pango_layout(None);
        let mut font = pango::FontDescription::new();
        font.set_absolute_size(11.0 * f64::from(pango::SCALE));
        font.set_weight(pango::Weight::Normal);
        text.set_font_description(Some(&font));
        canvas.rounded(whole, 4.0).inside(|canvas| {
            let mut x = whole.x;
            for (count, (ground, ink)) in parts {
                let share = f64::from(count) / finished;
                let part = Rectangle { x, width: share * whole.width, ..whole };
                canvas.rounded(part, 0.0).fill(ground);
                if part.width >= NARROWEST_NUMBERED {
                    let centre = (x + part.width / 2.0, f64::from(height) / 2.0);
                    canvas.text(&text, &format!("{:.0}%", 100.0 * share), centre, ink);
                }
                x += part.width;
            }
        });
        canvas.rounded(whole, 4.0).stroke(hex(0x8c8c90), 1.0);
    }
}
