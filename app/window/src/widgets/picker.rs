//! A list row that chooses one of some values.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use inarow_model::Options;

pub struct Picker<T> {
    pub row: adw::ComboRow,
    named: Rc<RefCell<Vec<(T, String)>>>,
    handler: gtk::glib::SignalHandlerId,
}

impl<T: Clone + PartialEq + 'static> Picker<T> {
    /// Creates an empty row, which sends `page` a message for each value that the user chooses.
    pub fn new<M: 'static>(title: String, page: &relm4::Sender<M>, message: fn(T) -> M) -> Self {
        let row = adw::ComboRow::builder().title(title).build();
        let named = Rc::new(RefCell::new(Vec::<(T, String)>::new()));
        let offered = named.clone();
        let page = page.clone();
        let handler = row.connect_selected_notify(move |row| {
            if let Some((value, _)) = offered.borrow().get(row.selected() as usize) {
                drop(page.send(message(value.clone())));
            }
        });
        Picker { row, named, handler }
    }

    pub fn show(&self, Options { named, chosen }: Options<T>) {
        let index = named.iter().position(|(value, _)| Some(value) == chosen.as_ref());
        self.row.block_signal(&self.handler);
        if named != *self.named.borrow() {
            self.row
                .set_model(Some(&super::layout::string_list(named.iter().map(|(_, name)| name))));
            self.named.replace(named);
        }
        self.row.set_selected(index.unwrap_or_default() as u32);
        self.row.unblock_signal(&self.handler);
    }
}
