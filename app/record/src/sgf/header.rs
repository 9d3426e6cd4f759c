//! What a game says about itself, wherever on its main line: rules, players, result and times.

use std::collections::BTreeMap;

use ai_api::{Rules, Side};
use inarow_game::{Clock, Ending, Game, NodeId, Reason, TimeControl};

use super::origin::Origin;
use super::points::{BLACK, Colour, WHITE, colour, letter};
use super::stones::is_move;
use super::syntax::{Property, Value, unescape};
use crate::details::{DETAILS, PER_MOVE, read_seconds, shown_name, write_seconds};
use crate::replay::{Replay, exchanged_if, rules_named, same_size, usual_on, usual_rules};
use crate::{FileError, Record, Result, RulesHint, Warning, label, quote, remark};

/// The values of `GM` that programs write for five in a row. The standard's is 4.
const GAME_TYPES: [&str; 4] = ["", "1", "4", "5"];
/// The property for the rules, when `RU` is taken by another program's name for them.
const OWN_RULES: &str = "IRRULES";
/// The property for the first side's colour, when the stones would suggest the other.
pub const BEGAN: &str = "IRBEGAN";
const REASON: &str = "IRREASON";
const REMARK: &str = "IRREMARK";
const NAMES: [(&str, Colour); 2] = [("PB", BLACK), ("PW", WHITE)];
/// The properties that are always written afresh, and so are never kept as unknown ones.
const REWRITTEN: [&str; 11] =
    ["FF", "GM", "CA", "SZ", "PB", "PW", "DT", OWN_RULES, BEGAN, REASON, REMARK];
/// The properties that are kept as unknown ones if they are not understood, as the [`DETAILS`] are.
const FREE_TEXT: [&str; 4] = ["RU", "RE", "TM", "OT"];
const REASONS: [(&str, &str, Reason); 3] = [
    ("R", "Resign", Reason::Resignation),
    ("T", "Time", Reason::Time),
    ("F", "Forfeit", Reason::Forfeit),
];
const NO_RESULT: [&str; 4] = ["", "?", "Void", "Unknown"];
const INCREMENT: &str = " fischer";

/// The header's own spelling of `id`, if it is one of the header's properties.
pub fn header_id(id: &str) -> Option<&'static str> {
    let details = DETAILS.iter().map(|detail| detail.property);
    REWRITTEN.into_iter().chain(FREE_TEXT).chain(details).find(|&known| known == id)
}

#[derive(Clone, Default)]
pub struct Header<'a> {
    pub has_properties: bool,
    /// How many properties of the main line are moves.
    pub moves: usize,
    pub origin: Origin,
    /// The rules to assume in place of the usual ones, if none are stated.
    pub likelier_rules: Option<Rules>,
    /// The values that have not been understood yet.
    values: BTreeMap<&'static str, Value<'a>>,
}

impl<'a> Header<'a> {
    pub fn note(&mut self, property: &Property<'a>) -> Result {
        self.has_properties = true;
        self.moves += usize::from(is_move(property));
        self.origin.note(property);
        let Some(id) = header_id(&property.id) else { return Ok(()) };
        for value in property.values() {
            if id == "GM" && !GAME_TYPES.contains(&value.raw.trim()) {
                return Err(FileError::OtherGame { text: quote(value.raw) }.at(value.line));
            }
            if !matches!(id, "SZ" | "RU") || !self.values.contains_key(id) {
                self.values.insert(id, value);
            }
        }
        Ok(())
    }

    /// The ending in `RE`, where the first side is Black.
    pub fn stated_ending(&self) -> Option<Ending> {
        read_result(self.values.get("RE")?.text().trim(), false)
    }

