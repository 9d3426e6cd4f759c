//! The group in Preferences that counts, exports, imports and clears what plugins have learned.

use std::path::PathBuf;

use inarow_base::job::Background;
use inarow_store::{Export, Imported, Knowledge, Namespace, OwnNetwork, Selection, StoreError};

use crate::prelude::*;
use crate::shared::{Change, Context, background};

pub struct LearnedData {
    context: Context,
    background: Background<Finished>,
    /// The entries and bytes that are stored, or `None` while they are being counted.
    stored: Option<Result<(u64, u64), StoreError>>,
}

#[derive(Debug)]
pub enum Input {
    Count,
    ChooseExport,
    ChooseImport,
    Export(PathBuf),
    Import(PathBuf, OwnNetwork),
    AskToClear,
    Clear,
    Finished(Finished),
}

#[derive(Debug)]
pub enum Finished {
    Counted(Result<(u64, u64), StoreError>),
    /// The file's networks for these games were left out, since the user has their own.
    KeptOwn(PathBuf, Imported),
    /// What to tell the user: what was done, or why not.
    Work(Result<String, String>),
}

#[relm4::component(pub)]
impl Component for LearnedData {
    type Init = Context;
    type Input = Input;
    /// What was done, for a toast.
    type Output = String;
    type CommandOutput = ();

    view! {
        adw::PreferencesGroup {
            set_title: &tr!("Learned Data"),
            connect_map => Input::Count,

            adw::ActionRow {
                set_use_markup: false,
                #[watch]
                set_title: &model.stored_text(),
            },
            gtk::Box {
                set_spacing: 6,
                set_halign: Align::End,
                set_margin_top: 12,

                gtk::Button {
                    set_label: &tr!("Import…"),
                    connect_clicked => Input::ChooseImport,
                },
                gtk::Button {
                    set_label: &tr!("Export…"),
                    #[watch]
                    set_sensitive: model.has_any(),
                    connect_clicked => Input::ChooseExport,
                },
            },
            gtk::Button {
                set_label: &tr!("Clear Learned Data"),
                set_halign: Align::End,
                set_margin_top: 12,
                add_css_class: "destructive-action",
                #[watch]
                set_sensitive: model.has_any(),
                connect_clicked => Input::AskToClear,
            },
        }
    }

    fn init(
        context: Context,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender().clone();
        let background = background::calling(move |finished| input.emit(Input::Finished(finished)));
        let model = LearnedData { context, background, stored: None };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let Some(window) = root.toplevel_window() else { return };
        let knowledge = self.context.plugins.launcher.knowledge.clone();
        let all = Selection::default();
        let failure = |error: StoreError| wording::store_failure(&error);
        match input {
            Input::Finished(finished) => self.finish(finished, sender, &window),
            Input::Count => self.background.run(move || {
                Finished::Counted(knowledge.summaries(&all).map(|summaries| {
                    (
                        summaries.iter().map(|it| it.entries).sum(),
                        summaries.iter().map(|it| it.bytes).sum(),
                    )
                }))
            }),
            Input::ChooseExport => {
                file_chooser::save(
                    &tr!("Export Learned Data"),
                    &tr!("Export"),
                    "inarow-knowledge.json",
                    [],
                )
                .ask(&window, move |path| sender.input_sender().emit(Input::Export(path)));
            }
            Input::ChooseImport => {
                file_chooser::open(&tr!("Import Learned Data"), &tr!("Import")).ask(
                    &window,
                    move |path| {
                        sender.input_sender().emit(Input::Import(path, OwnNetwork::Keep));
                    },
                );
            }
            Input::Export(path) => self.background.run(move || {
                let saved = knowledge
                    .export(&all)
                    .and_then(|export| export.save(&path).map(|()| export.entries()));
                Finished::Work(
                    saved
                        .map(|count| tr!("Exported {n} entry" | "Exported {n} entries" % count))
                        .map_err(failure),
                )
            }),
            Input::Import(path, own) => {
                if own == OwnNetwork::Replace {
                    self.context.shell.tell(Change::ClearingKnowledge);
                }
                self.background.run(move || import(&knowledge, path, own));
            }
            Input::AskToClear => {
                let body = tr!(
                    "{stored}. Every opponent will forget all that it has learned. This cannot be undone.",
                    stored = self.stored_text()
                );
                confirm::ask(
                    &window,
                    &tr!("Clear Learned Data?"),
                    &body,
                    &tr!("Clear"),
                    move || sender.input_sender().emit(Input::Clear),
                );
            }
            Input::Clear => {
                self.context.shell.tell(Change::ClearingKnowledge);
                self.background.run(move || {
                    Finished::Work(
                        knowledge
                            .clear(&all)
                            .map(|count| tr!("Cleared {n} entry" | "Cleared {n} entries" % count))
                            .map_err(failure),
                    )
                });
            }
        }
    }
}

impl LearnedData {
    fn finish(&mut self, finished: Finished, sender: ComponentSender<Self>, window: &gtk::Window) {
        match finished {
            Finished::Counted(stored) => self.stored = Some(stored),
            Finished::KeptOwn(path, imported) => {
                if imported.entries > 0 {
                    self.finish(added(&imported), sender.clone(), window);
                }
                let replace =
                    move || sender.input_sender().emit(Input::Import(path, OwnNetwork::Replace));
                ask_to_replace(window, &imported.clashes, replace);
            }
            Finished::Work(Ok(done)) => {
                sender.input(Input::Count);
                self.context.shell.tell(Change::Knowledge);
                sender.output_sender().emit(done);
            }
            Finished::Work(Err(reason)) => confirm::tell_unchanged(window, &reason),
        }
    }

    fn has_any(&self) -> bool {
        matches!(self.stored, Some(Ok((1.., _))))
    }

    fn stored_text(&self) -> String {
        match &self.stored {
            None => tr!("Counting…"),
            Some(Ok((0, _))) => tr!("Nothing is stored"),
            Some(Ok((entries, bytes))) => tr!(
                "{n} entry stored ({size})" | "{n} entries stored ({size})" % *entries,
                size = glib::format_size(*bytes)
            ),
            Some(Err(error)) => wording::store_failure(error),
        }
    }
}

fn import(knowledge: &Knowledge, path: PathBuf, own: OwnNetwork) -> Finished {
    let export = match Export::open(&path) {
        Ok(export) => export,
        Err(error) => {
            let reason = tr!("{file} was not imported: {error}", file = path.display(), error);
            return Finished::Work(Err(reason));
        }
    };
    match knowledge.import(&export, &Selection::default(), own) {
        Ok(imported) if own == OwnNetwork::Keep && !imported.clashes.is_empty() => {
            Finished::KeptOwn(path, imported)
        }
        Ok(imported) => added(&imported),
        Err(error) => Finished::Work(Err(wording::store_failure(&error))),
    }
}

fn added(imported: &Imported) -> Finished {
    Finished::Work(Ok(tr!("Added {n} entry" | "Added {n} entries" % imported.entries)))
}

fn ask_to_replace(window: &gtk::Window, clashes: &[Namespace], replace: impl FnOnce() + 'static) {
    let games = clashes.iter().map(|it| wording::rules_name(it.rules)).join("; ");
    let body = tr!(
        "You have a network of your own for {games}, and it is kept. The file’s can only take its place, which cannot be undone.",
        games
    );
    confirm::ask(window, &tr!("Replace Your Network?"), &body, &tr!("Replace"), replace);
}
