//! More Options: what most games do without.

use ai_api::Rules;
use inarow_game::OpeningRule;
use inarow_game::form::{Edit, Form, Players};
use inarow_model::Options;

use super::clock::{self, ClockChooser};
use crate::prelude::*;
use crate::widgets::lazy::Lazy;

pub struct MoreOptions {
    conditions: Lazy<Conditions>,
    /// Whether the last form had an option that is not the usual one.
    was_unusual: bool,
    expander: gtk::Expander,
}

impl SimpleComponent for MoreOptions {
    type Init = ();
    type Input = Form;
    type Output = Edit;
    type Root = gtk::Expander;
    type Widgets = ();

    fn init_root() -> gtk::Expander {
        gtk::Expander::new(Some(&tr!("More Options")))
    }

    fn init(
        (): (),
        expander: gtk::Expander,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let conditions = Lazy::forwarding((), sender.output_sender(), |edit| edit);
        // Tab would go into the closed list, which GTK 4.22 has taken out of the window.
        expander.bind_property("expanded", conditions.widget(), "visible").sync_create().build();
        expander.set_accessible_name(&tr!("More Options"));
        expander.set_child(Some(conditions.widget()));
        ComponentParts {
            model: MoreOptions { conditions, was_unusual: false, expander },
            widgets: (),
        }
    }

    fn update(&mut self, form: Form, _: ComponentSender<Self>) {
        self.expander.set_visible(has_variants(&form) || has_openings(&form) || has_clock(&form));
        let is_unusual = form.clock().is_some()
            || form.opening().is_some()
            || form.rules() != form.variants()[0];
        self.conditions.emit(form);
        if is_unusual && !self.was_unusual {
            self.expander.set_expanded(true);
        }
        self.was_unusual = is_unusual;
    }
}

fn has_variants(form: &Form) -> bool {
    form.variants().len() > 1
}

fn has_openings(form: &Form) -> bool {
    !OpeningRule::of_game(form.rules()).is_empty()
}

fn has_clock(form: &Form) -> bool {
    form.players() != Players::Computers
}

/// The rule, the opening and the clock.
struct Conditions {
    rules: Picker<Rules>,
    openings: Picker<Option<OpeningRule>>,
    list: gtk::ListBox,
    clocks: Controller<ClockChooser>,
}

impl SimpleComponent for Conditions {
    type Init = ();
    type Input = Form;
    type Output = Edit;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::builder().orientation(Vertical).spacing(6).margin_top(6).build()
    }

    fn init((): (), root: gtk::Box, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let model = Conditions {
            rules: Picker::new(tr!("Rule"), output, Edit::Rule),
            openings: Picker::new(tr!("Opening"), output, Edit::Opening),
            list: layout::boxed_list(),
            clocks: ClockChooser::builder().launch(()).forward(output, Edit::Clock),
        };
        model.list.append(&model.rules.row);
        model.list.append(&model.openings.row);
        root.append(&model.list);
        root.append(model.clocks.widget());
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, form: Form, _: ComponentSender<Self>) {
        let named = form
            .variants()
            .into_iter()
            .map(|rules| (rules, wording::variant_name(rules)))
            .collect();
        self.rules.show(Options { named, chosen: Some(form.rules()) });
        let mut named = vec![(None, tr!("Free"))];
        named.extend(
            OpeningRule::of_game(form.rules())
                .into_iter()
                .map(|rule| (Some(rule), rule.title().to_owned())),
        );
        self.openings.show(Options { named, chosen: Some(form.opening()) });
        self.clocks.emit(clock::Input::Show(form.clock()));

        let has_openings = has_openings(&form);
        self.rules.row.set_visible(has_variants(&form));
        self.openings.row.set_visible(has_openings);
        self.list.set_visible(has_variants(&form) || has_openings);
        self.clocks.widget().set_visible(has_clock(&form));
    }
}
