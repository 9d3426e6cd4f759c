//! The fields of a custom game.

use std::cell::Cell;
use std::rc::Rc;

use ai_api::Rules;

use crate::prelude::*;

#[derive(Clone)]
pub struct CustomRules {
    /// The width, the height and the length of a line.
    numbers: [gtk::SpinButton; 3],
    gravity: gtk::CheckButton,
    exact: gtk::CheckButton,
    /// The rules that are shown. `None` while the fields are being filled in, which is no edit.
    shown: Rc<Cell<Option<Rules>>>,
}

impl SimpleComponent for CustomRules {
    type Init = Rules;
    type Input = Rules;
    type Output = Rules;
    type Root = gtk::Grid;
    type Widgets = ();

    fn init_root() -> gtk::Grid {
        gtk::Grid::builder().row_spacing(6).column_spacing(12).build()
    }

    fn init(rules: Rules, grid: gtk::Grid, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let number =
            |_| gtk::SpinButton::with_range(Rules::MIN_SIDE.into(), Rules::MAX_SIDE.into(), 1.0);
        let check =
            |label, tooltip| gtk::CheckButton::builder().label(label).tooltip_text(tooltip).build();
        let model = CustomRules {
            numbers: std::array::from_fn(number),
            gravity: check(tr!("Gravity"), tr!("Pieces fall to the bottom of their column")),
            exact: check(tr!("Exact Length"), tr!("A longer line does not win")),
            shown: Rc::default(),
        };
        model.show(rules);
        let fields = model.clone();
        let changed = move || {
            if let Some(rules) = fields.read() {
                sender.output_sender().emit(rules);
            }
        };
        let titles = [tr!("Columns"), tr!("Rows"), tr!("Line Length")];
        for ((row, title), field) in (0..).zip(titles).zip(&model.numbers) {
            field.set_accessible_name(&title);
            grid.attach(
                &gtk::Label::builder().label(title).xalign(0.0).hexpand(true).build(),
                0,
                row,
                1,
                1,
            );
            grid.attach(field, 1, row, 1, 1);
            let changed = changed.clone();
            field.connect_value_changed(move |_| changed());
        }
        for (column, check) in [(0, &model.gravity), (1, &model.exact)] {
            grid.attach(check, column, 3, 1, 1);
            let changed = changed.clone();
            check.connect_toggled(move |_| changed());
        }
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, rules: Rules, _: ComponentSender<Self>) {
        self.show(rules);
    }
}

impl CustomRules {
    fn show(&self, rules: Rules) {
        let [width, height, line] = &self.numbers;
        self.shown.set(None);
        width.set_value(rules.width().into());
        height.set_value(rules.height().into());
        line.set_range(Rules::MIN_SIDE.into(), rules.width().max(rules.height()).into());
        line.set_value(rules.line().into());
        self.gravity.set_active(rules.gravity());
        self.exact.set_active(rules.exact());
        self.shown.set(Some(rules));
    }

    /// The rules in the fields. A line that no longer fits the board is shortened. Renju or Caro stays while it can.
    fn read(&self) -> Option<Rules> {
        let old = self.shown.get()?;
        let [width, height, line] = self.numbers.each_ref().map(|field| field.value() as u32);
        let rules = Rules::new(width, height, line.min(width.max(height))).ok()?;
        let rules = rules.with_gravity(self.gravity.is_active()).with_exact(self.exact.is_active());
        if old.renju() {
            Some(rules.with_renju().unwrap_or(rules))
        } else if old.caro() {
            Some(rules.with_caro().unwrap_or(rules))
        } else {
            Some(rules)
        }
    }
}
