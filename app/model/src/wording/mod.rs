//! Names and sentences that several pages use.

mod game;
mod opening;

use ai_api::{Attack, BySide, Cell, Rules, Side, Value};
pub use game::{Roster, clock, versus};
use inarow_arena::ladder::{self, Animal};
use inarow_coach::course::LessonLink;
use inarow_coach::{Naming, Voice, value};
use inarow_game::form::Preset;
use inarow_game::{EngineSpec, Tally};
use inarow_host::{Catalog, EngineError, Listing, PluginInfo};
use inarow_record::{FileFormat, Format};
use inarow_store::StoreError;
pub use opening::{choice_label, opening_guidance, opening_name};
use tr::tr;
use unicode_bidi::{BidiClass, bidi_class};

use crate::appearance::{Appearance, Piece};

/// Text from a file or a plugin, which must not turn the text around it if it runs right to left.
pub fn isolated(text: &str) -> String {
    if text.chars().any(|c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL)) {
        // Pango takes a line's direction from its first letter, even one that is isolated.
        format!("\u{200e}\u{2068}{text}\u{2069}")
    } else {
        text.to_owned()
    }
}

pub fn app_name() -> String {
    tr!("In a Row")
}

pub fn game_name(game: Preset) -> String {
    match game {
        Preset::TicTacToe => tr!("Tic-Tac-Toe"),
        Preset::Connect4 => tr!("Four in a Row"),
        Preset::Five => tr!("Five in a Row"),
        Preset::Gomoku => tr!("Gomoku"),
        Preset::Renju => tr!("Renju"),
        Preset::Custom => tr!("Custom"),
    }
}

pub fn rules_summary(rules: Rules) -> String {
    let size = format!("{} × {}", rules.width(), rules.height());
    let line = rules.line();
    let summary = if rules.exact() {
        tr!("{size}, exactly {line} in a row", size, line)
    } else {
        tr!("{size}, {line} in a row", size, line)
    };
    match rules {
        _ if rules.gravity() => tr!("{summary}, pieces fall", summary),
        _ if rules.renju() => tr!("{summary}, Black has forbidden moves", summary),
        _ if rules.caro() => tr!("{summary}, not shut in at both ends", summary),
        _ => summary,
    }
}

/// The name of a variant of five in a row.
pub fn variant_name(rules: Rules) -> String {
    match (rules.caro(), rules.exact()) {
        _ if rules.renju() => tr!("Renju"),
        (true, true) => tr!("Exact Caro"),
        (true, false) => tr!("Caro"),
        (false, true) => tr!("Exact Five"),
        (false, false) => tr!("Freestyle"),
    }
}

/// A named game's name, or a custom one's rules.
pub fn rules_name(rules: Rules) -> String {
    match Preset::of(rules) {
        Preset::Custom => rules_summary(rules),
        named if named.rules() == Some(rules) => game_name(named),
        _ => variant_name(rules),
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

/// A plugin's name, or its id if the plugin is not there.
pub fn plugin_name(catalog: &Catalog, spec: &EngineSpec) -> String {
    let id = spec.plugin.to_string();
    isolated(catalog.find(&spec.plugin).map_or(&id, |listing| &listing.info.name))
}

/// A plugin's name, with the level if it has more than one.
pub fn engine_name(catalog: &Catalog, spec: &EngineSpec) -> String {
    let plugin = plugin_name(catalog, spec);
    level_name(catalog, spec).map_or(plugin.clone(), |level| format!("{plugin}, {level}"))
}

/// The name of an engine's level, unless that is its plugin's only one.
pub fn level_name(catalog: &Catalog, spec: &EngineSpec) -> Option<String> {
    let Some(Listing { info, .. }) = catalog.find(&spec.plugin) else { return spec.level.clone() };
    if info.levels.len() == 1 {
        return None;
    }
    let level = info.level_index(spec.level.as_deref())?;
    Some(isolated(&info.levels[level].name))
}

/// An opponent's name: its animal's, or else its plugin's and its level's.
pub fn opponent_name(catalog: &Catalog, rules: Rules, spec: &EngineSpec) -> String {
    ladder::animal_of(rules, spec).map_or_else(|| engine_name(catalog, spec), Animal::name)
}

/// How an engine's level plays, once the plugins have answered.
pub fn level_description(catalog: &Catalog, spec: &EngineSpec) -> Option<String> {
    let info = &catalog.find(&spec.plugin)?.info;
    Some(info.levels[info.level_index(spec.level.as_deref())?].description.clone())
}

/// The label of a button that opens a lesson.
pub fn lesson_link(link: LessonLink) -> String {
    tr!("Lesson: {title}", title = link.lesson().title.translated())
}

/// The coach's voice where the players are known only by their pieces.
pub fn voice_by_pieces(rules: Rules, appearance: Appearance, you: Option<Side>) -> Voice {
    Voice::new(rules, BySide::from_fn(|side| piece_name(appearance.piece(side))), you)
}

/// Tells the last move to a screen reader.
pub fn last_move(board: &ai_api::Board, appearance: Appearance) -> Option<String> {
    let piece = piece_name(appearance.piece(!board.to_move()));
    Some(match board.last_move()? {
        Cell::PASS => tr!("{piece} passed", piece),
        cell => tr!("{piece} played {cell}", piece, cell = Naming::of(board.rules()).playing(cell)),
    })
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

pub fn cell_name(cell: Cell, piece: Option<Piece>, is_forbidden: bool) -> String {
    let free = || if is_forbidden { tr!("forbidden") } else { tr!("empty") };
    format!("{cell}, {}", piece.map_or_else(free, piece_name))
}

pub fn tally(Tally { wins, draws, losses }: Tally) -> String {
    tr!("{wins} won, {draws} drawn, {losses} lost", wins, draws, losses)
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

/// What a problem asks of the side that has this piece.
pub fn problem_task(attack: Option<Attack>, piece: &str) -> String {
    match attack {
        Some(Attack::Fours) => tr!("{piece} to Win by Fours", piece),
        Some(Attack::Threats) => tr!("{piece} to Win by Threats", piece),
        None => tr!("{piece} to Win", piece),
    }
}

pub fn format_name(format: FileFormat) -> String {
    match format {
        FileFormat::Text(Format::Moves) => tr!("Move list"),
        FileFormat::Text(Format::Sgf) => "SGF".to_owned(),
        FileFormat::Text(Format::Psq) => "PSQ".to_owned(),
        FileFormat::Library => tr!("RenLib library"),
    }
}

pub fn store_failure(error: &StoreError) -> String {
    match error {
        // These begin with a file's name.
        StoreError::SetAside { .. } | StoreError::Newer { .. } => error.to_string(),
        StoreError::Read { .. } | StoreError::Write { .. } => capitalised(&error.to_string()),
    }
}

pub fn engine_failure(error: &EngineError) -> String {
    match error {
        EngineError::Store(error) => store_failure(error),
        EngineError::NoPlugin(_) => capitalised(&error.to_string()),
        _ => error.to_string(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
