//! `make strengths [GAME=NAME]`: rates the bundled levels, and rewrites `data/strengths.toml`.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use ai_api::{Board, Rules, notation};
use inarow_arena::elo;
use inarow_arena::tournament::Pairing;
use inarow_game::Tally;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use serde_json::Value;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Ratings = BTreeMap<String, u32>;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/strengths.toml");
const HEADING: &str =
    "# Elo above the weakest. Written by `make strengths`; see docs/performance.md.";
const GAMES_A_PAIR: usize = 20;
const MOVE_MS: u32 = 20;

fn main() -> Result {
    let only = std::env::args().skip(1).find(|argument| argument != "--bench");
    let mut games: BTreeMap<String, Ratings> = toml::from_slice(&std::fs::read(FILE)?)?;
    for &(name, rules) in Rules::PRESETS.iter() {
        if only.as_deref().is_none_or(|only| only == name) {
            games.insert(rules.to_string(), rate(rules)?);
            std::fs::write(FILE, format!("{HEADING}\n\n{}", toml::to_string(&games)?))?;
        }
    }
    Ok(())
}

fn rate(rules: Rules) -> Result<Ratings> {
    let home = tempfile::tempdir()?;
    let run = |words: String| -> Result<Value> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inarow"));
        command.args(words.split(' ')).args(["--game", &rules.to_string(), "--json"]);
        command.env_clear().env("HOME", home.path()).current_dir(&home).stderr(Stdio::inherit());
        Ok(serde_json::from_slice(&command.output()?.stdout)?)
    };
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut entrants = Vec::new();
    // A learner's strength is whatever it has been taught.
    for plugin in items(&run("engines".into())?).iter().filter(|it| it["learns"] == false) {
        let levels = items(&plugin["levels"]);
        entrants.extend(levels.iter().map(|it| format!("{}:{}", text(&plugin["id"]), text(it))));
    }
    std::fs::write(home.path().join("openings"), openings(rules))?;
    let terms = format!("--games {GAMES_A_PAIR} --time {MOVE_MS} --seed 1 --openings openings");
    let played = run(format!("match {} {terms}", entrants.join(" ")))?;
    let pairings = items(&played["pairs"]).into_iter().map(|pair| {
        let place = |field| entrants.iter().position(|it| pair[field] == **it);
        let count = |field| pair[field].as_u64().map(|count| count as u32);
        let tally =
            Tally { wins: count("wins")?, draws: count("draws")?, losses: count("losses")? };
        Some(Pairing { a: place("a")?, b: place("b")?, tally, ..Pairing::default() })
    });
    let pairings: Vec<Pairing> = pairings.collect::<Option<_>>().ok_or("no result was printed")?;
    let ratings = elo::ratings(entrants.len(), &pairings);
    Ok(entrants.into_iter().zip(ratings.into_iter().map(|elo| elo.round() as u32)).collect())
}

/// Two random moves near the centre, so that engines which always play alike meet anew.
fn openings(rules: Rules) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let is_near = |place: u8, size: u8| place.abs_diff(size / 2) <= 2;
    let mut opening = || {
        let mut board = Board::new(rules);
        for _ in 0..2 {
            let central = board.legal_moves().filter(|cell| {
                is_near(cell.column, rules.width())
                    && (rules.gravity() || is_near(cell.row, rules.height()))
            });
            if let Some(cell) = central.choose(&mut rng) {
                board.play(cell);
            }
        }
        notation::format_position(&board) + "\n"
    };
    (0..GAMES_A_PAIR / 2).map(|_| opening()).collect()
}
