//! A titled group of radio buttons, as on the original form.

use gtk::prelude::*;
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;

use crate::widgets::accessible::Accessible;
use crate::widgets::layout;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub tooltip: String,
}

impl Choice {
    pub fn plain(label: String) -> Choice {
        Choice { label, tooltip: String::new() }
    }
}

#[derive(Debug, Default)]
pub struct Radios {
    pub choices: Vec<Choice>,
    pub selected: usize,
}

pub struct RadioGroup {
    choices: Vec<Choice>,
    buttons: Vec<(gtk::CheckButton, gtk::glib::SignalHandlerId)>,
    container: gtk::Grid,
    columns: usize,
    /// A hidden member of the group, without which a lone button would turn into a check box.
    anchor: gtk::CheckButton,
}

#[relm4::component(pub)]
impl SimpleComponent for RadioGroup {
    /// The title, and how many buttons stand side by side.
    type Init = (String, usize);
    type Input = Radios;
    /// The index that the user chose.
    type Output = usize;

    view! {
        gtk::Box::builder().accessible_role(gtk::AccessibleRole::RadioGroup).build() -> gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 3,
            set_accessible_name: &title,

            append: &layout::heading(&title),
            append: &model.container,
        }
    }

    fn init(
        (title, columns): Self::Init,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let container = gtk::Grid::builder().column_homogeneous(true).column_spacing(6).build();
        let anchor = gtk::CheckButton::builder().sensitive(false).build();
        let model =
            RadioGroup { choices: Vec::new(), buttons: Vec::new(), container, columns, anchor };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, Radios { choices, selected }: Radios, sender: ComponentSender<Self>) {
        if choices != self.choices {
            self.container.remove_all();
            self.buttons.clear();
            for choice in &choices {
                self.add_button(choice, &sender);
            }
            self.choices = choices;
        }
        if let Some((button, handler)) = self.buttons.get(selected) {
            button.block_signal(handler);
            button.set_active(true);
            button.unblock_signal(handler);
        }
    }
}

impl RadioGroup {
    fn add_button(&mut self, choice: &Choice, sender: &ComponentSender<Self>) {
        let button = gtk::CheckButton::builder()
            .accessible_role(gtk::AccessibleRole::Radio)
            .label(&choice.label)
            .build();
        if !choice.tooltip.is_empty() {
            button.set_tooltip(&choice.tooltip);
        }
        button.set_group(Some(&self.anchor));
        // A plugin's long name must not widen the form.
        if let Some(label) = button.last_child().and_downcast::<gtk::Label>() {
            label.set_ellipsize(gtk::pango::EllipsizeMode::End);
            label.set_max_width_chars(1);
            label.set_hexpand(true);
            label.set_xalign(0.0);
        }
        let index = self.buttons.len();
        let output = sender.output_sender().clone();
        let handler = button.connect_toggled(move |button| {
            if button.is_active() {
                output.emit(index);
            }
        });
        self.container.attach(
            &button,
            (index % self.columns) as i32,
            (index / self.columns) as i32,
            1,
            1,
        );
        button.expose_sensitivity();
        self.buttons.push((button, handler));
    }
}
