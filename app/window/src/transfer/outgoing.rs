//! Games and pictures that go to a file or the clipboard.

use std::rc::Rc;

use ai_api::Side;
use gtk::FileChooserAction;
use gtk::prelude::*;
use inarow_base::whole_file::replace_file;
use inarow_game::Game;
use inarow_game::boards::is_five_in_a_row;
use inarow_model::library::Library;
use inarow_record::{self as record, Format, WrittenFiles};
use inarow_store::{Listed, SavedGame, StoreError};
use tr::tr;

use super::context::Transfer;
use super::target::Target;
use crate::actions::Share;
use crate::board::Scene;
use crate::board::picture::{self, PictureFormat};
use crate::widgets::file_chooser::{self, Question};
use inarow_model::export::{self, today};
use inarow_model::wording;

/// Chooses the games for a file, the oldest first. It may wait for the disk.
type Selection = fn(&Library) -> Result<Vec<Listed>, StoreError>;

impl Transfer {
    /// `scene` is the position in view.
    pub fn share(&self, share: Share, saved: SavedGame, scene: Scene) {
        let game = &saved.game;
        match share {
            Share::Save | Share::Copy if game.is_blank() && !game.tree().is_annotated() => {
                self.shell.toast(&tr!("There is no game yet"));
            }
            Share::Save => self.save_as(self.as_record(saved)),
            Share::Export => self.export_picture(game, scene),
            Share::Copy => {
                if let Ok(text) = record::write(&self.as_record(saved), Format::Moves) {
                    self.shell.window.clipboard().set_text(&text);
                    self.shell.toast(&tr!("Game copied"));
                }
            }
        }
    }

    pub fn export_all(&self) {
        let question =
            Question::new(FileChooserAction::Save, tr!("Export All Games"), tr!("Export"));
        let all: Selection = |library| Ok(library.list()?.into_iter().rev().collect());
        self.save_many(question, all, Rc::new(|| {}));
    }

    /// Asks for a file for the games that the store could not take. `on_saved` is called only if
    /// they are written.
    pub fn rescue_unsaved(&self, on_saved: impl Fn() + 'static) {
        let question = Question::new(FileChooserAction::Save, tr!("Save the Games"), tr!("Save"));
        self.save_many(question, |library| Ok(library.unsaved_work()), Rc::new(on_saved));
    }

    fn choose_target(&self, question: Question, chosen: impl Fn(Target) + 'static) {
        let shell = self.shell.clone();
        let chosen = move |path| chosen(Target { shell: shell.clone(), path });
        file_chooser::ask(&self.shell.window, question, chosen);
    }

    fn save_as(&self, game: Game) {
        // SGF is what five-in-a-row programs read.
        let needs_sgf = is_five_in_a_row(game.rules()) || game.tree().is_annotated();
        let usual = if needs_sgf { Format::Sgf } else { Format::Moves };
        let question = Question::new(FileChooserAction::Save, tr!("Save the Game"), tr!("Save"))
            .named(suggested_name(&game, usual.extension()))
            .of_kinds(Format::ALL.into_iter().filter(|format| format.holds(&game)).map(kind));
        self.choose_target(question, move |target| {
            let format = match Format::named_by(&target.path) {
                Ok(named) => named.unwrap_or(usual),
                Err(error) => return target.refuse(&error.to_string()),
            };
            // A format that cannot hold the game at all refuses it, so there is nothing to ask.
            let losses = if format.holds(&game) { format.losses(&game) } else { Vec::new() };
            let game = game.clone();
            target.confirm(losses.iter().map(ToString::to_string).collect(), move |target| {
                let game = game.clone();
                target.work(
                    move |path| Ok(replace_file(path, record::write(&game, format)?)?),
                    |target, ()| target.announce(),
                );
            });
        });
    }

    fn save_many(&self, question: Question, select: Selection, on_saved: Rc<dyn Fn()>) {
        let kinds = [Format::Sgf, Format::Moves].map(kind);
        let question = question.named(format!("games-{}.sgf", today())).of_kinds(kinds);
        let library = self.library.clone();
        let write = move |target| write_many(target, library.clone(), select, on_saved.clone());
        let library = self.library.clone();
        self.choose_target(question, move |target| {
            let library = library.clone();
            let write = write.clone();
            target.work(
                move |path| export::rehearse(&library, &select(&library)?, path),
                move |target, rehearsed| target.confirm(left_out(&rehearsed), write),
            );
        });
    }

    /// A stored game with its date, and the names of its engines.
    fn as_record(&self, saved: SavedGame) -> Game {
        let mut game = export::dated(saved);
        for side in Side::BOTH {
            let player = game.player_mut(side);
            if player.name.is_none()
                && let Some(spec) = player.agent.engine()
            {
                player.name = record::label(&wording::engine_name(&self.plugins.catalog(), spec));
            }
        }
        game
    }

    fn export_picture(&self, game: &Game, scene: Scene) {
        let question =
            Question::new(FileChooserAction::Save, tr!("Export a Picture"), tr!("Export"))
                .named(suggested_name(game, "png"))
                .of_kinds([(tr!("PNG picture"), "png"), (tr!("SVG drawing"), "svg")]);
        self.choose_target(question, move |target| {
            let format = match record::ending_of(&target.path).as_deref() {
                None | Some("png") => PictureFormat::Png,
                Some("svg") => PictureFormat::Svg,
                Some(ending) => {
                    return target.refuse(&tr!(
                        "pictures are not written as .{ending}: end the name in .png or .svg",
                        ending
                    ));
                }
            };
            let bytes = picture::export(&scene, format);
            target
                .work(move |path| Ok(replace_file(path, bytes?)?), |target, ()| target.announce());
        });
    }
}

fn write_many(target: Target, library: Library, select: Selection, on_saved: Rc<dyn Fn()>) {
    target.work(
        move |path| export::to_files(&library, &select(&library)?, path),
        move |target, written| {
            match written.paths.len() {
                0 => target.shell.toast(&tr!("There is no game yet")),
                1 => target.announce(),
                count => target.shell.toast(&tr!("Saved {n} file" | "Saved {n} files" % count)),
            }
            on_saved();
        },
    );
}

/// A sentence for each kind of thing that an export leaves out.
fn left_out(written: &WrittenFiles) -> Vec<String> {
    let mut sentences = Vec::from_iter(written.losses.iter().map(ToString::to_string));
    if let Some(first) = written.skipped.first() {
        let count = written.skipped.len();
        sentences.push(tr!("{n} game cannot be saved." | "{n} games cannot be saved." % count));
        sentences.push(wording::capitalised(&format!("{first}.")));
    }
    sentences
}

fn kind(format: Format) -> (String, &'static str) {
    (wording::format_name(format), format.extension())
}

fn suggested_name(game: &Game, extension: &str) -> String {
    format!("{}-{}.{extension}", game.rules().to_string().replace(',', "-"), today())
}
