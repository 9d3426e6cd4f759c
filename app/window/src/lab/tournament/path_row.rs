//! A row that holds a file or a folder, with one button to choose it and to clear it.

use std::path::PathBuf;

use adw::prelude::*;
use gtk::FileChooserAction;
use gtk::glib::markup_escape_text;
use relm4::prelude::*;
use tr::tr;

use crate::widgets::accessible::Accessible;
use crate::widgets::file_chooser::{self, Question};

pub struct Purpose {
    pub title: String,
    /// Shown while nothing is chosen.
    pub blank: String,
    pub action: FileChooserAction,
}

#[derive(Debug)]
pub enum Input {
    Pressed,
    Chosen(PathBuf),
}

pub struct PathRow {
    purpose: Purpose,
    path: Option<PathBuf>,
}

#[relm4::component(pub)]
impl Component for PathRow {
    type Init = Purpose;
    type Input = Input;
    type Output = Option<PathBuf>;
    type CommandOutput = ();

    view! {
        adw::ActionRow {
            set_title: &model.purpose.title,
            #[watch]
            set_subtitle: &markup_escape_text(&model.text()),

            add_suffix = &gtk::Button {
                set_valign: gtk::Align::Center,
                #[watch]
                set_label: &model.verb(),
                #[watch]
                set_accessible_name: &format!("{}: {}", model.purpose.title, model.verb()),
                connect_clicked => Input::Pressed,
            },
        }
    }

    fn init(
        purpose: Purpose,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = PathRow { purpose, path: None };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        match input {
            Input::Chosen(path) => self.path = Some(path),
            Input::Pressed if self.path.is_some() => self.path = None,
            Input::Pressed => {
                let question =
                    Question::new(self.purpose.action, self.purpose.title.clone(), tr!("Choose"));
                let input = sender.input_sender().clone();
                if let Some(window) = root.toplevel_window() {
                    file_chooser::ask(&window, question, move |path| {
                        input.emit(Input::Chosen(path));
                    });
                }
            }
        }
        sender.output_sender().emit(self.path.clone());
    }
}

impl PathRow {
    fn text(&self) -> String {
        self.path.as_ref().map_or(self.purpose.blank.clone(), |path| path.display().to_string())
    }

    fn verb(&self) -> String {
        if self.path.is_some() { tr!("Clear") } else { tr!("Choose…") }
    }
}
