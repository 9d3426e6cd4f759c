//! The card for setting up a position.

use ai_api::Side;
use inarow_model::study::{Event, SetUpEdit};

use crate::prelude::*;
use crate::widgets::radio_group::{Choice, RadioGroup, Radios};

#[derive(Debug)]
pub struct State {
    pub appearance: Appearance,
    pub brush: Side,
    pub turn: Side,
}

pub struct SetUp {
    brush: Controller<RadioGroup>,
    turn: Controller<RadioGroup>,
}

#[relm4::component(pub)]
impl SimpleComponent for SetUp {
    type Init = ();
    type Input = State;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,

            gtk::Box {
                set_homogeneous: true,
                set_vexpand: true,

                append: model.brush.widget(),
                append: model.turn.widget(),
            },
            gtk::Box {
                set_spacing: 6,

                button(tr!("Clear Board"), SetUpEdit::Clear) -> gtk::Button {
                    set_hexpand: true,
                    set_halign: Align::Start,
                },
                append: &button(tr!("Cancel"), SetUpEdit::Cancel),
                button(tr!("Done"), SetUpEdit::Done) -> gtk::Button {
                    add_css_class: "suggested-action",
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let page = sender.output_sender();
        let sides = |title, edit: fn(Side) -> SetUpEdit| {
            RadioGroup::builder()
                .launch((title, 1))
                .forward(page, move |index| Event::SetUp(edit(Side::BOTH[index])))
        };
        let button = |label: String, edit| {
            let button = gtk::Button::new();
            let page = page.clone();
            button.set_shrinking_label(&label);
            button.connect_clicked(move |_| page.emit(Event::SetUp(edit)));
            button
        };
        let model = SetUp {
            brush: sides(tr!("Place or Remove"), SetUpEdit::Brush),
            turn: sides(tr!("To Move"), SetUpEdit::Turn),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, State { appearance, brush, turn }: State, _: ComponentSender<Self>) {
        let choices =
            Side::BOTH.map(|side| Choice::plain(wording::piece_name(appearance.piece(side))));
        for (group, side) in [(&self.brush, brush), (&self.turn, turn)] {
            group.emit(Radios { choices: choices.to_vec(), selected: side as usize });
        }
    }
}
