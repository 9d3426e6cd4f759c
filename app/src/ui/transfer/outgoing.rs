use std::path::{Path, PathBuf};
use std::rc::Rc;

use ai_api::Side;
use gtk::FileChooserAction;
use gtk::prelude::*;
use inarow_core::game::Game;
use inarow_core::game::boards::is_five_in_a_row;
use inarow_core::record::{self, Format};
use inarow_core::store::{SavedGame, replace_file};
use tr::tr;

use super::file_name;
use crate::export::{self, today};
use crate::ui::actions::Share;
use crate::ui::board::Scene;
use crate::ui::board::picture::{self, PictureFormat};
use crate::ui::services::{Services, in_background};
use crate::ui::widgets::confirm;
use crate::ui::widgets::file_chooser::{self, Question};
use crate::ui::wording;

/// `scene` is the position in view.
pub fn share(services: &Rc<Services>, share: Share, saved: SavedGame, scene: Scene) {
    let game = as_record(services, saved);
    match share {
        Share::Save | Share::Copy if game.is_blank() => {
            services.toast(&tr!("There is no game yet"))
        }
        Share::Save => choose_to_save(services, game),
        Share::Export => choose_to_export(services, &game, scene),
        Share::Copy => {
            if let Ok(text) = record::write(&game, Format::Moves) {
                services.window.clipboard().set_text(&text);
                services.toast(&tr!("Game copied"));
            }
        }
    }
}

/// Every stored game, the oldest first.
pub fn export_all(services: &Rc<Services>) {
    let kinds = [Format::Sgf, Format::Moves].map(kind);
    let question = Question::new(FileChooserAction::Save, tr!("Export All Games"), tr!("Export"));
    let question = question.named(format!("games-{}.sgf", today())).of_kinds(kinds);
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| {
        let store = owner.games.clone();
        write(&owner, path, move |path| {
            let mut listed = store.list()?;
            listed.reverse();
            export::to_files(&store, &listed, path).map(drop)
        });
    });
}

/// With its date, and the names of its engines.
fn as_record(services: &Services, saved: SavedGame) -> Game {
    let mut game = export::dated(saved);
    for side in Side::BOTH {
        let engine = game.agents[side].engine().filter(|_| game.names[side].is_none());
        if let Some(name) = engine.map(|spec| wording::engine_name(&services.catalog(), spec)) {
            game.names[side] = record::label(&name);
        }
    }
    game
}

fn choose_to_save(services: &Rc<Services>, game: Game) {
    let rules = game.rules();
    // SGF is what five-in-a-row programs read.
    let is_gomoku = is_five_in_a_row(rules);
    let usual = if is_gomoku || game.tree().is_annotated() { Format::Sgf } else { Format::Moves };
    let question = Question::new(FileChooserAction::Save, tr!("Save the Game"), tr!("Save"))
        .named(suggested_name(&game, usual.extension()))
        .of_kinds(Format::ALL.into_iter().filter(|format| format.holds(&game)).map(kind));
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| {
        let text = record::write(&game, named_format(&path).unwrap_or(usual));
        write(&owner, path, move |path| Ok(replace_file(path, text?)?));
    });
}

fn choose_to_export(services: &Rc<Services>, game: &Game, scene: Scene) {
    let question = Question::new(FileChooserAction::Save, tr!("Export a Picture"), tr!("Export"))
        .named(suggested_name(game, "png"))
        .of_kinds([(tr!("PNG picture"), "png"), (tr!("SVG drawing"), "svg")]);
    let owner = services.clone();
    file_chooser::ask(&services.window, question, move |path| {
        let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
        let format = if is_svg { PictureFormat::Svg } else { PictureFormat::Png };
        let bytes = picture::export(&scene, format);
        write(&owner, path, move |path| Ok(replace_file(path, bytes?)?));
    });
}

fn write(
    services: &Rc<Services>,
    path: PathBuf,
    write: impl FnOnce(&Path) -> ai_api::Result<()> + Send + 'static,
) {
    let (services, file) = (services.clone(), file_name(&path));
    in_background(
        move || write(&path),
        move |written| match written {
            Ok(()) => services.toast(&tr!("Saved {file}", file)),
            Err(reason) => {
                let (heading, body) = (tr!("{file} Was Not Saved", file), reason.to_string());
                confirm::tell(&services.window, &heading, &wording::capitalised(&body));
            }
        },
    );
}

fn kind(format: Format) -> (String, &'static str) {
    (wording::format_name(format), format.extension())
}

fn named_format(path: &Path) -> Option<Format> {
    Format::from_extension(path.extension()?.to_str()?)
}

fn suggested_name(game: &Game, extension: &str) -> String {
    format!("{}-{}.{extension}", game.rules().to_string().replace(',', "-"), today())
}
