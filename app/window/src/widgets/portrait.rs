//! The pictures of the ladder's animals.

use inarow_arena::ladder::Animal;

use crate::prelude::*;

/// An empty picture, which only repeats the name beside it.
pub fn new(side: i32) -> gtk::Image {
    let image = gtk::Image::builder().accessible_role(AccessibleRole::Presentation);
    image.pixel_size(side).valign(Align::Center).visible(false).build()
}

pub trait Portrait {
    /// Shows an animal, or hides the picture.
    fn set_animal(&self, animal: Option<Animal>);
}

impl Portrait for gtk::Image {
    fn set_animal(&self, animal: Option<Animal>) {
        let icon = animal.map(|animal| format!("animal-{animal:?}").to_lowercase());
        if self.icon_name().as_deref() != icon.as_deref() {
            self.set_icon_name(icon.as_deref());
        }
        self.set_visible(animal.is_some());
    }
}
