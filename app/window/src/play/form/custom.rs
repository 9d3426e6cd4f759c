//! The fields of a custom game.

use std::cell::Cell;
use std::rc::Rc;

use ai_api::Rules;
use gtk::prelude::*;
use relm4::prelude::*;
use tr::tr;

use crate::widgets::accessible::Accessible;

pub struct CustomRules {
    rules: Rc<Cell<Rules>>,
}

#[derive(Clone)]
struct Fields {
    width: gtk::SpinButton,
    height: gtk::SpinButton,
    line: gtk::SpinButton,
    gravity: gtk::CheckButton,
    exact: gtk::CheckButton,
}

impl Fields {
    /// The rules in the fields. A line that no longer fits the board is shortened. Renju or Caro stays while it can.
    fn read(&self, old: Rules) -> Option<Rules> {
        let [width, height, line] =
            [&self.width, &self.height, &self.line].map(|field| field.value() as u32);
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

#[relm4::component(pub)]
impl SimpleComponent for CustomRules {
    type Init = Rules;
    type Input = Rules;
    type Output = Rules;

    view! {
        gtk::Grid {
            set_row_spacing: 6,
            set_column_spacing: 12,

            attach[0, 0, 1, 1] = &gtk::Label { set_label: &tr!("Columns"), set_xalign: 0.0, set_hexpand: true },
            #[local_ref]
            attach[1, 0, 1, 1] = width -> gtk::SpinButton {
                set_accessible_name: &tr!("Columns"),
                #[watch]
                #[block_signal(width_changed)]
                set_value: model.rules.get().width().into(),
                connect_value_changed[changed] => move |_| changed() @width_changed,
            },
            attach[0, 1, 1, 1] = &gtk::Label { set_label: &tr!("Rows"), set_xalign: 0.0 },
            #[local_ref]
            attach[1, 1, 1, 1] = height -> gtk::SpinButton {
                set_accessible_name: &tr!("Rows"),
                #[watch]
                #[block_signal(height_changed)]
                set_value: model.rules.get().height().into(),
                connect_value_changed[changed] => move |_| changed() @height_changed,
            },
            attach[0, 2, 1, 1] = &gtk::Label { set_label: &tr!("Line Length"), set_xalign: 0.0 },
            #[local_ref]
            attach[1, 2, 1, 1] = line -> gtk::SpinButton {
                set_accessible_name: &tr!("Line Length"),
                #[watch]
                #[block_signal(line_changed)]
                set_range: (Rules::MIN_SIDE.into(), model.rules.get().width().max(model.rules.get().height()).into()),
                #[watch]
                #[block_signal(line_changed)]
                set_value: model.rules.get().line().into(),
                connect_value_changed[changed] => move |_| changed() @line_changed,
            },
            #[local_ref]
            attach[0, 3, 1, 1] = gravity -> gtk::CheckButton {
                set_tooltip: &tr!("Pieces fall to the bottom of their column"),
                #[watch]
                #[block_signal(gravity_changed)]
                set_active: model.rules.get().gravity(),
                connect_toggled[changed] => move |_| changed() @gravity_changed,
            },
            #[local_ref]
            attach[1, 3, 1, 1] = exact -> gtk::CheckButton {
                set_tooltip: &tr!("A longer line does not win"),
                #[watch]
                #[block_signal(exact_changed)]
                set_active: model.rules.get().exact(),
                connect_toggled[changed] => move |_| changed() @exact_changed,
            },
        }
    }

    fn init(rules: Rules, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = CustomRules { rules: Rc::new(Cell::new(rules)) };
        let number =
            || gtk::SpinButton::with_range(Rules::MIN_SIDE.into(), Rules::MAX_SIDE.into(), 1.0);
        let fields = Fields {
            width: number(),
            height: number(),
            line: number(),
            gravity: gtk::CheckButton::with_label(&tr!("Gravity")),
            exact: gtk::CheckButton::with_label(&tr!("Exact Length")),
        };
        let Fields { width, height, line, gravity, exact } = &fields.clone();
        let shown = model.rules.clone();
        let changed = move || {
            if let Some(rules) = fields.read(shown.get()) {
                sender.output_sender().emit(rules);
            }
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, rules: Rules, _: ComponentSender<Self>) {
        self.rules.set(rules);
    }
}
