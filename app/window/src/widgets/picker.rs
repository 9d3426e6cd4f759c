//! A list row, or a drop-down, that chooses one of some values.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::glib;
use inarow_model::Options;

use super::accessible::Accessible;

/// Both kinds of `row` have the properties `model` and `selected`.
pub struct Picker<T, W = adw::ComboRow> {
    pub row: W,
    title: String,
    named: Rc<RefCell<Vec<(T, String)>>>,
    handler: glib::SignalHandlerId,
}

impl<T: Clone + PartialEq + 'static> Picker<T> {
    /// Creates an empty row, which sends `page` a message for each value that the user chooses.
    pub fn new<M: 'static>(title: String, page: &relm4::Sender<M>, message: fn(T) -> M) -> Self {
        Picker::on(adw::ComboRow::builder().title(&title).build(), title, page, message)
    }
}

impl<T: Clone + PartialEq + 'static> Picker<T, gtk::DropDown> {
    /// Like [`Picker::new`], for a bar. Only a screen reader says the title.
    pub fn drop_down<M: 'static>(
        title: String,
        page: &relm4::Sender<M>,
        message: fn(T) -> M,
    ) -> Self {
        Picker::on(gtk::DropDown::builder().tooltip_text(&title).build(), title, page, message)
    }

    /// Cuts a long name off in the button, so that it widens nothing. The open list shows it whole.
    pub fn shrinking(self) -> Self {
        let factory = gtk::SignalListItemFactory::new();
        factory.connect_bind(|_, item| {
            let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
            let text = item.item().and_downcast::<gtk::StringObject>().map(|it| it.string());
            let label = gtk::Label::builder()
                .label(text.unwrap_or_default())
                .xalign(0.0)
                .max_width_chars(16);
            item.set_child(Some(&label.ellipsize(gtk::pango::EllipsizeMode::End).build()));
        });
        self.row.set_list_factory(self.row.factory().as_ref());
        self.row.set_factory(Some(&factory));
        self
    }
}

impl<T: Clone + PartialEq + 'static, W: IsA<gtk::Widget>> Picker<T, W> {
    fn on<M: 'static>(row: W, title: String, page: &relm4::Sender<M>, message: fn(T) -> M) -> Self {
        let named = Rc::new(RefCell::new(Vec::<(T, String)>::new()));
        let offered = named.clone();
        let page = page.clone();
        let handler = row.connect_notify_local(Some("selected"), move |row, _| {
            if let Some((value, _)) = offered.borrow().get(row.property::<u32>("selected") as usize)
            {
                drop(page.send(message(value.clone())));
            }
        });
        Picker { row, title, named, handler }
    }

    pub fn show(&self, Options { named, chosen }: Options<T>) {
        let index =
            named.iter().position(|(value, _)| Some(value) == chosen.as_ref()).unwrap_or_default();
        if let Some((_, name)) = named.get(index)
            && self.row.is::<gtk::DropDown>()
        {
            self.row.set_drop_down_names(&self.title, name);
        }
        self.row.block_signal(&self.handler);
        // A list that is replaced under the pointer makes GTK complain, so only new names do that.
        let names = named.iter().map(|(_, name)| name);
        if !names.clone().eq(self.named.borrow().iter().map(|(_, name)| name)) {
            self.row.set_property("model", super::layout::string_list(names));
        }
        self.named.replace(named);
        self.row.set_property("selected", index as u32);
        self.row.unblock_signal(&self.handler);
    }
}
