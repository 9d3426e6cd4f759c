//! Games and pictures that go to a file or the clipboard.

use std::path::Path;

use ai_api::Side;
use inarow_base::whole_file::replace_file;
use inarow_game::Game;
use inarow_game::boards::is_five_in_a_row;
use inarow_model::export::{self, today};
use inarow_model::library::{Library, OpenGame, Origin};
use inarow_record::{self as record, FileFormat, Format, WrittenFiles};
use inarow_store::{Listed, SavedGame, StoreError};

use super::context::{Transfer, file_name};
use super::target::Target;
use crate::actions::Share;
use crate::board::Scene;
use crate::board::picture::{self, PictureFormat};
use crate::prelude::*;
use crate::widgets::file_chooser::Question;

/// Chooses the games for a file, the oldest first. It may wait for the disk.
type Selection = fn(&Library) -> Result<Vec<Listed>, StoreError>;

impl Transfer {
    /// `open` is the game in the library, if it is there, and `scene` the position in view.
    pub fn share(&self, share: Share, saved: SavedGame, open: Option<OpenGame>, scene: Scene) {
        let game = &saved.game;
        match share {
            Share::Picture => self.export_picture(game, scene),
            _ if game.is_blank() && !game.tree().is_annotated() => {
                self.context.shell.toast(&tr!("There is no game yet"));
            }
            Share::Save | Share::SaveAs => {
                // A game that was played on from a file is no longer the one that the file holds.
                let open = if saved.filing.imported { open } else { None };
                let game = self.as_record(saved);
                match open.as_ref().and_then(OpenGame::origin) {
                    Some(origin) if share == Share::Save => self.save_back(game, open, &origin),
                    _ => self.save_as(game, open),
                }
            }
            Share::Animation => {
                let kind = (tr!("GIF animation"), "gif");
                self.export(&tr!("Export an Animation"), kind, saved.game, move |game| {
                    inarow_share::animation(game.board(), scene.appearance)
                });
            }
            Share::WebPage => {
                let kind = (tr!("Web page"), "html");
                self.export(&tr!("Export a Web Page"), kind, self.as_record(saved), move |game| {
                    Ok(inarow_share::web_page(game, scene.appearance)?.into_bytes())
                });
            }
            Share::Copy => {
                self.context.shell.window.clipboard().set_text(&record::write_brief(game));
                self.context.shell.toast(&tr!("Game copied"));
            }
        }
    }

    pub fn export_all(&self) {
        let all: Selection = |library| Ok(library.list()?.into_iter().rev().collect());
        self.save_many(&tr!("Export All Games"), &tr!("Export"), all, || {});
    }

    /// Asks for a file for the games that the store could not take. `on_saved` is called only if
    /// they are written.
    pub fn rescue_unsaved(&self, on_saved: impl FnOnce() + 'static) {
        self.save_many(
            &tr!("Save the Games"),
            &tr!("Save"),
            |library| Ok(library.unsaved_work()),
            on_saved,
        );
    }

    fn choose_target(&self, question: Question, chosen: impl FnOnce(Target) + 'static) {
        let shell = self.context.shell.clone();
        question.ask(&self.context.shell.window, |path| chosen(Target { shell, path }));
    }

    fn save_back(&self, game: Game, open: Option<OpenGame>, origin: &Origin) {
        let target = Target { shell: self.context.shell.clone(), path: origin.path.clone() };
        if !origin.has_changed() {
            return save(target, game, open);
        }
        let heading = tr!("{file} Has Changed", file = file_name(&origin.path));
        let body = tr!(
            "Another program has written it since it was opened. Saving replaces what that wrote."
        );
        confirm::ask(&self.context.shell.window, &heading, &body, &tr!("Save Anyway"), || {
            save(target, game, open);
        });
    }

