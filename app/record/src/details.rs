//! What a game knows that SGF has no property for, spelled the same there and in move lists.

use ai_api::Side;
use inarow_game::{Agent, Aids, Choice, EngineSpec, Game, Opening, OpeningRule, is_id};
use itertools::Itertools;

use super::label;

/// What follows the seconds in a time control without a clock.
pub const PER_MOVE: &str = " per move";
pub const OPENING_RULE: &str = "opening-rule";
/// No opening rule asks for more.
const MOST_CHOICES: usize = 14;
const GUEST: &str = "guest";
const ENGINE: &str = "engine";
/// Marks an engine whose id is its name as well. One with no name is only shown by its id.
const NAMED: &str = "named";
const CHOICES: [(&str, Choice); 4] = [
    ("ten", Choice::OfferTen),
    ("first", Choice::Take(Side::First)),
    ("second", Choice::Take(Side::Second)),
    ("two-more", Choice::PlaceTwo),
];

pub struct Detail {
    /// The key of a move list's `# key: value` line.
    pub key: &'static str,
    pub property: &'static str,
    /// Spells the value, unless it is the default.
    pub write: fn(&Game) -> Option<String>,
    /// Sets the value in a game that has its names. Returns `None` if the text is not understood.
    pub read: fn(&mut Game, &str) -> Option<()>,
}

pub const DETAILS: [Detail; 7] = [
    Detail {
        key: "first-is",
        property: "IRFIRST",
        write: |game| write_agent(game, Side::First),
        read: |game, text| read_agent(game, Side::First, text),
    },
    Detail {
        key: "second-is",
        property: "IRSECOND",
        write: |game| write_agent(game, Side::Second),
        read: |game, text| read_agent(game, Side::Second, text),
    },
    Detail {
        key: "seed",
        property: "IRSEED",
        write: |game| game.details().seed.map(|seed| seed.to_string()),
        read: |game, text| {
            game.details_mut().seed = Some(text.parse().ok()?);
            Some(())
        },
    },
    Detail {
        key: "opening-plies",
        property: "IROPENING",
        write: |game| unless_zero(game.details().opening_plies as u64),
        read: |game, text| {
            let plies = text.parse().ok().filter(|&plies| plies <= game.board().moves().len())?;
            game.details_mut().opening_plies = plies;
            Some(())
        },
    },
    Detail {
        key: OPENING_RULE,
        property: "IRSTART",
        write: |game| game.opening().as_ref().map(spell_opening),
        read: read_opening,
    },
    Detail {
        key: "pending-ms",
        property: "IRPENDING",
        write: |game| unless_zero(game.details().pending_ms.into()),
        read: |game, text| {
            game.details_mut().pending_ms = text.parse().ok()?;
            Some(())
        },
    },
    Detail { key: "aids", property: "IRAIDS", write: write_aids, read: read_aids },
];

fn unless_zero(number: u64) -> Option<String> {
    (number > 0).then(|| number.to_string())
}

/// The name to write for a side: its own, or else its engine's.
pub fn shown_name(game: &Game, side: Side) -> Option<String> {
    game.players()[side].label().as_deref().and_then(label)
}

/// The winner in `1-0` and the like, or `Some(None)` for a draw.
pub fn read_result(text: &str) -> Option<Option<Side>> {
    match text {
        "1-0" | "1:0" => Some(Some(Side::First)),
        "0-1" | "0:1" => Some(Some(Side::Second)),
        "1/2-1/2" | "½-½" => Some(None),
        _ => None,
    }
}

/// Milliseconds as seconds, such as `1.5`.
pub fn write_seconds(ms: impl Into<u64>) -> String {
    (ms.into() as f64 / 1000.0).to_string()
}

pub fn read_seconds<T: TryFrom<u64>>(text: &str) -> Option<T> {
    let seconds: f64 = text.trim().parse().ok()?;
    if !(0.0..1e12).contains(&seconds) {
        return None;
    }
    T::try_from((seconds * 1000.0).round() as u64).ok()
}

