//! The people's pictures in the header bar. One click hands the window to another.

use crate::actions::{Action, Place};
use crate::prelude::*;
use crate::shared::{Change, Request, SharedPeople, Shell};
use crate::widgets::width_bin::Width;

pub struct Faces {
    people: SharedPeople,
    shell: Shell,
    row: gtk::Box,
}

impl SimpleComponent for Faces {
    type Init = (SharedPeople, Shell);
    type Input = Change;
    type Output = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::builder().css_classes(["faces"]).build()
    }

    fn init(
        (people, shell): Self::Init,
        row: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        shell.subscribe(sender.input_sender(), |change| change);
        let model = Faces { people, shell, row };
        model.show();
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, change: Change, _: ComponentSender<Self>) {
        if matches!(change, Change::People | Change::Width) {
            self.show();
        }
    }
}

impl Faces {
    fn show(&self) {
        let room = match self.shell.width() {
            Width::Wide => 5,
            Width::Medium => 3,
            Width::Narrow => 1,
        };
        let people = self.people.get();
        self.row.remove_all();
        for person in people.to_choose_from(room) {
            let id = person.id;
            let name = people.name(person);
            let is_present = id == people.present();
            let avatar = adw::Avatar::new(26, Some(&name), true);
            let button =
                gtk::Button::builder().child(&avatar).css_classes(["flat", "circular"]).build();
            button.set_focus_on_click(false);
            button.set_class_active("present", is_present);
            button.set_icon_label(&if is_present {
                tr!("{name} is playing", name)
            } else {
                tr!("Switch to {name}", name)
            });
            let shell = self.shell.clone();
            button.connect_clicked(move |_| {
                shell.request(if is_present {
                    Request::Act(Action::Show(Place::People))
                } else {
                    Request::TurnTo(id)
                });
            });
            self.row.append(&button);
        }
    }
}
