//! The Lab page. What runs in one of its sections goes on while anything else shows.

mod learning;
mod options;
mod plugins;
mod tournament;

use learning::Learning;
use plugins::PluginList;
use tournament::Tournaments;

use crate::actions::LabSection;
use crate::prelude::*;
use crate::shared::Context;
use crate::widgets::lazy::Lazy;

pub struct LabPage {
    sections: gtk::Stack,
    learning: Lazy<Learning>,
    tournaments: Lazy<Tournaments>,
    plugins: Lazy<PluginList>,
}

#[relm4::component(pub)]
impl SimpleComponent for LabPage {
    type Init = Context;
    type Input = LabSection;
    type Output = ();

    view! {
        gtk::Box {
            set_orientation: Vertical,

            gtk::StackSwitcher {
                set_stack: Some(sections),
                set_accessible_name: &tr!("Lab"),
                set_halign: Align::Center,
                set_margin_all: 12,
            },
            #[local_ref]
            sections -> gtk::Stack {
                set_vexpand: true,
                set_hhomogeneous: false,
                set_vhomogeneous: false,
                add_titled: (model.learning.widget(), None, &tr!("Learning")),
                add_titled: (model.tournaments.widget(), None, &tr!("Tournament")),
                add_titled: (model.plugins.widget(), None, &tr!("Plugins")),
            },
        }
    }

    fn init(
        context: Context,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = LabPage {
            sections: gtk::Stack::new(),
            learning: Lazy::new(context.clone()),
            tournaments: Lazy::new(context.clone()),
            plugins: Lazy::new(context),
        };
        let sections = &model.sections;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, section: LabSection, _: ComponentSender<Self>) {
        self.sections.set_visible_child(match section {
            LabSection::Learning => self.learning.widget(),
            LabSection::Tournament => self.tournaments.widget(),
            LabSection::Plugins => self.plugins.widget(),
        });
    }
}
