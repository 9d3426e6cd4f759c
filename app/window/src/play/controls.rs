//! Start or Stop, and Exit, under the form.

use crate::actions::Action;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub is_in_play: bool,
    /// Whether no button by the board is the likelier next step.
    pub suggests_start: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Controls {
    type Init = ();
    type Input = Controls;
    /// Start or Stop was pressed.
    type Output = ();

    view! {
        gtk::Box {
            set_spacing: 6,
            set_homogeneous: true,
            set_margin_horizontal: 18,
            set_margin_vertical: 12,

            gtk::Button {
                #[watch]
                set_shrinking_label: &if model.is_in_play { tr!("Stop Game") } else { tr!("Start Game") },
                #[watch]
                set_class_active: ("suggested-action", model.suggests_start),
                output_on_click: (&sender, || ()),
            },
            gtk::Button {
                set_label: &tr!("Exit"),
                #[watch]
                set_sensitive: !model.is_in_play,
                connect_clicked => |button| drop(button.activate_action(&Action::Quit.name(), None)),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Controls::default();
        let widgets = view_output!();
        double_click::count_once(&root);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: Controls, _: ComponentSender<Self>) {
        *self = state;
    }
}
