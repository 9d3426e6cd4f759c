//! What a game knows that SGF has no property for, spelled the same there and in move lists.

use ai_api::Side;

use super::{label, plain};
use inarow_game::{Agent, Aids, Choice, EngineSpec, Game, Opening, OpeningRule, is_id};

const MAX_REMARK_CHARACTERS: usize = 400;
const GUEST: &str = "guest";
const ENGINE: &str = "engine";
/// An engine with no name is shown by its id. This says that the id is its name as well.
const NAMED: &str = "named";
const CHOICES: [(&str, Choice); 3] = [
    ("first", Choice::Take(Side::First)),
    ("second", Choice::Take(Side::Second)),
    ("two-more", Choice::PlaceTwo),
];

pub struct Detail {
    /// In a move list's `# key: value`.
    pub key: &'static str,
    pub property: &'static str,
    /// `None` for the default.
    pub write: fn(&Game) -> Option<String>,
    /// `None` if the text is not understood. The game has its names already.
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
        read: |game, text| text.parse().ok().map(|seed| game.details_mut().seed = Some(seed)),
    },
    Detail {
        key: "opening-plies",
        property: "IROPENING",
        write: |game| {
            (game.details().opening_plies > 0).then(|| game.details().opening_plies.to_string())
        },
        read: |game, text| {
            let plies = text.parse().ok().filter(|&plies| plies <= game.board().moves().len());
            plies.map(|plies| game.details_mut().opening_plies = plies)
        },
    },
    Detail { key: "opening-rule", property: "IRSTART", write: write_opening, read: read_opening },
    Detail {
        key: "pending-ms",
        property: "IRPENDING",
        write: |game| {
            (game.details().pending_ms > 0).then(|| game.details().pending_ms.to_string())
        },
        read: |game, text| text.parse().ok().map(|time| game.details_mut().pending_ms = time),
    },
    Detail { key: "aids", property: "IRAIDS", write: write_aids, read: read_aids },
];

/// The name to write for a side: its own, or else its engine's.
pub fn shown_name(game: &Game, side: Side) -> Option<String> {
    game.players()[side].label().as_deref().and_then(label)
}

pub fn remark(text: &str) -> Option<String> {
    Some(plain(text, MAX_REMARK_CHARACTERS)).filter(|text| !text.is_empty())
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
    (0.0..1e12).contains(&seconds).then(|| T::try_from((seconds * 1000.0).round() as u64).ok())?
}

/// A path is never written or read, so that no file can make the program load a library.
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
    let had = by_name(&mut aids).into_iter().filter_map(|(name, had)| had.then_some(name));
    game.details().aids.any().then(|| had.collect::<Vec<_>>().join(" "))
}

fn read_aids(game: &mut Game, text: &str) -> Option<()> {
    let mut aids = Aids::default();
    for word in text.split(' ') {
        *by_name(&mut aids).into_iter().find(|(name, _)| *name == word)?.1 = true;
    }
    game.details_mut().aids = aids;
    Some(())
}

/// Such as `swap2 two-more=800 first=150`: each choice with its milliseconds.
fn write_opening(game: &Game) -> Option<String> {
    let opening = game.opening()?;
    let choices = opening.choices.iter().filter_map(|(choice, time)| {
        Some(format!(" {}={time}", CHOICES.iter().find(|known| known.1 == *choice)?.0))
    });
    Some(opening.rule.name().to_owned() + &choices.collect::<String>())
}

fn read_opening(game: &mut Game, text: &str) -> Option<()> {
    let mut words = text.splitn(4, ' ');
    let rule = words.next()?.parse().ok().filter(|_| OpeningRule::fits(game.rules()))?;
    let choice = |word: &str| {
        let (name, time) = word.split_once('=')?;
        Some((CHOICES.iter().find(|known| known.0 == name)?.1, time.parse().ok()?))
    };
    let choices: Vec<_> = words.map(choice).collect::<Option<_>>()?;
    let mut opened = game.clone();
    if !opened.follow_opening(&Opening { rule, choices }) {
        return None;
    }
    *game = opened;
    Some(())
}
