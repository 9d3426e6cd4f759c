//! Games and pictures that come in and go out: files and the clipboard.

use std::path::{Path, PathBuf};

use adw::prelude::*;
use ai_api::{Board, BySide};
use gtk::{FileChooserAction, gio, glib};
use inarow_core::game::form::{Edit, FirstMove, Players};
use inarow_core::play::session::{Event, Setup};
use inarow_core::record::{self, Format, Record, RecordError, RulesHint};
use inarow_core::store::replace_file;
use relm4::prelude::*;
use tr::tr;

use super::{App, Message};
use crate::ui::backend::Backend;
use crate::ui::board::Scene;
use crate::ui::board::picture::{self, PictureFormat};
use crate::ui::file_chooser::{self, Question};
use crate::ui::{confirm, game_chooser, plugins, wording};
use inarow_core::host::FileKind;

#[derive(Debug)]
pub enum Transfer {
    ChooseToOpen,
    Open(PathBuf),
    Paste,
    /// What was read, or the heading and the text of why not.
    Read(Result<Vec<Record>, (String, String)>),
    /// A game to put on the board, once it is clear that no other is lost by it.
    Offer(Box<Arrival>),
    Load(Box<Arrival>),
    ChooseToSave,
    Save(PathBuf),
    ChooseToExport,
    Export(PathBuf),
    Written(PathBuf, Result<(), String>),
    Copy,
}

#[derive(Clone, Debug)]
pub enum Arrival {
    Record(Record),
    /// A position to play on from at once, with its players if it had some here.
    Retry(Board, Option<Setup>),
}

impl Arrival {
    fn board(&self) -> &Board {
        match self {
            Arrival::Record(record) => record.board(),
            Arrival::Retry(board, _) => board,
        }
    }
}

impl App {
    pub(super) fn transfer(
        &mut self,
        transfer: Transfer,
        window: &adw::ApplicationWindow,
        sender: &ComponentSender<Self>,
    ) {
        let input = sender.input_sender().clone();
        let then = move |next: Transfer| drop(input.send(Message::Transfer(next)));
        let hint = RulesHint::Preferred(self.session.board().rules());
        match transfer {
            Transfer::ChooseToOpen => {
                let question =
                    Question::new(FileChooserAction::Open, tr!("Open a Game"), tr!("Open"));
                file_chooser::ask(window, question, move |path| then(Transfer::Open(path)));
            }
            Transfer::Open(path) => in_background(then, move || {
                let heading = tr!("{file} Was Not Opened", file = file_name(&path));
                Transfer::Read(explained(record::read_file(&path, hint), heading))
            }),
            Transfer::Paste => {
                window.clipboard().read_text_async(gio::Cancellable::NONE, move |text| {
                    let text = text.ok().flatten().map(String::from).unwrap_or_default();
                    in_background(then, move || {
                        Transfer::Read(explained(
                            record::read_text(&text, hint),
                            tr!("Nothing Was Pasted"),
                        ))
                    });
                })
            }
            Transfer::Read(Err((heading, reason))) => confirm::tell(window, &heading, &reason),
            Transfer::Read(Ok(records)) => game_chooser::ask(window, records, move |record| {
                then(Transfer::Offer(Box::new(Arrival::Record(record))))
            }),
            Transfer::Offer(arrival) if self.session.would_lose(arrival.board()) => confirm::ask(
                window,
                &tr!("Replace the Unfinished Game?"),
                &tr!("The game that you have begun will be lost, unless you save it first."),
                &tr!("Replace"),
                move || then(Transfer::Load(arrival.clone())),
            ),
            Transfer::Offer(arrival) | Transfer::Load(arrival) => self.load(*arrival),
            Transfer::ChooseToSave => {
                let formats = Format::ALL.into_iter().filter(|it| it.holds(&self.record()));
                let kinds =
                    formats.map(|format| (wording::format_name(format), format.extension()));
                let question =
                    Question::new(FileChooserAction::Save, tr!("Save the Game"), tr!("Save"))
                        .named(self.file_name(self.usual_format().extension()))
                        .of_kinds(kinds);
                file_chooser::ask(window, question, move |path| then(Transfer::Save(path)));
            }
            Transfer::Save(path) => {
                let named = extension(&path).and_then(|it| Format::from_extension(&it));
                let text = record::write(&self.record(), named.unwrap_or(self.usual_format()));
                write(then, path, text.map(String::into_bytes).map_err(Into::into));
            }
            Transfer::ChooseToExport => {
                let kinds = [(tr!("PNG picture"), "png"), (tr!("SVG drawing"), "svg")];
                let question =
                    Question::new(FileChooserAction::Save, tr!("Export a Picture"), tr!("Export"))
                        .named(self.file_name("png"))
                        .of_kinds(kinds);
                file_chooser::ask(window, question, move |path| then(Transfer::Export(path)));
            }
            Transfer::Export(path) => {
                let is_svg = extension(&path).as_deref() == Some("svg");
                let format = if is_svg { PictureFormat::Svg } else { PictureFormat::Png };
                let board = self.session.board().clone();
                let scene = Scene::labelled(board, self.appearance(), &self.settings.preferences);
                write(then, path, picture::export(&scene, format));
            }
            Transfer::Written(path, Ok(())) => {
                self.toast(&tr!("Saved {file}", file = file_name(&path)))
            }
            Transfer::Written(path, Err(reason)) => {
                let heading = tr!("{file} Was Not Saved", file = file_name(&path));
                confirm::tell(window, &heading, &wording::capitalised(&reason));
            }
            Transfer::Copy => {
                if let Ok(text) =
                    record::write(&Record::from(self.session.board().clone()), Format::Moves)
                {
                    window.clipboard().set_text(&text);
                    self.toast(&tr!("Game copied"));
                }
            }
        }
    }

