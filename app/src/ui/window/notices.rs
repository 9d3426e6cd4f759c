//! A bar under the header for trouble with a plugin or a file. It stays until it is dismissed.

use std::collections::HashSet;

use gtk::prelude::*;
use relm4::prelude::*;
use tr::tr;

use crate::ui::services::Notice;
use crate::ui::widgets::accessible::Accessible;

#[derive(Default)]
pub struct Notices {
    fault: Option<String>,
    troubles: Vec<String>,
    unusable: Vec<String>,
    told: HashSet<String>,
}

#[relm4::component(pub)]
impl SimpleComponent for Notices {
    type Init = ();
    type Input = Notice;
    type Output = ();

    view! {
        gtk::Box::builder().accessible_role(gtk::AccessibleRole::Alert).build() -> gtk::Box {
            set_spacing: 12,
            add_css_class: "notice",
            #[watch]
            set_visible: !model.text().is_empty(),

            gtk::Image {
                set_icon_name: Some("dialog-warning-symbolic"),
                set_accessible_name: &tr!("Warning"),
            },
            gtk::ScrolledWindow {
                set_hexpand: true,
                set_valign: gtk::Align::Center,
                set_hscrollbar_policy: gtk::PolicyType::Never,
                set_propagate_natural_height: true,
                set_max_content_height: 120,

                gtk::Label {
                    set_xalign: 0.0,
                    set_wrap: true,
                    set_wrap_mode: gtk::pango::WrapMode::WordChar,
                    set_selectable: true,
                    // The height that is asked for is that of the text at this width.
                    set_max_width_chars: 60,
                    #[watch]
                    set_label: &model.text(),
                },
            },
            gtk::Button {
                set_icon_name: "window-close-symbolic",
                set_icon_label: &tr!("Dismiss"),
                set_valign: gtk::Align::Center,
                set_focus_on_click: false,
                set_css_classes: &["flat", "circular"],
                connect_clicked => Notice::Dismiss,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Notices::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, notice: Notice, _: ComponentSender<Self>) {
        match notice {
            Notice::Trouble(text) => {
                if self.told.insert(text.clone()) {
                    self.troubles.push(text);
                }
            }
            Notice::Fault(fault) => self.fault = fault,
            Notice::Unusable(mut files) => {
                files.retain(|text| !self.told.contains(text));
                self.unusable = files;
            }
            Notice::Dismiss => {
                self.told.extend(self.unusable.drain(..));
                (self.fault, self.troubles) = (None, Vec::new());
            }
        }
    }
}

impl Notices {
    fn text(&self) -> String {
        self.fault
            .iter()
            .chain(&self.troubles)
            .chain(&self.unusable)
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join("\n")
    }
}
