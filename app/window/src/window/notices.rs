//! A bar under the header for trouble with a plugin or a file. It stays until it is dismissed.

use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use gtk::prelude::*;
use relm4::prelude::*;
use tr::tr;

use crate::services::{Complaint, Notice, Services};
use crate::transfer::Opened;
use crate::widgets::accessible::Accessible;
use crate::widgets::speech;

pub struct Notices {
    services: Rc<Services>,
    fault: Option<Complaint>,
    troubles: Vec<String>,
    opened: Option<Box<Opened>>,
    unusable: Vec<Complaint>,
    told: HashSet<String>,
}

#[relm4::component(pub)]
impl SimpleComponent for Notices {
    type Init = Rc<Services>;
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
                set_label: &tr!("Rules…"),
                set_valign: gtk::Align::Center,
                set_tooltip_text: Some(&tr!("Open the game under other rules")),
                #[watch]
                set_visible: model.opened.as_ref().is_some_and(|it| it.rules_may_change()),
                connect_clicked => Notice::ChangeRules,
            },
            gtk::Button {
                set_label: &tr!("Trust…"),
                set_valign: gtk::Align::Center,
                set_tooltip_text: Some(&tr!("It ran in the sandbox, which may be the cause")),
                #[watch]
                set_visible: model.untrusted().is_some(),
                connect_clicked => Notice::Trust,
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

    fn init(
        services: Rc<Services>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (fault, troubles, unusable, told) = Default::default();
        let model = Notices { services, fault, troubles, opened: None, unusable, told };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, notice: Notice, _: ComponentSender<Self>) {
        let before = self.text();
        match notice {
            Notice::Trouble(text) => {
                if self.told.insert(text.clone()) {
                    self.troubles.push(text);
                }
            }
            Notice::Fault(fault) => self.fault = fault,
            Notice::Unusable(mut files) => {
                files.retain(|file| !self.told.contains(&file.text));
                self.unusable = files;
            }
            Notice::Opened(opened) => self.opened = opened,
            Notice::ChangeRules => {
                if let Some(opened) = &self.opened {
                    opened.change_rules(&self.services);
                }
            }
            Notice::Trust => _ = self.untrusted().map(|file| self.services.ask_to_trust(file)),
            Notice::Dismiss => {
                self.told.extend(self.unusable.drain(..).map(|file| file.text));
                (self.fault, self.troubles) = (None, Vec::new());
                self.opened = None;
            }
        }
        for line in self.text().lines().filter(|line| !before.contains(line)) {
            speech::announce(&self.services.window, line);
        }
    }
}

impl Notices {
    fn text(&self) -> String {
        let text = |complaint: &Complaint| complaint.text.clone();
        let lines = self.fault.iter().map(text).chain(self.troubles.clone());
        let lines = lines.chain(self.opened.as_ref().and_then(|opened| opened.text()));
        Vec::from_iter(lines.chain(self.unusable.iter().map(text))).join("\n")
    }

    fn untrusted(&self) -> Option<PathBuf> {
        self.fault.iter().chain(&self.unusable).find_map(|complaint| complaint.untrusted.clone())
    }
}
