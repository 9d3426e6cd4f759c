//! A titled group of radio buttons, as on the original form.

use gtk::prelude::*;
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;

use super::accessible::Accessible;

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
    container: gtk::Box,
    /// Never shown. A button that is alone in its group would turn into a check box.
    anchor: gtk::CheckButton,
}

#[relm4::component(pub)]
impl SimpleComponent for RadioGroup {
    /// The title, and which way the buttons run.
    type Init = (String, gtk::Orientation);
    type Input = Radios;
    /// The index that the user chose.
    type Output = usize;

    view! {
        gtk::Box::builder().accessible_role(gtk::AccessibleRole::RadioGroup).build() -> gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 3,
            set_accessible_name: &title,

            gtk::Label {
                set_label: &title,
                set_xalign: 0.0,
                add_css_class: "heading",
            },
            append: &model.container,
        }
    }

    fn init(
        (title, direction): Self::Init,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let spacing = if direction == gtk::Orientation::Horizontal { 12 } else { 0 };
        let container = gtk::Box::new(direction, spacing);
        let anchor = gtk::CheckButton::builder().sensitive(false).build();
        let model = RadioGroup { choices: Vec::new(), buttons: Vec::new(), container, anchor };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, Radios { choices, selected }: Radios, sender: ComponentSender<Self>) {
        if choices != self.choices {
            self.container.remove_all();
            self.buttons.clear();
            choices.iter().for_each(|choice| self.add_button(choice, &sender));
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
        button.set_tooltip_text(Some(choice.tooltip.as_str()).filter(|text| !text.is_empty()));
        button.set_group(Some(&self.anchor));
        // A plugin's long name must not widen the form.
        if let Some(label) = button.last_child().and_downcast::<gtk::Label>() {
            label.set_ellipsize(gtk::pango::EllipsizeMode::End);
            label.set_max_width_chars(20);
        }
        let (index, output) = (self.buttons.len(), sender.output_sender().clone());
        let handler = button.connect_toggled(move |button| {
            if button.is_active() {
                output.emit(index);
            }
        });
        self.container.append(&button);
        button.expose_sensitivity();
        self.buttons.push((button, handler));
    }
}
