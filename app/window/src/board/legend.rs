//! What each mark on the board means.

use ai_api::{Board, Cell, Diagram, Mark, MoveValue, Rules, Value};
use inarow_model::study::StoredMove;
use inarow_store::Look;

use super::{Notes, Scene, picture};
use crate::prelude::*;

const RULES: Rules = Rules::TIC_TAC_TOE;
const CELL: Cell = Cell::new(0, 0);
const SAMPLE_SIDE: i32 = 42;

fn entries() -> [(Notes, String); 10] {
    let sign = |mark| Notes {
        diagram: Some(Diagram::on_board(RULES, [(CELL, mark)])),
        ..Notes::default()
    };
    let tag = |value| Notes {
        values: vec![MoveValue { cell: CELL, value, score: None }],
        ..Notes::default()
    };
    let stored =
        |is_own| Notes { stored: vec![StoredMove { cell: CELL, is_own }], ..Notes::default() };
    [
        (sign(Mark::Move), tr!("The move that is meant")),
        (sign(Mark::Winner), tr!("A piece that is part of the threat")),
        (sign(Mark::Free), tr!("A free cell that the threat needs")),
        (
            Notes { line: vec![CELL], ..Notes::default() },
            tr!("Moves that could follow, in their order"),
        ),
        (tag(Value::Win(5)), tr!("Proven to win in three moves")),
        (tag(Value::Loss(6)), tr!("Proven to lose in three moves")),
        (tag(Value::Draw), tr!("Proven to draw")),
        (tag(Value::Estimate(0.6)), tr!("An estimate of the chances")),
        (stored(true), tr!("A stored move")),
        (stored(false), tr!("A move that is stored in another order, or turned")),
    ]
}

pub fn button() -> gtk::MenuButton {
    let button = gtk::MenuButton::builder().icon_name("help-about-symbolic").focus_on_click(false);
    let button = button.direction(gtk::ArrowType::Up).valign(Align::Center).build();
    button.add_css_class("flat");
    button.set_icon_label(&tr!("Legend"));
    button.set_create_popup_func(|button| {
        if button.popover().is_none() {
            button.set_popover(Some(&gtk::Popover::builder().child(&table()).build()));
        }
    });
    button
}

fn table() -> gtk::Grid {
    let table = gtk::Grid::builder().column_spacing(12).css_classes(["padded"]).build();
    for (row, (notes, meaning)) in (0..).zip(entries()) {
        let blank = Scene::plain(Board::new(RULES), Appearance::plain(Look::Stones, RULES));
        let sample = layout::decoration(SAMPLE_SIDE, SAMPLE_SIDE);
        sample.set_draw_func(picture::sample(Scene { notes, ..blank }, CELL));
        let text = gtk::Label::builder().label(meaning).xalign(0.0).wrap(true).max_width_chars(28);
        table.attach(&sample, 0, row, 1, 1);
        table.attach(&text.build(), 1, row, 1, 1);
    }
    table
}
