//! The network in the host's store.
//!
//! | Key | Value |
//! | --- | --- |
//! | `network1 NAME part N` | Its games, and then the rows that have learned something |
//! | `network1 NAME game N` | The learning rate, and a game that it was shown afterwards |
//!
//! The name is a checksum of the parts. So an import, which adds the keys that are new, cannot mix
//! two networks, and a damaged one is known.

use std::collections::BTreeMap;

use ai_api::{Board, Result, Rules, Store, notation};

use crate::network::{INITIAL_SQUARED_ERRORS, Network};
use crate::self_play::Settings;
use crate::temporal_difference::learn_from;
use crate::units::{LARGEST_WEIGHT, UNITS, Units};

/// The start of every key. The digit is the format's version, and other versions are left alone.
const PREFIX: &str = "network1 ";
/// The size of one stored part: just under a power of two, to which the host's store rounds up.
const PART_BYTES: usize = 250 << 10;
/// The size of a stored row: its number, its squared errors and its weights.
pub const ROW_BYTES: usize = 4 + 4 + 2 * UNITS;
/// A weight is stored as a whole number of these.
const WEIGHT_STEP: f32 = LARGEST_WEIGHT / 32768.0;
/// The most work, in moves times cells, of learning the stored games again at each start. A game is
/// stored in a few bytes, where saving the network takes megabytes.
const MOST_REPLAY: usize = 200_000;

pub struct Memory {
    pub network: Network,
    name: String,
    /// The work of learning again the games that are stored beside the network.
    replay: usize,
    /// The games that the store knows of. Self-play leaves it behind until the next save.
    stored_games: u64,
    generation: u64,
}

#[derive(Default)]
struct Stored {
    bytes: Vec<u8>,
    games: Vec<(f32, Board)>,
}

impl Memory {
    /// Reads the stored network. If an import has left several, it takes the most experienced.
    pub fn load(rules: Rules, store: &dyn Store) -> Memory {
        let mut all = BTreeMap::<String, Stored>::new();
        for (key, value) in store.scan(PREFIX.as_bytes()) {
            let key = String::from_utf8_lossy(&key);
            let words: Vec<&str> = key.split(' ').collect();
            let [_, name, kind, _] = words[..] else { continue };
            if kind == "part" {
                all.entry(name.into()).or_default().bytes.extend(value);
            } else if kind == "game" {
                all.entry(name.into()).or_default().games.extend(read_game(rules, &value));
            }
        }
        let whole = all.into_iter().filter(|(name, stored)| *name == checksum(&stored.bytes));
        let games =
            |stored: &Stored| games_in(&stored.bytes).saturating_add(stored.games.len() as u64);
        let (_, stored) = whole.max_by_key(|(_, stored)| games(stored)).unwrap_or_default();

        let mut memory = Memory {
            network: decode(rules, &stored.bytes),
            name: checksum(&stored.bytes),
            replay: 0,
            stored_games: 0,
            generation: store.generation(),
        };
        for (rate, game) in &stored.games {
            // Only an import leaves more games than this.
            if memory.replay <= 2 * MOST_REPLAY {
                memory.replay(game, *rate);
            }
        }
        memory.stored_games = memory.network.games;
        memory
    }

    pub fn is_current(&self, rules: Rules, store: &dyn Store) -> bool {
        self.network.layout.rules == rules && self.generation == store.generation()
    }

    /// Learns from a game that was played elsewhere, and stores it.
    pub fn learn(&mut self, game: &Board, rate: f32, store: &dyn Store) -> Result<()> {
        let was_stored = self.stored_games == self.network.games;
        self.replay(game, rate);
        if !was_stored || self.replay > MOST_REPLAY {
            return self.save(store);
        }
        self.stored_games = self.network.games;
        let key = format!("{PREFIX}{} game {:020}", self.name, self.network.games);
        store.put(key.as_bytes(), format!("{rate} {}", notation::format_position(game)).as_bytes())
    }

    /// Stores the network in place of all others.
    pub fn save(&mut self, store: &dyn Store) -> Result<()> {
        for (key, _) in store.scan(PREFIX.as_bytes()) {
            store.remove(&key)?;
        }
        let bytes = encode(&self.network);
        self.name = checksum(&bytes);
        self.replay = 0;
        self.stored_games = self.network.games;
        for (number, part) in bytes.chunks(PART_BYTES).enumerate() {
            store.put(format!("{PREFIX}{} part {number:02}", self.name).as_bytes(), part)?;
        }
        Ok(())
    }

    fn replay(&mut self, game: &Board, rate: f32) {
        learn_from(&mut self.network, game, rate);
        self.replay += (game.moves().len() + 1) * game.rules().cell_count();
    }
}

fn read_game(rules: Rules, value: &[u8]) -> Option<(f32, Board)> {
    let (rate, position) = str::from_utf8(value).ok()?.split_once(' ')?;
    let rate: f32 = rate.parse().ok()?;
    let game = notation::parse(rules, position).ok()?;
    let is_sound = (0.0..=Settings::MOST_RATE as f32).contains(&rate) && game.outcome().is_some();
    if is_sound { Some((rate, game)) } else { None }
}

fn encode(network: &Network) -> Vec<u8> {
    let mut bytes = network.games.to_le_bytes().to_vec();
    for (row, weights) in network.weights.iter().enumerate() {
        let squared_errors = network.squared_errors[row];
        if has_learned(squared_errors) {
            bytes.extend((row as u32).to_le_bytes());
            bytes.extend(squared_errors.to_le_bytes());
            let rounded = |weight: f32| (weight / WEIGHT_STEP + 0.5_f32.copysign(weight)) as i16;
            bytes.extend(weights.0.map(|weight| rounded(weight).to_le_bytes()).as_flattened());
        }
    }
    bytes
}

fn decode(rules: Rules, bytes: &[u8]) -> Network {
    let mut network = Network { games: games_in(bytes), ..Network::blank(rules) };
    for record in bytes.get(size_of::<u64>()..).unwrap_or_default().as_chunks::<ROW_BYTES>().0 {
        let (head, weights) = record.split_at(ROW_BYTES - 2 * UNITS);
        let head = head.as_chunks().0;
        let weights = weights.as_chunks().0;
        let row = u32::from_le_bytes(head[0]) as usize;
        let squared_errors = f32::from_le_bytes(head[1]);
        if row < network.squared_errors.len() && has_learned(squared_errors) {
            let weight = |unit: usize| f32::from(i16::from_le_bytes(weights[unit])) * WEIGHT_STEP;
            network.weights[row] = Units(std::array::from_fn(weight));
            network.squared_errors[row] = squared_errors;
        }
    }
    network
}

pub fn has_learned(squared_errors: f32) -> bool {
    squared_errors > INITIAL_SQUARED_ERRORS && squared_errors.is_finite()
}

fn games_in(bytes: &[u8]) -> u64 {
    bytes.first_chunk().copied().map_or(0, u64::from_le_bytes)
}

/// FNV-1a, since the standard library's hash may change from one release to the next.
fn checksum(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}
