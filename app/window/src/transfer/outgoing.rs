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

use super::target::Target;
use crate::actions::Share;
use crate::board::Scene;
use crate::board::picture::{self, PictureFormat};
use crate::services::Services;
use crate::widgets::file_chooser::{self, Question};
use crate::wording;
use inarow_model::export::{self, today};

/// `scene` is the position in view.
pub fn share(services: &Rc<Services>, share: Share, saved: SavedGame, scene: Scene) {
    let game = &saved.game;
    match share {
        Share::Save | Share::Copy if game.is_blank() && !game.tree().is_annotated() => {
            services.toast(&tr!("There is no game yet"))
        }
        Share::Save => save_as(services, saved),
        Share::Export => choose_to_export(services, game, scene),
        Share::Copy => {
            if let Ok(text) = record::write(&as_record(services, saved), Format::Moves) {
                services.window.clipboard().set_text(&text);
                services.toast(&tr!("Game copied"));
            }
        }
    }
}

fn save_as(services: &Rc<Services>, saved: SavedGame) {
    let game = as_record(services, saved);
    // SGF is what five-in-a-row programs read.
    let is_gomoku = is_five_in_a_row(game.rules());
    let usual = if is_gomoku || game.tree().is_annotated() { Format::Sgf } else { Format::Moves };
    let question = Question::new(FileChooserAction::Save, tr!("Save the Game"), tr!("Save"))
        .named(suggested_name(&game, usual.extension()))
        .of_kinds(Format::ALL.into_iter().filter(|format| format.holds(&game)).map(kind));
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| {
        let target = Target { services: owner.clone(), path };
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

/// Chooses the games for a file, the oldest first. It may wait for the disk.
type Choice = fn(&Library) -> Result<Vec<Listed>, StoreError>;

pub fn export_all(services: &Rc<Services>) {
    let question = Question::new(FileChooserAction::Save, tr!("Export All Games"), tr!("Export"));
    let all: Choice = |library| Ok(library.list()?.into_iter().rev().collect());
    save_many(services, question, all, Rc::new(|| {}));
}

/// Asks for a file for the games that the store could not take. `on_saved` is called only if they
/// are written.
pub fn rescue_unsaved(services: &Rc<Services>, on_saved: impl Fn() + 'static) {
    let question = Question::new(FileChooserAction::Save, tr!("Save the Games"), tr!("Save"));
    save_many(services, question, |library| Ok(library.unsaved_work()), Rc::new(on_saved));
}

fn save_many(services: &Rc<Services>, question: Question, choose: Choice, on_saved: Rc<dyn Fn()>) {
    let kinds = [Format::Sgf, Format::Moves].map(kind);
    let question = question.named(format!("games-{}.sgf", today())).of_kinds(kinds);
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| {
        let library = owner.library.clone();
        let on_saved = on_saved.clone();
        Target { services: owner.clone(), path }.work(
            move |path| export::rehearse(&library, &choose(&library)?, path),
            move |target, rehearsed| {
                let write = move |target| write_many(target, choose, on_saved.clone());
                target.confirm(left_out(&rehearsed), write);
            },
        );
    });
}

fn write_many(target: Target, choose: Choice, on_saved: Rc<dyn Fn()>) {
    let library = target.services.library.clone();
    target.work(
        move |path| export::to_files(&library, &choose(&library)?, path),
        move |target, written| {
            match written.paths.len() {
                0 => target.services.toast(&tr!("There is no game yet")),
                1 => target.announce(),
                count => target.services.toast(&tr!("Saved {n} file" | "Saved {n} files" % count)),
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

/// With its date, and the names of its engines.
fn as_record(services: &Services, saved: SavedGame) -> Game {
    let mut game = export::dated(saved);
    for side in Side::BOTH {
        if game.player(side).name.is_none()
            && let Some(spec) = game.player(side).agent.engine()
        {
            game.player_mut(side).name =
                record::label(&wording::engine_name(&services.catalog(), spec));
        }
    }
    game
}

fn choose_to_export(services: &Rc<Services>, game: &Game, scene: Scene) {
    let question = Question::new(FileChooserAction::Save, tr!("Export a Picture"), tr!("Export"))
        .named(suggested_name(game, "png"))
        .of_kinds([(tr!("PNG picture"), "png"), (tr!("SVG drawing"), "svg")]);
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| {
        let target = Target { services: owner.clone(), path };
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
        target.work(move |path| Ok(replace_file(path, bytes?)?), |target, ()| target.announce());
    });
}

fn kind(format: Format) -> (String, &'static str) {
    (wording::format_name(format), format.extension())
}

fn suggested_name(game: &Game, extension: &str) -> String {
    format!("{}-{}.{extension}", game.rules().to_string().replace(',', "-"), today())
}
