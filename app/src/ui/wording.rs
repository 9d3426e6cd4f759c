//! The names and sentences that depend on the state of the game.

use ai_api::{BySide, Cell, Outcome, Rules, Side, Value};
use inarow_core::coach::{Grade, value};
use inarow_core::game::EngineSpec;
use inarow_core::game::Tally;
use inarow_core::game::form::Preset;
use inarow_core::host::{Catalog, EngineError, Listing, PluginInfo, Unusable};
use inarow_core::play::session::{Session, Setup};
use inarow_core::play::streak::Streak;
use inarow_core::record::Format;
use inarow_core::store::StoreError;
use tr::tr;

use super::appearance::{Appearance, Piece};

pub fn app_name() -> String {
    tr!("In a Row")
}

pub fn game_name(game: Preset) -> String {
    match game {
        Preset::TicTacToe => tr!("Tic-Tac-Toe"),
        Preset::Connect4 => tr!("Four in a Row"),
        Preset::Five => tr!("Five in a Row"),
        Preset::Gomoku => tr!("Gomoku"),
        Preset::Custom => tr!("Custom"),
    }
}

pub fn rules_summary(rules: Rules) -> String {
    let (size, line) = (format!("{} × {}", rules.width(), rules.height()), rules.line());
    let summary = match rules.exact() {
        true => tr!("{size}, exactly {line} in a row", size, line),
        false => tr!("{size}, {line} in a row", size, line),
    };
    if rules.gravity() { tr!("{summary}, pieces fall", summary) } else { summary }
}

