//! The names of two people.

use ai_api::{BySide, Side};
use inarow_game::form::Edit;
use inarow_record::MAX_NAME_CHARACTERS;

use crate::prelude::*;

pub struct Names(BySide<(gtk::Entry, glib::SignalHandlerId)>);

#[relm4::component(pub)]
impl SimpleComponent for Names {
    type Init = ();
    type Input = BySide<String>;
    type Output = Edit;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,

            append: &layout::heading(&tr!("Names")),
            append: &model.0.first.0,
            append: &model.0.second.0,
            layout::paragraph("caption dim-label") -> gtk::Label {
                set_label: &tr!("You take the first move in turns."),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Names(BySide::from_fn(|side| {
            let (unnamed, purpose) = match side {
                Side::First => (tr!("Player 1"), tr!("Name of Player 1")),
                Side::Second => (tr!("Player 2"), tr!("Name of Player 2")),
            };
            let entry = gtk::Entry::builder()
                .placeholder_text(unnamed)
                .input_purpose(gtk::InputPurpose::Name);
            let entry = entry.max_length(MAX_NAME_CHARACTERS as i32).build();
            entry.set_accessible_name(&purpose);
            let output = sender.output_sender().clone();
            let handler = entry
                .connect_changed(move |entry| output.emit(Edit::Name(side, entry.text().into())));
            (entry, handler)
        }));
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, names: BySide<String>, _: ComponentSender<Self>) {
        for side in Side::BOTH {
            let (entry, handler) = &self.0[side];
            // While it is typed in, what comes back is a letter or two behind.
            let is_typed_in = entry.focus_child().is_some() && entry.is_sensitive();
            if !is_typed_in && entry.text() != names[side] {
                entry.block_signal(handler);
                entry.set_text(&names[side]);
                entry.unblock_signal(handler);
            }
        }
    }
}
