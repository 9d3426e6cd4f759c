//! More Options: what most games do without.

use ai_api::Rules;
use inarow_game::form::{Edit, Form, Players};
use inarow_game::{Clock, OpeningRule};
use inarow_model::Options;

use crate::prelude::*;

/// Seconds for the game, and more for each move.
const CLOCKS: [(u32, u32); 7] =
    [(15, 0), (60, 0), (60, 2), (180, 2), (300, 3), (600, 5), (1800, 10)];

pub struct MoreOptions {
    clocks: Picker<Option<Clock>>,
    rules: Picker<Rules>,
    openings: Picker<Option<OpeningRule>>,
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
        let clocks = Picker::new(tr!("Clock"), sender.output_sender(), Edit::Clock);
        let rules = Picker::new(tr!("Rule"), sender.output_sender(), Edit::Rule);
        let openings = Picker::new(tr!("Opening"), sender.output_sender(), Edit::Opening);
        let list = layout::boxed_list();
        list.set_margin_top(6);
        for row in [&rules.row, &openings.row, &clocks.row] {
            list.append(row);
        }
        // Tab would go into the closed list, which GTK 4.22 has taken out of the window.
        expander.bind_property("expanded", &list, "visible").sync_create().build();
        expander.set_accessible_name(&tr!("More Options"));
        expander.set_child(Some(&list));
        ComponentParts {
            model: MoreOptions { clocks, rules, openings, was_unusual: false, expander },
            widgets: (),
        }
    }

    fn update(&mut self, form: Form, _: ComponentSender<Self>) {
        let usual = CLOCKS.map(|(base, increment)| Clock::of_seconds(base, increment));
        let unusual = form.clock().filter(|clock| !usual.contains(clock));
        let mut named = vec![(None, tr!("None"))];
        named
            .extend(usual.into_iter().chain(unusual).map(|clock| (Some(clock), clock_name(clock))));
        self.clocks.show(Options { named, chosen: Some(form.clock()) });

        let variants = form.variants();
        let named = variants.iter().map(|&rules| (rules, wording::variant_name(rules))).collect();
        self.rules.show(Options { named, chosen: Some(form.rules()) });
        let mut named = vec![(None, tr!("Free"))];
        named.extend(OpeningRule::ALL.map(|rule| (Some(rule), rule.title().to_owned())));
        self.openings.show(Options { named, chosen: Some(form.opening()) });
        let rows = [
            (&self.rules.row, variants.len() > 1),
            (&self.openings.row, OpeningRule::fits(form.rules())),
            (&self.clocks.row, form.players() != Players::Computers),
        ];
        for (row, applies) in rows {
            row.set_visible(applies);
        }
        self.expander.set_visible(rows.iter().any(|&(_, applies)| applies));

        let is_unusual =
            form.clock().is_some() || form.opening().is_some() || form.rules() != variants[0];
        if is_unusual && !self.was_unusual {
            self.expander.set_expanded(true);
        }
        self.was_unusual = is_unusual;
    }
}

fn clock_name(clock: Clock) -> String {
    let base = match clock.base().as_secs() {
        seconds if seconds % 60 == 0 => tr!("{minutes} min", minutes = seconds / 60),
        seconds => tr!("{seconds} s", seconds),
    };
    match clock.increment().as_secs() {
        0 => base,
        seconds => format!("{base} + {}", tr!("{seconds} s", seconds)),
    }
}