/// Whether an engine is named by plain ids. No file may hold a path, which would load a library.
fn is_by_id(spec: &EngineSpec) -> bool {
    let is_plain = |(name, value): &(String, String)| is_id(name) && value.split('.').all(is_id);
    is_id(&spec.plugin.to_string())
        && spec.level.as_deref().is_none_or(is_id)
        && spec.options.iter().all(is_plain)
}

fn is_named_after(game: &Game, side: Side, spec: &EngineSpec) -> bool {
    game.player(side).name == label(&spec.to_string())
}

fn write_agent(game: &Game, side: Side) -> Option<String> {
    match &game.player(side).agent {
        Agent::Person => None,
        Agent::Guest => Some(GUEST.to_owned()),
        Agent::Engine(spec) if !is_by_id(spec) => None,
        Agent::Engine(spec) if is_named_after(game, side, spec) => {
            Some(format!("{ENGINE} {spec} {NAMED}"))
        }
        Agent::Engine(spec) => Some(format!("{ENGINE} {spec}")),
    }
}

fn read_agent(game: &mut Game, side: Side, text: &str) -> Option<()> {
    let words: Vec<&str> = text.splitn(4, ' ').collect();
    game.player_mut(side).agent = match words[..] {
        [GUEST] => Agent::Guest,
        [ENGINE, spec] | [ENGINE, spec, NAMED] => {
            let spec = spec.parse().ok().filter(is_by_id)?;
            if words.len() == 2 && is_named_after(game, side, &spec) {
                game.player_mut(side).name = None;
            }
            Agent::Engine(spec)
        }
        _ => return None,
    };
    Some(())
}

fn by_name(Aids { hints, undo, set_up }: &mut Aids) -> [(&'static str, &mut bool); 3] {
    [("hints", hints), ("undo", undo), ("set-up", set_up)]
}

fn write_aids(game: &Game) -> Option<String> {
    let mut aids = game.details().aids;
    let had =
        by_name(&mut aids).into_iter().filter(|(_, had)| **had).map(|(name, _)| name).join(" ");
    if had.is_empty() { None } else { Some(had) }
}

fn read_aids(game: &mut Game, text: &str) -> Option<()> {
    let mut aids = Aids::default();
    for word in text.split(' ') {
        *by_name(&mut aids).into_iter().find(|(name, _)| *name == word)?.1 = true;
    }
    game.details_mut().aids = aids;
    Some(())
}

/// Spells the rule, and each choice with its milliseconds: `swap2 two-more=800 first=150`. A
/// declaration is its number, and an offer its cell.
pub fn spell_opening(opening: &Opening) -> String {
    let choices =
        opening.choices.iter().map(|&(choice, time)| format!(" {}={time}", spell_choice(choice)));
    opening.rule.name().to_owned() + &choices.collect::<String>()
}

fn spell_choice(choice: Choice) -> String {
    match choice {
        Choice::Declare(count) => count.to_string(),
        Choice::Offer(cell) => cell.to_string(),
        _ => CHOICES.iter().filter(|known| known.1 == choice).map(|known| known.0).collect(),
    }
}

fn read_choice(word: &str) -> Option<(Choice, u32)> {
    let (name, time) = word.split_once('=')?;
    let named = CHOICES.iter().find(|known| known.0 == name).map(|known| known.1);
    let choice =
        named.or(name.parse().ok().map(Choice::Declare)).or(name.parse().ok().map(Choice::Offer));
    Some((choice?, time.parse().ok()?))
}

fn read_opening(game: &mut Game, text: &str) -> Option<()> {
    let mut words = text.splitn(MOST_CHOICES + 2, ' ');
    let rule = words.next()?.parse().ok().filter(|rule: &OpeningRule| rule.fits(game.rules()))?;
    let choices: Vec<_> = words.map(read_choice).collect::<Option<_>>()?;
    let mut opened = game.clone();
    if !opened.follow_opening(&Opening { rule, choices }) {
        return None;
    }
    *game = opened;
    Some(())
}