    fn save_as(&self, game: Game, open: Option<OpenGame>) {
        let kinds = FileFormat::all().filter(|format| format.holds(&game)).map(kind);
        let name = match open.as_ref().and_then(OpenGame::origin) {
            Some(origin) => file_name(&origin.path),
            None => suggested_name(&game, usual_format(&game).extension()),
        };
        let question = file_chooser::save(&tr!("Save the Game"), &tr!("Save"), &name, kinds);
        self.choose_target(question, move |target| save(target, game, open));
    }

    fn save_many(
        &self,
        title: &str,
        verb: &str,
        select: Selection,
        on_saved: impl FnOnce() + 'static,
    ) {
        let kinds = [Format::Sgf, Format::Moves].map(FileFormat::Text).map(kind);
        let question = file_chooser::save(title, verb, &format!("games-{}.sgf", today()), kinds);
        let library = self.library.clone();
        let write = move |target| write_many(target, library, select, on_saved);
        let library = self.library.clone();
        self.choose_target(question, move |target| {
            target.work(
                move |path| export::rehearse(&library, &select(&library)?, path),
                |target, rehearsed| target.confirm(left_out(&rehearsed), write),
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
                player.name = record::label(&wording::engine_name(&self.context.catalog(), spec));
            }
        }
        game
    }

    /// Asks for a file of one kind, which is a name and an ending. `make` runs on another thread.
    fn export(
        &self,
        title: &str,
        (kind, wanted): (String, &'static str),
        game: Game,
        make: impl FnOnce(&Game) -> ai_api::Result<Vec<u8>> + Send + 'static,
    ) {
        let name = suggested_name(&game, wanted);
        let question = file_chooser::save(title, &tr!("Export"), &name, [(kind, wanted)]);
        self.choose_target(question, move |target| target.export(wanted, move || make(&game)));
    }

    fn export_picture(&self, game: &Game, scene: Scene) {
        let kinds = [(tr!("PNG picture"), "png"), (tr!("SVG drawing"), "svg")];
        let name = suggested_name(game, "png");
        let question = file_chooser::save(&tr!("Export a Picture"), &tr!("Export"), &name, kinds);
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

fn usual_format(game: &Game) -> FileFormat {
    // SGF is what five-in-a-row programs read.
    let needs_sgf = is_five_in_a_row(game.rules()) || game.tree().is_annotated();
    FileFormat::Text(if needs_sgf { Format::Sgf } else { Format::Moves })
}

/// Writes a game, and ties `open` to the file.
fn save(target: Target, game: Game, open: Option<OpenGame>) {
    let format = match FileFormat::named_by(&target.path) {
        Ok(named) => named.unwrap_or(usual_format(&game)),
        Err(error) => return target.refuse(&error.to_string()),
    };
    // A format that cannot hold the game at all refuses it, so there is nothing to ask.
    let losses = if format.holds(&game) { format.losses(&game) } else { Vec::new() };
    target.confirm(losses.iter().map(ToString::to_string).collect(), move |target| {
        let write = move |path: &Path| {
            replace_file(path, format.write(&game)?)?;
            Ok(Origin::at(path))
        };
        target.work(write, |target, origin| {
            if let Some(open) = open {
                open.set_origin(origin);
            }
            target.announce();
        });
    });
}

fn write_many(
    target: Target,
    library: Library,
    select: Selection,
    on_saved: impl FnOnce() + 'static,
) {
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
    let mut sentences: Vec<_> = written.losses.iter().map(ToString::to_string).collect();
    if let Some(first) = written.skipped.first() {
        let count = written.skipped.len();
        sentences.push(tr!("{n} game cannot be saved." | "{n} games cannot be saved." % count));
        sentences.push(wording::capitalised(&format!("{first}.")));
    }
    sentences
}

fn kind(format: FileFormat) -> (String, &'static str) {
    (wording::format_name(format), format.extension())
}

fn suggested_name(game: &Game, extension: &str) -> String {
    format!("{}-{}.{extension}", game.rules().to_string().replace(',', "-"), today())
}