    pub fn take_replay(&mut self, hint: RulesHint) -> Result<Replay> {
        let stated = self.take_stated_rules()?;
        let size = self.values.remove("SZ");
        let usual = match (size, hint) {
            (Some(size), _) => usual_rules(size.raw).map_err(|error| error.at(size.line))?,
            (None, RulesHint::Given(given)) => usual_on(given),
            (None, _) => Rules::GOMOKU,
        };
        // Another program's name stays among the unknown properties, to be saved as it was.
        let named = self.values.get("RU").and_then(|name| rules_named(&name.text(), usual));
        match (stated, size, named) {
            (Some(rules), Some(size), _) if !same_size(rules, usual) => {
                Err(FileError::SizeAgainstRules { size: quote(size.raw), rules }.at(size.line))
            }
            (Some(rules), ..) => Ok(Replay::stated(rules)),
            (None, _, Some(named)) => Ok(Replay::named(named, hint)),
            (None, _, None) => {
                let renju =
                    if self.origin.is_gomoku_quest { usual.with_renju().ok() } else { None };
                Ok(Replay::understood(self.likelier_rules.or(renju).unwrap_or(usual), hint))
            }
        }
    }

    /// Takes the rules if they are in our own spelling, `WxHxK`. `RU` may hold any text.
    fn take_stated_rules(&mut self) -> Result<Option<Rules>> {
        let is_ours = |rules: &Value| {
            let text = rules.raw.trim();
            text.starts_with(|c: char| c.is_ascii_digit()) && text.matches(['x', 'X']).count() > 1
        };
        let in_ru =
            !self.values.contains_key(OWN_RULES) && self.values.get("RU").is_some_and(is_ours);
        let Some(Value { raw, line }) = self.values.remove(if in_ru { "RU" } else { OWN_RULES })
        else {
            return Ok(None);
        };
        let unknown = |_| FileError::UnknownRules { text: quote(raw) }.at(line);
        raw.parse().map(Some).map_err(unknown)
    }

    pub fn take_first_colour(&mut self) -> Option<Colour> {
        self.take(BEGAN, colour)
    }

    /// Takes the clock. An unknown kind of overtime, or `TM[0]` for no limit, stays an unknown
    /// property.
    pub fn take_time_control(&mut self) -> Option<TimeControl> {
        let text = |id| self.values.get(id).map(|value| value.text().trim().to_lowercase());
        let control = match (text("TM"), text("OT")) {
            (None, overtime) => {
                TimeControl::MoveMs(read_seconds(overtime?.strip_suffix(PER_MOVE)?)?)
            }
            (Some(base), None) => {
                let base_ms = read_seconds(&base).filter(|&time| time > 0)?;
                TimeControl::Clock(Clock { base_ms, increment_ms: 0 })
            }
            (Some(base), Some(overtime)) => TimeControl::Clock(Clock {
                base_ms: read_seconds(&base)?,
                increment_ms: read_seconds(overtime.strip_suffix(INCREMENT)?)?,
            }),
        };
        self.values.retain(|&id, _| id != "TM" && id != "OT");
        Some(control)
    }

    /// Gives `game`, which has its moves and colours, all the rest.
    pub fn describe(mut self, game: &mut Record) {
        let white_began = game.details().white_began;
        for (id, colour) in NAMES {
            let side = exchanged_if(white_began, colour);
            game.player_mut(side).name = self.take(id, label);
        }
        game.details_mut().date = self.take("DT", label);
        if let Some(ending) = self.take("RE", |text| read_result(text, white_began)) {
            let reason = self.take(REASON, Reason::from_name).or(ending.reason);
            let remark = self.take(REMARK, remark).or(ending.remark);
            game.end(Ending { winner: ending.winner, reason, remark });
        } else if let Some(result) = self.values.get("RE").map(|value| quote(value.raw))
            && !NO_RESULT.iter().any(|none| none.eq_ignore_ascii_case(&result))
        {
            game.warn(Warning::ResultNotUnderstood(result));
        }
        for detail in &DETAILS {
            self.take(detail.property, |text| (detail.read)(game, text));
        }
        self.values.retain(|&id, _| !(REWRITTEN.contains(&id) || id == "RE" && game.is_over()));
        for (id, value) in self.values {
            let unknown = (id.to_owned(), vec![unescape(value.raw, true)]);
            game.notes_mut(NodeId::ROOT).unknown.push(unknown);
        }
    }

