//! Asking for the rules of a game whose file does not state them.

use ai_api::Rules;

use crate::prelude::*;

/// The rules for five in a row that the list offers. Each stands for its variant on any board.
const VARIANTS: [Rules; 5] = [
    Rules::GOMOKU,
    Rules::GOMOKU.with_exact(true),
    Rules::RENJU,
    Rules::CARO,
    Rules::CARO.with_exact(true),
];

#[derive(Clone)]
struct Fields {
    variant: gtk::DropDown,
    width: gtk::SpinButton,
    height: gtk::SpinButton,
    line: gtk::SpinButton,
    gravity: gtk::CheckButton,
}

/// Starts from `current`, and tells `chosen` the rules unless the user cancels.
pub fn ask(parent: &impl IsA<gtk::Window>, current: Rules, chosen: impl FnOnce(Rules) + 'static) {
    let body = wording::rules_summary(current);
    let fields = Fields::showing(current);
    let answered = fields.clone();
    let dialog =
        confirm::ask_to_open(parent, &tr!("Which Rules?"), &body, &fields.grid(), move || {
            // A number that was typed counts even if the focus has not left it.
            for number in answered.numbers() {
                number.update();
            }
            if let Some(rules) = answered.rules() {
                chosen(rules);
            }
        });
    let weak_dialog = dialog.downgrade();
    fields.connect_changed(move |rules| {
        let Some(dialog) = weak_dialog.upgrade() else { return };
        dialog.set_response_enabled("open", rules.is_some());
        dialog.set_body(&match rules {
            Some(rules) => wording::rules_summary(rules),
            None => tr!("No game has these rules."),
        });
    });
}

impl Fields {
    fn showing(rules: Rules) -> Fields {
        let names = VARIANTS.map(wording::variant_name);
        let variant = gtk::DropDown::from_strings(&names.each_ref().map(String::as_str));
        let traits = |rules: Rules| (rules.exact(), rules.renju(), rules.caro());
        let selected = VARIANTS.iter().position(|&it| traits(it) == traits(rules));
        variant.set_selected(selected.unwrap_or_default() as u32);
        let number = |value: u8| {
            let field =
                gtk::SpinButton::with_range(Rules::MIN_SIDE.into(), Rules::MAX_SIDE.into(), 1.0);
            field.set_value(value.into());
            field
        };
        let gravity = gtk::CheckButton::with_label(&tr!("Gravity"));
        gravity.set_active(rules.gravity());
        Fields {
            variant,
            width: number(rules.width()),
            height: number(rules.height()),
            line: number(rules.line()),
            gravity,
        }
    }

    fn grid(&self) -> gtk::Grid {
        let grid = gtk::Grid::builder().row_spacing(6).column_spacing(12).build();
        let rows: [(String, &gtk::Widget); 4] = [
            (tr!("Rules"), self.variant.upcast_ref()),
            (tr!("Columns"), self.width.upcast_ref()),
            (tr!("Rows"), self.height.upcast_ref()),
            (tr!("Line Length"), self.line.upcast_ref()),
        ];
        for (row, (title, field)) in (0..).zip(&rows) {
            let label = gtk::Label::builder().label(title).xalign(0.0).hexpand(true);
            grid.attach(&label.build(), 0, row, 1, 1);
            field.set_accessible_name(title);
            grid.attach(*field, 1, row, 1, 1);
        }
        grid.attach(&self.gravity, 0, rows.len() as i32, 2, 1);
        grid
    }

    fn numbers(&self) -> [&gtk::SpinButton; 3] {
        [&self.width, &self.height, &self.line]
    }

    fn connect_changed(&self, changed: impl Fn(Option<Rules>) + Clone + 'static) {
        let fields = self.clone();
        let report = move || changed(fields.rules());
        for number in self.numbers() {
            let report = report.clone();
            number.connect_value_changed(move |_| report());
        }
        let report_gravity = report.clone();
        self.gravity.connect_toggled(move |_| report_gravity());
        self.variant.connect_selected_notify(move |_| report());
    }

    /// `None` if the fields contradict each other, as renju with gravity does.
    fn rules(&self) -> Option<Rules> {
        let [width, height, line] = self.numbers().map(|field| field.value() as u32);
        let variant = VARIANTS.get(self.variant.selected() as usize)?;
        let plain = Rules::new(width, height, line).ok()?.with_gravity(self.gravity.is_active());
        if variant.renju() {
            plain.with_renju().ok()
        } else if variant.caro() {
            plain.with_exact(variant.exact()).with_caro().ok()
        } else {
            Some(plain.with_exact(variant.exact()))
        }
    }
}
