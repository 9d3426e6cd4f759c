//! A list row that chooses one of some values.

use adw::prelude::*;
pub use inarow_model::Options;
use relm4::prelude::*;

pub struct Picker<T> {
    named: Vec<(T, String)>,
    row: adw::ComboRow,
    handler: gtk::glib::SignalHandlerId,
}

#[derive(Debug)]
pub enum Input<T> {
    Show(Options<T>),
    Chosen(usize),
}

impl<T: Clone + PartialEq + std::fmt::Debug + 'static> SimpleComponent for Picker<T> {
    /// The row's title.
    type Init = String;
    type Input = Input<T>;
    type Output = T;
    type Root = adw::ComboRow;
    type Widgets = ();

    fn init_root() -> adw::ComboRow {
        adw::ComboRow::new()
    }

    fn init(
        title: String,
        row: adw::ComboRow,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        row.set_title(&title);
        let input = sender.input_sender().clone();
        let handler = row.connect_selected_notify(move |row| {
            drop(input.send(Input::Chosen(row.selected() as usize)));
        });
        ComponentParts { model: Picker { named: Vec::new(), row, handler }, widgets: () }
    }

    fn update(&mut self, input: Input<T>, sender: ComponentSender<Self>) {
        match input {
            Input::Chosen(index) => {
                if let Some((value, _)) = self.named.get(index) {
                    sender.output_sender().emit(value.clone());
                }
            }
            Input::Show(Options { named, chosen }) => {
                self.row.block_signal(&self.handler);
                if named != self.named {
                    let names: Vec<&str> = named.iter().map(|(_, name)| name.as_str()).collect();
                    self.row.set_model(Some(&gtk::StringList::new(&names)));
                    self.named = named;
                }
                let index = self.named.iter().position(|(value, _)| Some(value) == chosen.as_ref());
                self.row.set_selected(index.unwrap_or_default() as u32);
                self.row.unblock_signal(&self.handler);
            }
        }
    }
}
