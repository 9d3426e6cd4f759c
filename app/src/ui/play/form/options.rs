//! More Options: what most games do without.

use gtk::prelude::*;
use inarow_core::game::Clock;
use inarow_core::game::form::{Edit, Form};
use relm4::prelude::*;
use tr::tr;

use crate::ui::widgets::layout;
use crate::ui::widgets::picker::{self, Options, Picker};

/// Seconds for the game, and more for each move.
const CLOCKS: [(u32, u32); 7] =
    [(15, 0), (60, 0), (60, 2), (180, 2), (300, 3), (600, 5), (1800, 10)];

pub struct MoreOptions {
    clocks: Controller<Picker<Option<Clock>>>,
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
        let clocks =
            Picker::builder().launch(tr!("Clock")).forward(sender.output_sender(), Edit::Clock);
        let list = layout::boxed_list();
        list.set_margin_top(6);
        list.append(clocks.widget());
        expander.set_child(Some(&list));
        ComponentParts { model: MoreOptions { clocks, was_unusual: false, expander }, widgets: () }
    }

    fn update(&mut self, form: Form, _: ComponentSender<Self>) {
        let mut clocks =
            Vec::from(CLOCKS.map(|(base, increment)| Clock::of_seconds(base, increment)));
        clocks.extend(form.clock().filter(|clock| !clocks.contains(clock)));
        let timed = clocks.into_iter().map(|clock| (Some(clock), clock_name(clock)));
        let named = std::iter::once((None, tr!("None"))).chain(timed).collect();
        self.clocks.emit(picker::Input::Show(Options { named, chosen: Some(form.clock()) }));

        let is_unusual = form.clock().is_some();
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
