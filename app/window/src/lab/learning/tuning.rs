//! The pupil's options, such as its learning rate, for the runs that are started from this page.

use adw::prelude::*;
use inarow_host::OptionInfo;
use relm4::prelude::*;

use crate::lab::options;
use crate::widgets::layout;
use crate::wording;

#[derive(Debug)]
pub enum Input {
    /// Each with the value that it starts from.
    Show(Vec<(OptionInfo, f64)>),
    Set(usize, f64),
}

pub struct Tuning {
    list: gtk::ListBox,
    options: Vec<(OptionInfo, f64)>,
}

impl SimpleComponent for Tuning {
    type Init = ();
    type Input = Input;
    type Output = ();
    type Root = gtk::ListBox;
    type Widgets = ();

    fn init_root() -> gtk::ListBox {
        layout::boxed_list()
    }

    fn init((): (), list: gtk::ListBox, _: ComponentSender<Self>) -> ComponentParts<Self> {
        ComponentParts { model: Tuning { list, options: Vec::new() }, widgets: () }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Set(index, value) => {
                self.options.get_mut(index).into_iter().for_each(|it| it.1 = value)
            }
            Input::Show(options) => {
                self.list.set_visible(!options.is_empty());
                if options.iter().map(|it| &it.0).eq(self.options.iter().map(|it| &it.0)) {
                    return;
                }
                layout::empty(&self.list);
                for (index, (option, value)) in options.iter().enumerate() {
                    let input = sender.input_sender().clone();
                    let row =
                        options::row(option, *value, move |it| input.emit(Input::Set(index, it)));
                    row.set_subtitle("");
                    row.set_tooltip_text(Some(&option.description));
                    self.list.append(&row);
                }
                self.options = options;
            }
        }
    }
}

impl Tuning {
    /// As an engine's name spells them.
    pub fn settings(&self) -> Vec<(String, String)> {
        self.options
            .iter()
            .map(|(option, value)| (option.id.clone(), option.spell(*value)))
            .collect()
    }

    /// Those that are not as the plugin has them at first.
    pub fn changes(&self) -> String {
        let changed = self.options.iter().filter(|(option, value)| *value != option.initial);
        let named = changed
            .map(|(it, value)| format!("{} {}", wording::isolated(&it.name), it.spell(*value)));
        Vec::from_iter(named).join(", ")
    }
}
