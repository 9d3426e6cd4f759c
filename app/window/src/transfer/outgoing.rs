//! Games and pictures that go to a file or the clipboard.

use ai_api::Side;
use inarow_base::whole_file::replace_file;
use inarow_game::Game;
use inarow_game::boards::is_five_in_a_row;
use inarow_model::export::{self, today};
use inarow_model::library::Library;
use inarow_record::{self as record, Format, WrittenFiles};
use inarow_store::{Listed, SavedGame, StoreError};

use super::context::Transfer;
use super::target::Target;
use crate::actions::Share;
use crate::board::Scene;
use crate::board::picture::{self, PictureFormat};
use crate::prelude::*;
use crate::widgets::file_chooser::Question;

/// Chooses the games for a file, the oldest first. It may wait for the disk.
type Selection = fn(&Library) -> Result<Vec<Listed>, StoreError>;

impl Transfer {
    /// `scene` is the position in view.
    pub fn share(&self, share: Share, saved: SavedGame, scene: Scene) {
        let game = &saved.game;
        match share {
            Share::Picture => self.export_picture(game, scene),
            _ if game.is_blank() && !game.tree().is_annotated() => {
                self.context.shell.toast(&tr!("There is no game yet"));
            }
            Share::Save => self.save_as(self.as_record(saved)),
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

    fn save_as(&self, game: Game) {
        // SGF is what five-in-a-row programs read.
        let needs_sgf = is_five_in_a_row(game.rules()) || game.tree().is_annotated();
        let usual = if needs_sgf { Format::Sgf } else { Format::Moves };
        let kinds = Format::ALL.into_iter().filter(|format| format.holds(&game)).map(kind);
        let name = suggested_name(&game, usual.extension());
        let question = file_chooser::save(&tr!("Save the Game"), &tr!("Save"), &name, kinds);
        self.choose_target(question, move |target| {
            let format = match Format::named_by(&target.path) {
                Ok(named) => named.unwrap_or(usual),
                Err(error) => return target.refuse(&error.to_string()),
            };
            // A format that cannot hold the game at all refuses it, so there is nothing to ask.
            let losses = if format.holds(&game) { format.losses(&game) } else { Vec::new() };
            target.confirm(losses.iter().map(ToString::to_string).collect(), move |target| {
                target.work(
                    move |path| Ok(replace_file(path, record::write(&game, format)?)?),
                    |target, ()| target.announce(),
                );
            });
        });
    }

    fn save_many(
        &self,
        title: &str,
        verb: &str,
        select: Selection,
        on_saved: impl FnOnce() + 'static,
    ) {
        let kinds = [Format::Sgf, Format::Moves].map(kind);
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
        self.choose_target(question, move |target| {
            if record::ending_of(&target.path).is_some_and(|ending| ending != wanted) {
                return target.refuse(&tr!("end the name in .{ending}", ending = wanted));
            }
            target.work(
                move |path| Ok(replace_file(path, make(&game)?)?),
                |target, ()| target.announce(),
            );
        });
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

fn kind(format: Format) -> (String, &'static str) {
    (wording::format_name(format), format.extension())
}

fn suggested_name(game: &Game, extension: &str) -> String {
    format!("{}-{}.{extension}", game.rules().to_string().replace(',', "-"), today())
}
