//! The games as a list model. An object is made only for a row that is asked for.

use std::cell::RefCell;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gio, glib};
use inarow_store::Listed;

glib::wrapper! {
    pub struct GameList(ObjectSubclass<Inner>) @implements gio::ListModel;
}

impl Default for GameList {
    fn default() -> GameList {
        glib::Object::new()
    }
}

impl GameList {
    /// Rows that are the same at either end stay, so that the list keeps its place.
    pub fn show(&self, games: Vec<Listed>) {
        let old = self.imp().0.replace(games);
        let (start, removed, added) = {
            let new = self.imp().0.borrow();
            let start = old.iter().zip(&*new).take_while(|(old, new)| old == new).count();
            let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
            let kept = start + ends.take_while(|(old, new)| old == new).count();
            (start, old.len() - kept, new.len() - kept)
        };
        self.items_changed(start as u32, removed as u32, added as u32);
    }
}

#[derive(Default)]
pub struct Inner(RefCell<Vec<Listed>>);

#[glib::object_subclass]
impl ObjectSubclass for Inner {
    const NAME: &'static str = "InARowGameList";
    type Type = GameList;
    type Interfaces = (gio::ListModel,);
}

impl ObjectImpl for Inner {}

impl ListModelImpl for Inner {
    fn item_type(&self) -> glib::Type {
        glib::BoxedAnyObject::static_type()
    }

    fn n_items(&self) -> u32 {
        self.0.borrow().len() as u32
    }

    fn item(&self, position: u32) -> Option<glib::Object> {
        let listed = self.0.borrow().get(position as usize)?.clone();
        Some(glib::BoxedAnyObject::new(listed).upcast())
    }
}
