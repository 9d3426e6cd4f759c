//! The choice of a plugin's level: radio buttons for a few, and a list for many.

use inarow_model::Options;

use crate::prelude::*;
use crate::widgets::radio_group::{RadioGroup, Radios};

/// More buttons than these would crowd the first screen.
const MOST_RADIOS: usize = 6;

pub struct Levels {
    radios: Controller<RadioGroup>,
    list: Picker<usize, gtk::DropDown>,
    is_listed: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Levels {
    type Init = ();
    type Input = Radios;
    /// The index that the user chose.
    type Output = usize;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_margin_top: 6,

            #[local_ref]
            radios -> gtk::Box {
                #[watch]
                set_visible: !model.is_listed,
            },
            gtk::Box {
                set_orientation: Vertical,
                set_spacing: 6,
                #[watch]
                set_visible: model.is_listed,

                append: &layout::heading(&tr!("Level")),
                append: &model.list.row,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let model = Levels {
            radios: RadioGroup::builder().launch((tr!("Level"), 2)).forward(output, |index| index),
            list: Picker::drop_down(tr!("Level"), output, |index| index).shrinking(),
            is_listed: false,
        };
        let radios = model.radios.widget();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, levels: Radios, _: ComponentSender<Self>) {
        self.is_listed = levels.choices.len() > MOST_RADIOS;
        if self.is_listed {
            let named = levels.choices.into_iter().map(|choice| choice.label).enumerate().collect();
            self.list.show(Options { named, chosen: Some(levels.selected) });
        } else {
            self.radios.emit(levels);
        }
    }
}
