//! The Smart Game Format. Only the main line of each game is kept.

mod stones;
mod syntax;

use std::fmt::Write;

use ai_api::{BySide, Outcome, Rules, Side};
use encoding_rs::Encoding;
use stones::{BLACK, Stones, WHITE};
pub use syntax::start;
use syntax::{Property, Scanner};

use super::error::quote;
use super::replay::{Replay, same_size, usual_rules};
use super::{FileProblem, Record, RecordError, RulesHint, add_game, label};

/// The values of `GM` that programs write for five in a row. The standard's is 4.
const GAME_TYPES: [&str; 4] = ["", "1", "4", "5"];
const MOVES_A_LINE: usize = 12;
/// How far into a file its `CA` is looked for.
const HEADER_BYTES: usize = 4 << 10;

/// The text in the encoding that `CA` names. Files often name the wrong one, so it must fit, and
/// UTF-8 outranks it.
pub fn decode_as_declared(bytes: &[u8]) -> Option<String> {
    let header = &bytes[..bytes.len().min(HEADER_BYTES)];
    let start = header.windows(3).position(|name| name.eq_ignore_ascii_case(b"CA["))?;
    let label = header[start + 3..].split(|&byte| byte == b']').next()?;
    let encoding = Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())?;
    let (text, _, malformed) = encoding.decode(bytes);
    (!malformed && str::from_utf8(bytes).is_err()).then(|| text.into_owned())
}

pub fn read(text: &str, hint: RulesHint) -> Result<Vec<Record>, RecordError> {
    let (mut scanner, mut games) = (Scanner::new(text), Vec::new());
    while scanner.find_game() {
        // The size may come after the first stones, so they wait for a second reading.
        let (mut again, mut header) = (scanner.clone(), Header::default());
        scanner.main_line(|property| header.note(property))?;
        if !header.has_properties {
            continue;
        }
        let mut stones = Stones::new(header.replay(hint)?);
        again.main_line(|property| stones.apply(&property))?;
        let (board, opener) = stones.finish()?;
        let names = if opener == BLACK { header.names } else { header.names.swapped() };
        let mut game = Record::from(board);
        (game.names, game.date) = (names, header.date);
        add_game(&mut games, game)?;
    }
    Ok(games)
}

pub fn write(game: &Record) -> String {
    let (board, Record { names, date, .. }) = (game.board(), game);
    let rules = board.rules();
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]", rules.spelled_out());
    for (id, value) in [("PB", &names.first), ("PW", &names.second), ("DT", date)] {
        if let Some(value) = value.as_deref().and_then(label) {
            let _ = write!(text, "{id}[{}]", value.replace('\\', r"\\").replace(']', r"\]"));
        }
    }
    text += match board.outcome() {
        Some(Outcome::Win(Side::First)) => "RE[B+]",
        Some(Outcome::Win(Side::Second)) => "RE[W+]",
        Some(Outcome::Draw) => "RE[0]",
        None => "",
    };
    for (ply, cell) in board.moves().iter().enumerate() {
        let line_break = if ply % MOVES_A_LINE == 0 { "\n" } else { "" };
        let colour = if Side::at_ply(ply) == BLACK { 'B' } else { 'W' };
        let [x, y] = [cell.column, rules.height() - 1 - cell.row].map(|at| char::from(b'a' + at));
        let _ = write!(text, "{line_break};{colour}[{x}{y}]");
    }
    text + ")\n"
}

/// What a game says about itself.
#[derive(Default)]
struct Header<'a> {
    has_properties: bool,
    size: Option<Property<'a>>,
    rules: Option<Property<'a>>,
    /// By colour.
    names: BySide<Option<String>>,
    date: Option<String>,
}

impl<'a> Header<'a> {
    fn note(&mut self, property: Property<'a>) -> Result<(), RecordError> {
        self.has_properties = true;
        if property.is("GM") && !GAME_TYPES.contains(&property.value.trim()) {
            return Err(FileProblem::OtherGame { text: quote(property.value) }.at(property.line));
        } else if property.is("PB") {
            self.names[BLACK] = label(&property.text());
        } else if property.is("PW") {
            self.names[WHITE] = label(&property.text());
        } else if property.is("DT") {
            self.date = label(&property.text());
        } else if property.is("SZ") {
            self.size.get_or_insert(property);
        } else if property.is("RU") {
            self.rules.get_or_insert(property);
        }
        Ok(())
    }

    fn replay(&self, hint: RulesHint) -> Result<Replay, RecordError> {
        let stated = self.stated_rules()?;
        let Some(size) = &self.size else {
            return Ok(match (stated, hint) {
                (Some(rules), _) | (None, RulesHint::Given(rules)) => Replay::stated(rules),
                _ => Replay::understood(Rules::GOMOKU, hint),
            });
        };
        let usual = usual_rules(size.value).map_err(|problem| problem.at(size.line))?;
        match stated {
            None => Ok(Replay::understood(usual, hint)),
            Some(rules) if same_size(rules, usual) => Ok(Replay::stated(rules)),
            Some(rules) => {
                Err(FileProblem::SizeAgainstRules { size: quote(size.value), rules }.at(size.line))
            }
        }
    }

    /// `RU` is free text. Ours is `WxHxK`; other programs' names say nothing certain.
    fn stated_rules(&self) -> Result<Option<Rules>, RecordError> {
        let is_ours = |rules: &&Property| {
            let text = rules.value.trim();
            text.starts_with(|c: char| c.is_ascii_digit()) && text.matches(['x', 'X']).count() > 1
        };
        let Some(Property { value, line, .. }) = self.rules.as_ref().filter(is_ours) else {
            return Ok(None);
        };
        let text = quote(value);
        text.parse().map(Some).map_err(|_| FileProblem::UnknownRules { text }.at(*line))
    }
}