    fn take<T>(&mut self, id: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = self.values.get(id)?;
        // A name has a space for each control character, where other text has a visible sign.
        let raw = value.raw.replace(|c: char| c.is_control() && c != '\n', " ");
        let parsed = parse(unescape(&raw, false).trim())?;
        self.values.remove(id);
        Some(parsed)
    }
}

/// Reads `B+R`, `W+Time`, `B+`, `0` and the like. A score, as in `B+1`, becomes the remark.
fn read_result(text: &str, white_began: bool) -> Option<Ending> {
    if ["0", "draw", "jigo"].iter().any(|draw| draw.eq_ignore_ascii_case(text)) {
        return Some(Ending { winner: None, reason: None, remark: None });
    }
    let (winner, how) = text.split_once('+')?;
    let winner = Some(exchanged_if(white_began, colour(winner)?));
    let how = how.trim();
    let is = |name: &str| name.eq_ignore_ascii_case(how);
    Some(match REASONS.iter().find(|(short, long, _)| is(short) || is(long)) {
        Some(&(.., reason)) => Ending { winner, reason: Some(reason), remark: None },
        None => Ending { winner, reason: None, remark: remark(how) },
    })
}

/// The header's properties with their values, not yet escaped.
pub fn write(game: &Game) -> Vec<(&'static str, String)> {
    let rules = game.rules();
    let size = match (rules.width(), rules.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    };
    let ru_is_taken = game.tree().notes(NodeId::ROOT).unknown.iter().any(|(id, _)| id == "RU");
    let mut properties = vec![
        ("FF", Some("4".to_owned())),
        ("GM", Some("4".to_owned())),
        ("CA", Some("UTF-8".to_owned())),
        ("SZ", Some(size)),
        (if ru_is_taken { OWN_RULES } else { "RU" }, Some(rules.spelled_out())),
    ];
    let name = |colour: Side| shown_name(game, exchanged_if(game.details().white_began, colour));
    properties.extend(NAMES.map(|(id, colour)| (id, name(colour))));
    properties.push(("DT", game.details().date.as_deref().and_then(label)));
    if let Some(ending) = game.ending() {
        properties.extend(write_ending(game, ending));
    }
    match game.details().time_control {
        Some(TimeControl::MoveMs(time)) => {
            properties.push(("OT", Some(write_seconds(time) + PER_MOVE)));
        }
        Some(TimeControl::Clock(Clock { base_ms, increment_ms })) => {
            properties.push(("TM", Some(write_seconds(base_ms))));
            if increment_ms > 0 || base_ms == 0 {
                properties.push(("OT", Some(write_seconds(increment_ms) + INCREMENT)));
            }
        }
        None => {}
    }
    properties.extend(DETAILS.iter().map(|detail| (detail.property, (detail.write)(game))));
    properties.into_iter().filter_map(|(id, value)| Some((id, value?))).collect()
}

fn write_ending(game: &Game, ending: Ending) -> [(&'static str, Option<String>); 3] {
    let standard = REASONS.iter().find(|known| Some(known.2) == ending.reason);
    let is_score = |remark: &&str| ending.reason.is_none() && remark.parse::<f32>().is_ok();
    let how = standard.map(|known| known.0).or(ending.remark.as_deref().filter(is_score));
    let result = ending.winner.map_or("0".to_owned(), |winner| {
        let colour = letter(exchanged_if(game.details().white_began, winner));
        format!("{colour}+{}", how.unwrap_or_default())
    });
    let said = |ending: Ending| (ending.reason, ending.remark);
    let (said_reason, said_remark) = match Ending::shown_by(game.board()) {
        Some(shown) => said(shown),
        None => read_result(&result, false).map(said).unwrap_or_default(),
    };
    let reason = ending.reason.filter(|&reason| Some(reason) != said_reason);
    let remark = ending.remark.as_deref().and_then(remark);
    [
        ("RE", Some(result)),
        (REASON, reason.map(|reason| reason.name().to_owned())),
        (REMARK, remark.filter(|remark| Some(remark) != said_remark.as_ref())),
    ]
}