    fn load(&mut self, arrival: Arrival) {
        let (form, board) = (&mut self.settings.form, arrival.board().clone());
        form.turn_to(board.rules());
        match &arrival {
            Arrival::Retry(_, Some(setup))
                if setup.seats.first.engine().and(setup.seats.second.engine()).is_none() =>
            {
                form.adopt(setup)
            }
            // Whoever plays on from here does so for the side to move.
            _ if board.outcome().is_none() => {
                let is_first = board.to_move() == ai_api::Side::First;
                form.apply(Edit::FirstMove(if is_first {
                    FirstMove::You
                } else {
                    FirstMove::Computer
                }));
                if form.players() == Players::Computers {
                    form.apply(Edit::Players(Players::One));
                }
            }
            _ => {}
        }
        self.save_settings();
        let is_empty = board.moves().is_empty();
        self.handle(Event::Load(self.settings.form.setup(&self.catalog).seats, board));
        match arrival {
            Arrival::Record(record) => self.opened = Some(record),
            Arrival::Retry(..) => self.play(if is_empty { Event::Start } else { Event::Continue }),
        }
    }

    fn rules(&self) -> ai_api::Rules {
        self.session.board().rules()
    }

    /// The game on the board, as it came from its file if it did.
    pub(super) fn record(&self) -> Record {
        let board = self.session.board();
        if let Some(opened) = self.opened.as_ref().filter(|opened| opened.board() == board) {
            return opened.clone();
        }
        let mut record = Record::from(board.clone());
        if !self.session.is_borrowed() {
            let engine = |side| self.session.setup().seats[side].engine();
            record.names =
                BySide::from_fn(|side| Some(wording::engine_name(&self.catalog, engine(side)?)));
            record.date = today();
        }
        record
    }

    /// SGF is what five-in-a-row programs read.
    fn usual_format(&self) -> Format {
        let rules = self.rules();
        if !rules.gravity() && rules.line() == 5 { Format::Sgf } else { Format::Moves }
    }

    fn file_name(&self, extension: &str) -> String {
        let game = self.rules().to_string().replace(',', "-");
        format!("{game}-{}.{extension}", today().unwrap_or_default())
    }
}

fn today() -> Option<String> {
    Some(glib::DateTime::now_local().ok()?.format("%F").ok()?.into())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_lowercase())
}

fn explained<T>(result: Result<T, RecordError>, heading: String) -> Result<T, (String, String)> {
    result.map_err(|error| (heading, wording::capitalised(&error.to_string())))
}

fn write(then: impl FnOnce(Transfer) + 'static, path: PathBuf, bytes: ai_api::Result<Vec<u8>>) {
    in_background(then, move || {
        let written = bytes.and_then(|bytes| Ok(replace_file(&path, bytes)?));
        Transfer::Written(path, written.map_err(|error| error.to_string()))
    });
}

fn in_background(
    then: impl FnOnce(Transfer) + 'static,
    work: impl FnOnce() -> Transfer + Send + 'static,
) {
    relm4::spawn_local(async move { gio::spawn_blocking(work).await.map(then) });
}

/// Files come from the command line or the file manager, or are dropped on the window.
pub fn accept(window: &adw::ApplicationWindow, backend: &Backend, input: &relm4::Sender<Message>) {
    let input = input.clone();
    let open = move |file| drop(input.send(Message::Transfer(Transfer::Open(file))));
    let (open_dropped, folder) = (open.clone(), backend.launcher.folders.user_plugins());
    file_chooser::accept_drops(window, move |window, file| match FileKind::of(&file) {
        Err(fault) if fault.is_about_data(&file) => open_dropped(file),
        _ => plugins::offer(window, &folder, &file),
    });
    let window = window.downgrade();
    relm4::main_application().connect_open(move |_, files, _| {
        window.upgrade().inspect(|window| window.present());
        files.iter().filter_map(|file| file.path()).take(1).for_each(&open);
    });
}