/// A named game's name, or a custom one's rules.
pub fn rules_name(rules: Rules) -> String {
    match Preset::of(rules) {
        Preset::Custom => rules_summary(rules),
        named => game_name(named),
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

/// Its id, if the plugin is not there.
pub fn plugin_name(catalog: &Catalog, spec: &EngineSpec) -> String {
    catalog.find(&spec.plugin).map_or(&spec.plugin, |listing| &listing.info.name).clone()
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
    let sentence = |Unusable { source, fault }: &Unusable| {
        tr!("The plugin {name} {fault}", name = source.short_name(), fault)
    };
    catalog.unusable.iter().filter(meant).map(sentence).collect()
}

pub fn piece_name(piece: Piece) -> String {
    match piece {
        Piece::Cross => tr!("X"),
        Piece::Ring => tr!("O"),
        Piece::Yellow => tr!("Yellow"),
        Piece::Red => tr!("Red"),
        Piece::Black => tr!("Black"),
        Piece::White => tr!("White"),
    }
}

pub fn cell_name(cell: Cell, piece: Option<Piece>) -> String {
    format!("{cell}, {}", piece.map_or_else(|| tr!("empty"), piece_name))
}

/// Each is written out, since a name changes its form inside a sentence in many languages.
fn turn_and_win(piece: Piece) -> (String, String) {
    match piece {
        Piece::Cross => (tr!("X’s Turn"), tr!("X Wins")),
        Piece::Ring => (tr!("O’s Turn"), tr!("O Wins")),
        Piece::Yellow => (tr!("Yellow’s Turn"), tr!("Yellow Wins")),
        Piece::Red => (tr!("Red’s Turn"), tr!("Red Wins")),
        Piece::Black => (tr!("Black’s Turn"), tr!("Black Wins")),
        Piece::White => (tr!("White’s Turn"), tr!("White Wins")),
    }
}

pub fn status(session: &Session, appearance: Appearance) -> String {
    let person = session.setup().lone_person().filter(|_| !session.is_borrowed());
    match (session.board().outcome(), person) {
        (Some(Outcome::Draw), _) => tr!("Draw"),
        (Some(Outcome::Win(winner)), Some(person)) if winner == person => tr!("You Win"),
        (Some(Outcome::Win(_)), Some(_)) => tr!("You Lose"),
        (Some(Outcome::Win(winner)), None) => turn_and_win(appearance.piece(winner)).1,
        (None, _) if session.is_running() => {
            turn_and_win(appearance.piece(session.board().to_move())).0
        }
        (None, _) => tr!("Game Stopped"),
    }
}

/// What a screen reader is told: the last move, and how the game stands.
pub fn news(session: &Session, appearance: Appearance) -> String {
    let (board, status) = (session.board(), status(session, appearance));
    let Some(cell) = board.last_move() else { return status };
    let piece = piece_name(appearance.piece(!board.to_move()));
    tr!("{piece} played {cell}. {status}", piece, cell, status)
}

/// For a person, "You" or the name of their piece.
fn person_name(setup: &Setup, side: Side, appearance: Appearance) -> String {
    if setup.is_person(!side) { piece_name(appearance.piece(side)) } else { tr!("You") }
}

/// The short name that stands under the board.
pub fn player_name(
    session: &Session,
    side: Side,
    appearance: Appearance,
    catalog: &Catalog,
) -> String {
    let setup = session.setup();
    match setup.seats[side].engine().map(|engine| plugin_name(catalog, engine)) {
        None => person_name(setup, side, appearance),
        Some(name) if setup.is_person(!side) => name,
        Some(name) => format!("{name} ({})", piece_name(appearance.piece(side))),
    }
}

/// With their levels.
pub fn full_names(setup: &Setup, appearance: Appearance, catalog: &Catalog) -> BySide<String> {
    BySide::from_fn(|side| match setup.seats[side].engine() {
        Some(engine) => engine_name(catalog, engine),
        None => person_name(setup, side, appearance),
    })
}

pub fn versus(names: &BySide<String>) -> String {
    format!("{} — {}", names.first, names.second)
}

pub fn score(session: &Session, appearance: Appearance, catalog: &Catalog) -> String {
    let score = session.score();
    let left = session.setup().lone_person().unwrap_or(Side::First);
    let wins =
        |side| format!("{} {}", player_name(session, side, appearance, catalog), score.wins[side]);
    format!("{} · {} · {}", wins(left), tr!("Draws {draws}", draws = score.draws), wins(!left))
}

pub fn tally(Tally { wins, draws, losses }: Tally) -> String {
    tr!("{wins} won, {draws} drawn, {losses} lost", wins, draws, losses)
}

/// What the user can do with a stopped game.
pub fn invitation(session: &Session) -> String {
    if session.can_continue() {
        tr!("Change the players if you like, then continue")
    } else if !session.is_running() && session.accepts_move() {
        tr!("Make a move to start")
    } else {
        String::new()
    }
}

/// A sentence, and the label of the button that takes the offer.
pub fn suggestion(streak: &Streak, catalog: &Catalog) -> Option<(String, String)> {
    let next = streak.next_level(catalog)?;
    let info = &catalog.find(&next.plugin)?.info;
    let level = &info.levels[info.level_index(next.level.as_deref())?].name;
    let sentence = match streak.won {
        true => tr!("{n} win in a row. Ready for more?"
            | "{n} wins in a row. Ready for more?" % streak.games),
        false => tr!("{n} defeat in a row. Try a lower level?"
            | "{n} defeats in a row. Try a lower level?" % streak.games),
    };
    Some((sentence, tr!("Play {level}", level)))
}

/// What a move is worth, in words.
pub fn value(value: Value) -> String {
    match value {
        Value::Win(plies) => {
            tr!("wins in {n} move" | "wins in {n} moves" % value::moves_to_end(plies))
        }
        Value::Loss(plies) => {
            tr!("loses in {n} move" | "loses in {n} moves" % value::moves_to_end(plies))
        }
        Value::Draw => tr!("draws"),
        Value::Estimate(chance) => tr!("about {percent}%", percent = value::percent(chance)),
        Value::Unknown => String::new(),
    }
}

pub fn grade(grade: Grade) -> String {
    match grade {
        Grade::Mistake => tr!("Mistake"),
        Grade::Doubtful => tr!("Doubtful"),
    }
}

pub fn format_name(format: Format) -> String {
    match format {
        Format::Moves => tr!("Move list"),
        Format::Sgf => "SGF".to_owned(),
        Format::Psq => "PSQ".to_owned(),
    }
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

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
