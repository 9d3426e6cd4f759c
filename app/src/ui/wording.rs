//! The sentences that depend on the state of the game.

use ai_api::{Cell, Outcome, Rules, Side};
use inarow_core::EngineSpec;
use inarow_core::form::Game;
use inarow_core::host::{Catalog, EngineError, Listing, PluginInfo, Unusable};
use inarow_core::session::Session;
use inarow_core::store::StoreError;

use super::appearance::{Appearance, Piece};

pub fn game_name(game: Game) -> &'static str {
    match game {
        Game::TicTacToe => "Tic-Tac-Toe",
        Game::Connect4 => "Four in a Row",
        Game::Five => "Five in a Row",
        Game::Gomoku => "Gomoku",
        Game::Custom => "Custom",
    }
}

pub fn rules_summary(rules: Rules) -> String {
    let exactly = if rules.exact() { "exactly " } else { "" };
    let falling = if rules.gravity() { ", pieces fall" } else { "" };
    format!("{} × {}, {exactly}{} in a row{falling}", rules.width(), rules.height(), rules.line())
}

/// A named game's name, or a custom one's rules.
pub fn rules_name(rules: Rules) -> String {
    match Game::of(rules) {
        Game::Custom => rules_summary(rules),
        named => game_name(named).to_owned(),
    }
}

/// The games that the plugins were asked about.
pub fn games(catalog: &Catalog) -> Vec<(Rules, String)> {
    catalog.games.iter().map(|&rules| (rules, rules_name(rules))).collect()
}

/// Every level of every `wanted` plugin that plays `rules`.
pub fn engines(
    catalog: &Catalog,
    rules: Rules,
    wanted: fn(&PluginInfo) -> bool,
) -> Vec<(EngineSpec, String)> {
    let plugins =
        catalog.supporting(rules).map(|listing| &listing.info).filter(|info| wanted(info));
    let specs = plugins.flat_map(|info| {
        info.levels.iter().map(|level| EngineSpec::new(&info.id, Some(&level.id)))
    });
    specs.map(|spec| (spec.clone(), engine_name(catalog, &spec))).collect()
}

/// With its level, if the plugin has more than one.
pub fn engine_name(catalog: &Catalog, spec: &EngineSpec) -> String {
    let Some(Listing { info, .. }) = catalog.find(&spec.plugin) else { return spec.to_string() };
    match info.level_index(spec.level.as_deref()).filter(|_| info.levels.len() > 1) {
        Some(level) => format!("{}, {}", info.name, info.levels[level].name),
        None => info.name.clone(),
    }
}

/// The files that were meant as plugins and do not work. An engine's data files were not.
pub fn unusable_plugins(catalog: &Catalog) -> Vec<String> {
    let meant = |file: &&Unusable| !file.fault.is_about_data(file.source.short_name().as_ref());
    catalog
        .unusable
        .iter()
        .filter(meant)
        .map(|file| format!("The plugin {} {}", file.source.short_name(), file.fault))
        .collect()
}

pub fn piece_name(piece: Piece) -> &'static str {
    match piece {
        Piece::Cross => "X",
        Piece::Ring => "O",
        Piece::Yellow => "Yellow",
        Piece::Red => "Red",
        Piece::Black => "Black",
        Piece::White => "White",
    }
}

pub fn cell_name(cell: Cell, piece: Option<Piece>) -> String {
    format!("{cell}, {}", piece.map_or("empty", piece_name))
}

pub fn status(session: &Session, appearance: Appearance) -> String {
    let name = |side| piece_name(appearance.piece(side));
    match (session.board().outcome(), session.setup().lone_person()) {
        (Some(Outcome::Draw), _) => "Draw".to_owned(),
        (Some(Outcome::Win(winner)), Some(person)) if winner == person => "You Win".to_owned(),
        (Some(Outcome::Win(_)), Some(_)) => "You Lose".to_owned(),
        (Some(Outcome::Win(winner)), None) => format!("{} Wins", name(winner)),
        (None, _) if session.is_running() => format!("{}’s Turn", name(session.board().to_move())),
        (None, _) => "Game Stopped".to_owned(),
    }
}

/// A plugin's name, or for a person "You" or the name of their piece.
pub fn player_name(
    session: &Session,
    side: Side,
    appearance: Appearance,
    catalog: &Catalog,
) -> String {
    let setup = session.setup();
    let piece = piece_name(appearance.piece(side));
    let Some(engine) = setup.seats[side].engine() else {
        return if setup.is_person(!side) { piece } else { "You" }.to_owned();
    };
    let name = catalog.find(&engine.plugin).map_or(&engine.plugin, |listing| &listing.info.name);
    if setup.is_person(!side) { name.clone() } else { format!("{name} ({piece})") }
}

pub fn score(session: &Session, appearance: Appearance, catalog: &Catalog) -> String {
    let score = session.score();
    let left = session.setup().lone_person().unwrap_or(Side::First);
    let wins =
        |side| format!("{} {}", player_name(session, side, appearance, catalog), score.wins[side]);
    format!("{} · Draws {} · {}", wins(left), score.draws, wins(!left))
}

/// What the user can do with a stopped game.
pub fn invitation(session: &Session) -> &'static str {
    if session.can_continue() {
        "Change the players if you like, then continue"
    } else if !session.is_running() && session.accepts_move() {
        "Make a move to start"
    } else {
        ""
    }
}

pub fn entries(count: u64) -> String {
    format!("{count} {}", if count == 1 { "entry" } else { "entries" })
}

pub fn store_trouble(error: &StoreError) -> String {
    match error {
        // These begin with a file's name.
        StoreError::SetAside { .. } | StoreError::Newer { .. } => error.to_string(),
        StoreError::Read { .. } | StoreError::Write { .. } => capitalised(&error.to_string()),
    }
}

pub fn engine_trouble(error: &EngineError) -> String {
    match error {
        EngineError::Store(error) => store_trouble(error),
        EngineError::NoPlugin(_) => capitalised(&error.to_string()),
        _ => error.to_string(),
    }
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
