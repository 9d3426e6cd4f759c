//! Choosing one game from a file that holds several.

use ai_api::BySide;
use inarow_record::Record;

use crate::prelude::*;

/// Gives `chosen` one of the games, and asks which only if there are several.
pub fn ask(
    parent: &impl IsA<gtk::Window>,
    mut records: Vec<Record>,
    chosen: impl FnOnce(Record) + 'static,
) {
    let count = records.len();
    if count < 2 {
        if let Some(record) = records.pop() {
            chosen(record);
        }
        return;
    }
    let body = tr!("The file holds {n} game." | "The file holds {n} games." % count);

    relm4::view! {
        fields = gtk::Box {
            set_orientation: Vertical,
            set_spacing: 12,

            #[name = "number"]
            gtk::SpinButton::with_range(1.0, count as f64, 1.0) {
                set_accessible_name: &tr!("Game"),
                set_halign: Align::Center,
            },
            #[name = "summary"]
            gtk::Label {
                set_label: &describe(&records[0]),
                set_wrap: true,
                set_wrap_mode: WrapMode::WordChar,
                set_justify: gtk::Justification::Center,
                set_max_width_chars: 30,
            },
        }
    }

    let records = std::rc::Rc::new(records);
    let current = move |number: &gtk::SpinButton| records[number.value() as usize - 1].clone();
    let shown = current.clone();
    number.connect_value_changed(move |number| summary.set_label(&describe(&shown(number))));
    confirm::ask_to_open(parent, &tr!("Which Game?"), &body, &fields, move || {
        number.update();
        chosen(current(&number));
    });
}

fn describe(game: &Record) -> String {
    let board = game.board();
    let names = game.names();
    let moves = tr!("{n} move" | "{n} moves" % board.moves().len());
    let players = names.first.zip(names.second);
    let players = players.map(|(first, second)| {
        wording::versus(&BySide::new(wording::isolated(&first), wording::isolated(&second)))
    });
    format!("{} · {moves}\n{}", wording::rules_name(board.rules()), players.unwrap_or_default())
}
