//! A row for one of a plugin's options, with the control that suits its kind.

use gtk::glib::markup_escape_text;
use inarow_host::{OptionInfo, OptionKind};

use crate::prelude::*;

/// A real number moves by about this share of its range.
const STEP_SHARE: f64 = 0.01;

/// Makes the row. `changed` is given only values that the option allows.
pub fn row(option: &OptionInfo, value: f64, changed: impl Fn(f64) + 'static) -> adw::ActionRow {
    let row = match option.kind {
        OptionKind::Switch => {
            let switch = layout::switch(&option.name, value != 0.0, move |it| changed(it.into()));
            beside(&option.name, switch.upcast_ref())
        }
        OptionKind::Integer(least, most) => number(option, value, (least, most, 0), changed),
        OptionKind::Real(least, most) => {
            let digits = -((most - least) * STEP_SHARE).log10().floor();
            number(option, value, (least, most, digits.clamp(1.0, 12.0) as u32), changed)
        }
        OptionKind::Choice(ref choices) => {
            let names = layout::string_list(choices.iter().map(|choice| &choice.name));
            let row = adw::ComboRow::builder().model(&names).build();
            row.set_selected(value as u32);
            row.connect_selected_notify(move |row| {
                if row.selected() < names.n_items() {
                    changed(row.selected().into());
                }
            });
            row.upcast()
        }
    };
    row.set_use_markup(true);
    row.set_title(&markup_escape_text(&option.name));
    row.set_subtitle(&markup_escape_text(&option.description));
    row
}

fn number(
    option: &OptionInfo,
    value: f64,
    (least, most, digits): (f64, f64, u32),
    changed: impl Fn(f64) + 'static,
) -> adw::ActionRow {
    let scale = 10_f64.powi(digits as i32);
    let range = gtk::Adjustment::new(value, least, most, 1.0 / scale, 10.0 / scale, 0.0);
    let spin = gtk::SpinButton::builder().adjustment(&range).digits(digits).width_chars(6).build();
    spin.connect_value_changed(move |spin| {
        changed(((spin.value() * scale).round() / scale).clamp(least, most));
    });
    beside(&option.name, spin.upcast_ref())
}

/// A row with a whole number from 1 to `most`, and the row's field.
pub fn count_row(
    title: &str,
    value: u32,
    most: u32,
    changed: impl Fn(u32) + 'static,
) -> (adw::ActionRow, gtk::SpinButton) {
    let field = gtk::SpinButton::with_range(1.0, most.into(), 1.0);
    field.set_value(value.into());
    field.connect_value_changed(move |field| changed(field.value() as u32));
    let row = beside(title, field.upcast_ref());
    row.set_title(title);
    (row, field)
}

fn beside(name: &str, control: &gtk::Widget) -> adw::ActionRow {
    control.set_valign(Align::Center);
    control.set_accessible_name(name);
    let row = adw::ActionRow::new();
    row.add_suffix(control);
    row
}
