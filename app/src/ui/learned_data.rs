//! The group in Preferences that counts, exports, imports and clears what plugins have learned.

use std::path::PathBuf;

use adw::prelude::*;
use gtk::FileChooserAction;
use inarow_core::store::{Export, Knowledge, Selection, StoreError};
use relm4::prelude::*;

use super::{confirm, file_chooser, wording};

pub struct LearnedData {
    knowledge: Knowledge,
    /// Entries and bytes; `None` while they are being counted.
    stored: Option<Result<(u64, u64), StoreError>>,
}

#[derive(Debug)]
pub enum Input {
    Count,
    ChooseExport,
    ChooseImport,
    Export(PathBuf),
    Import(PathBuf),
    AskToClear,
    Clear,
}

#[derive(Debug)]
pub enum Output {
    /// Whatever is adding to the knowledge should stop.
    Clearing,
    Changed,
    Done(String),
}

#[derive(Debug)]
pub enum Finished {
    Counted(Result<(u64, u64), StoreError>),
    /// What to tell the user: what was done, or why not.
    Work(Result<String, String>),
}

#[relm4::component(pub)]
impl Component for LearnedData {
    type Init = Knowledge;
    type Input = Input;
    type Output = Output;
    type CommandOutput = Finished;

    view! {
        adw::PreferencesGroup {
            set_title: "Learned Data",
            connect_map => Input::Count,

            adw::ActionRow {
                set_use_markup: false,
                #[watch]
                set_title: &model.stored_text(),

                add_suffix = &gtk::Button {
                    set_label: "Import…",
                    set_valign: gtk::Align::Center,
                    connect_clicked => Input::ChooseImport,
                },
                add_suffix = &gtk::Button {
                    set_label: "Export…",
                    set_valign: gtk::Align::Center,
                    #[watch]
                    set_sensitive: model.has_any(),
                    connect_clicked => Input::ChooseExport,
                },
            },
            gtk::Button {
                set_label: "Clear Learned Data",
                set_halign: gtk::Align::End,
                set_margin_top: 12,
                add_css_class: "destructive-action",
                #[watch]
                set_sensitive: model.has_any(),
                connect_clicked => Input::AskToClear,
            },
        }
    }

    fn init(
        knowledge: Knowledge,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = LearnedData { knowledge, stored: None };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let Some(window) = root.toplevel_window() else { return };
        let (knowledge, all) = (self.knowledge.clone(), Selection::default());
        let trouble = |error: StoreError| wording::store_trouble(&error);
        match input {
            Input::Count => sender.spawn_oneshot_command(move || {
                let sum = |(entries, bytes), more: &inarow_core::store::Summary| {
                    (entries + more.entries, bytes + more.bytes)
                };
                Finished::Counted(
                    knowledge.summaries(&all).map(|summaries| summaries.iter().fold((0, 0), sum)),
                )
            }),
            Input::ChooseExport => choose_file(
                &window,
                "Export",
                Some("inarow-knowledge.json"),
                &sender,
                Input::Export,
            ),
            Input::ChooseImport => choose_file(&window, "Import", None, &sender, Input::Import),
            Input::Export(path) => sender.spawn_oneshot_command(move || {
                let saved = knowledge
                    .export(&all)
                    .and_then(|export| export.save(&path).map(|()| export.entries()));
                Finished::Work(
                    saved
                        .map(|count| format!("Exported {}", wording::entries(count)))
                        .map_err(trouble),
                )
            }),
            Input::Import(path) => sender.spawn_oneshot_command(move || {
                let export = Export::open(&path)
                    .map_err(|error| format!("{} was not imported: {error}", path.display()));
                let added =
                    export.and_then(|export| knowledge.import(&export, &all).map_err(trouble));
                Finished::Work(added.map(|count| format!("Added {}", wording::entries(count))))
            }),
            Input::AskToClear => {
                let body = format!(
                    "{}. Every opponent will forget all that it has learned. This cannot be undone.",
                    self.stored_text()
                );
                confirm::ask(&window, "Clear Learned Data?", &body, "Clear", move || {
                    sender.input_sender().emit(Input::Clear)
                });
            }
            Input::Clear => {
                sender.output_sender().emit(Output::Clearing);
                sender.spawn_oneshot_command(move || {
                    Finished::Work(
                        knowledge
                            .clear(&all)
                            .map(|count| format!("Cleared {}", wording::entries(count)))
                            .map_err(trouble),
                    )
                });
            }
        }
    }

    fn update_cmd(&mut self, finished: Finished, sender: ComponentSender<Self>, root: &Self::Root) {
        match finished {
            Finished::Counted(stored) => self.stored = Some(stored),
            Finished::Work(Ok(done)) => {
                sender.input(Input::Count);
                sender.output_sender().emit(Output::Changed);
                sender.output_sender().emit(Output::Done(done));
            }
            Finished::Work(Err(reason)) => {
                root.toplevel_window()
                    .inspect(|window| confirm::tell(window, "Nothing Was Changed", &reason));
            }
        }
    }
}

impl LearnedData {
    fn has_any(&self) -> bool {
        matches!(self.stored, Some(Ok((1.., _))))
    }

    fn stored_text(&self) -> String {
        match &self.stored {
            None => "Counting…".to_owned(),
            Some(Ok((0, _))) => "Nothing is stored".to_owned(),
            Some(Ok((entries, bytes))) => format!(
                "{} stored ({})",
                wording::entries(*entries),
                gtk::glib::format_size(*bytes)
            ),
            Some(Err(error)) => wording::store_trouble(error),
        }
    }
}

fn choose_file(
    parent: &gtk::Window,
    verb: &str,
    new_name: Option<&str>,
    sender: &ComponentSender<LearnedData>,
    chosen: fn(PathBuf) -> Input,
) {
    let action = if new_name.is_some() { FileChooserAction::Save } else { FileChooserAction::Open };
    let (title, input) = (format!("{verb} Learned Data"), sender.input_sender().clone());
    file_chooser::ask(parent, action, (&title, verb, new_name), move |path| {
        input.emit(chosen(path))
    });
}
