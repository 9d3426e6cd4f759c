//! The Lab page. What runs in one of its sections goes on while anything else shows.

mod learning;
mod options;
mod plugins;
mod room;
mod tournament;

use learning::Learning;
use plugins::PluginList;
use room::Room;
use tournament::Tournaments;

use crate::actions::LabSection;
use crate::prelude::*;
use crate::shared::Context;
use crate::widgets::lazy::Lazy;

pub struct LabPage {
    sections: gtk::Stack,
    learning: Lazy<Learning>,
    tournaments: Lazy<Tournaments>,
    room: Lazy<Room>,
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

            #[name = "switcher"]
            gtk::StackSwitcher {
                add_css_class: "sections",
                set_stack: Some(sections),
                set_accessible_name: &tr!("Lab"),
                set_halign: Align::Center,
                set_margin_vertical: 12,
            },
            #[local_ref]
            sections -> gtk::Stack {
                set_vexpand: true,
                set_hhomogeneous: false,
                set_vhomogeneous: false,
                add_titled: (model.learning.widget(), None, &tr!("Learning")),
                add_titled: (model.tournaments.widget(), None, &tr!("Tournament")),
                add_titled: (model.room.widget(), None, &tr!("Room")),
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
            room: Lazy::new(context.clone()),
            plugins: Lazy::new(context),
        };
        let sections = &model.sections;
        let widgets = view_output!();
        // Four titles do not fit a narrow window in every language.
        for button in widgets.switcher.observe_children().iter::<glib::Object>().flatten() {
            let label = button.downcast::<gtk::Button>().ok().and_then(|it| it.child());
            if let Some(label) = label.and_downcast::<gtk::Label>() {
                label.set_ellipsize(EllipsizeMode::End);
            }
        }
        ComponentParts { model, widgets }
    }

    fn update(&mut self, section: LabSection, _: ComponentSender<Self>) {
        self.sections.set_visible_child(match section {
            LabSection::Learning => self.learning.widget(),
            LabSection::Tournament => self.tournaments.widget(),
            LabSection::Room => self.room.widget(),
            LabSection::Plugins => self.plugins.widget(),
        });
    }
}
