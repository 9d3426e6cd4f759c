//! The buttons under the form.

use gtk::prelude::*;
use relm4::prelude::*;
use tr::tr;

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub running: bool,
    pub can_continue: bool,
    pub can_exit: bool,
}

#[derive(Debug)]
pub enum Pressed {
    StartOrStop,
    Continue,
    Exit,
}

#[relm4::component(pub)]
impl SimpleComponent for Controls {
    type Init = ();
    type Input = Controls;
    type Output = Pressed;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            set_margin_all: 18,
            set_margin_top: 9,

            gtk::Button {
                set_label: &tr!("Continue"),
                add_css_class: "suggested-action",
                #[watch]
                set_visible: model.can_continue,
                connect_clicked[sender] => move |_| sender.output_sender().emit(Pressed::Continue),
            },
            gtk::Box {
                set_spacing: 6,
                set_homogeneous: true,

                gtk::Button {
                    #[watch]
                    set_label: &if model.running { tr!("Stop Game") } else { tr!("Start Game") },
                    #[watch]
                    set_class_active: ("suggested-action", !model.running && !model.can_continue),
                    connect_clicked[sender] => move |_| sender.output_sender().emit(Pressed::StartOrStop),
                },
                gtk::Button {
                    set_label: &tr!("Exit"),
                    #[watch]
                    set_sensitive: model.can_exit,
                    connect_clicked[sender] => move |_| sender.output_sender().emit(Pressed::Exit),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Controls::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: Controls, _: ComponentSender<Self>) {
        *self = state;
    }
}
