//! A bar under the header for what went wrong with a plugin or a file. It stays until it is dismissed.

use std::collections::HashSet;

use crate::prelude::*;
use crate::shared::{Notice, NoticeLine, Remedy};

#[derive(Debug)]
pub enum Input {
    Notice(Notice),
    ChangeRules,
    Trust,
    Dismiss,
}

#[derive(Default)]
pub struct Notices {
    root: gtk::Box,
    stopped: Option<NoticeLine>,
    failures: Vec<String>,
    opened: Option<NoticeLine>,
    unusable: Vec<NoticeLine>,
    /// The texts that have been shown, and are not to be shown again.
    told: HashSet<String>,
}

#[relm4::component(pub)]
impl SimpleComponent for Notices {
    type Init = ();
    type Input = Input;
    type Output = ();

    view! {
        gtk::Box::builder().accessible_role(AccessibleRole::Alert).build() -> gtk::Box {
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
                set_valign: Align::Center,
                set_hscrollbar_policy: PolicyType::Never,
                set_propagate_natural_height: true,
                set_max_content_height: 120,

                gtk::Label {
                    set_xalign: 0.0,
                    set_wrap: true,
                    set_wrap_mode: WrapMode::WordChar,
                    set_selectable: true,
                    // The height that is asked for is that of the text at this width.
                    set_max_width_chars: 60,
                    #[watch]
                    set_label: &model.text(),
                },
            },
            gtk::Button {
                set_label: &tr!("Rules…"),
                set_valign: Align::Center,
                set_tooltip: &tr!("Open the game under other rules"),
                #[watch]
                set_visible: model.other_rules().is_some(),
                connect_clicked => Input::ChangeRules,
            },
            gtk::Button {
                set_label: &tr!("Trust…"),
                set_valign: Align::Center,
                set_tooltip: &tr!("It ran in the sandbox, which may be the cause"),
                #[watch]
                set_visible: model.trust().is_some(),
                connect_clicked => Input::Trust,
            },
            gtk::Button {
                set_icon_name: "window-close-symbolic",
                set_icon_label: &tr!("Dismiss"),
                set_valign: Align::Center,
                set_focus_on_click: false,
                set_css_classes: &["flat", "circular"],
                connect_clicked => Input::Dismiss,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Notices { root: root.clone(), ..Notices::default() };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, _: ComponentSender<Self>) {
        let before = self.text();
        match input {
            Input::Notice(Notice::Failure(text)) => {
                if self.told.insert(text.clone()) {
                    self.failures.push(text);
                }
            }
            Input::Notice(Notice::Stopped(stopped)) => self.stopped = stopped,
            Input::Notice(Notice::Unusable(mut files)) => {
                files.retain(|file| !self.told.contains(&file.text));
                self.unusable = files;
            }
            Input::Notice(Notice::Opened(opened)) => self.opened = opened,
            Input::ChangeRules => apply(self.other_rules()),
            Input::Trust => apply(self.trust()),
            Input::Dismiss => {
                self.told.extend(self.unusable.drain(..).map(|file| file.text));
                self.stopped = None;
                self.failures.clear();
                self.opened = None;
            }
        }
        for line in self.text().lines().filter(|line| !before.contains(line)) {
            speech::announce(&self.root, line);
        }
    }
}

impl Notices {
    fn text(&self) -> String {
        let mut lines = Vec::new();
        lines.extend(self.stopped.iter().map(|it| it.text.as_str()));
        lines.extend(self.failures.iter().map(String::as_str));
        lines.extend(self.opened.iter().chain(&self.unusable).map(|it| it.text.as_str()));
        lines.join("\n")
    }

    fn other_rules(&self) -> Option<&Remedy> {
        self.opened.as_ref()?.remedy.as_ref()
    }

    fn trust(&self) -> Option<&Remedy> {
        self.stopped.iter().chain(&self.unusable).find_map(|line| line.remedy.as_ref())
    }
}

fn apply(remedy: Option<&Remedy>) {
    if let Some(Remedy(apply)) = remedy {
        apply();
    }
}
