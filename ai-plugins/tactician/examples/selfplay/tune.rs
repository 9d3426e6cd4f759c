//! Fits the search's margins by SPSA: two sets that differ at random play an opening both ways,
//! and the margins move towards the winner's.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::num::NonZero;
use std::path::Path;
use std::sync::Mutex;

use ai_api::{Board, Side};
use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tactician::network::Network;
use tactician::search::{Limits, Selectivity};

use crate::game::Game;

/// The share of a step by which a won game moves each margin, at first. It falls to a quarter.
const RATE: f32 = 0.012;

pub struct Tuning<'a> {
    pub network: &'a Network,
    pub limits: Limits,
    pub opening: &'a (dyn Fn(u64) -> Board + Sync),
    pub pairs: u64,
}

impl Tuning<'_> {
    /// Keeps the margins so far in `folder`, with the games, which serve for training too.
    pub fn run(&self, folder: &Path, threads: NonZero<usize>) -> Result<()> {
        fs::create_dir_all(folder)?;
        let path = folder.join("margins");
        let draft = folder.join("margins.draft");
        let games =
            OpenOptions::new().append(true).create(true).open(folder.join("tuning.games"))?;
        let progress = if path.exists() {
            Progress::parse(&fs::read_to_string(&path)?).context("the margins are damaged")?
        } else {
            Progress::start()
        };
        let progress = Mutex::new(progress);
        let lock = || progress.lock().expect("no thread has failed");
        let work = || -> Result<()> {
            loop {
                let mut now = lock();
                let number = now.pairs;
                let values = now.values.clone();
                if number >= self.pairs {
                    return Ok(());
                }
                now.pairs += 1;
                drop(now);
                let (shifts, played) = self.try_pair(number, &values);
                let mut now = lock();
                for (value, shift) in now.values.iter_mut().zip(shifts) {
                    *value += shift;
                }
                (&games).write_all(format!("{}\n{}\n", played[0], played[1]).as_bytes())?;
                fs::write(&draft, now.text())?;
                fs::rename(&draft, &path)?;
            }
        };
        crate::on_threads(threads, &work)
    }

    /// How far each margin should move, and the games that say so.
    fn try_pair(&self, number: u64, values: &[f32]) -> (Vec<f32>, [Game; 2]) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(number);
        let mut limits = [Limits { seed: number, ..self.limits }; 2];
        let [plus, minus] = limits.each_mut().map(|limits| limits.selectivity.margins());
        let mut steps = Vec::new();
        for ((plus, minus), value) in plus.into_iter().zip(minus).zip(values) {
            let step = if rng.random() { plus.step } else { -plus.step };
            *plus.value = value.round() as i32 + step;
            *minus.value = value.round() as i32 - step;
            steps.push(step as f32);
        }
        let board = (self.opening)(number);
        let games = [limits, [limits[1], limits[0]]]
            .map(|limits| Game::play(board.clone(), self.network, limits));
        let lead = games[0].points(Side::First) - games[1].points(Side::First);
        let rate = 2.0 * RATE * (1.0 - 0.75 * number as f32 / self.pairs as f32);
        (steps.into_iter().map(|step| rate * lead * step).collect(), games)
    }
}

/// The state of the tuning. Its file holds the count of pairs played, and then a margin a line.
struct Progress {
    pairs: u64,
    values: Vec<f32>,
}

impl Progress {
    fn start() -> Progress {
        let mut tuned = Selectivity::TUNED;
        Progress {
            pairs: 0,
            values: tuned.margins().iter().map(|margin| *margin.value as f32).collect(),
        }
    }

    fn parse(text: &str) -> Option<Progress> {
        let mut lines = text.lines();
        let mut tuned = Selectivity::TUNED;
        let pairs = lines.next()?.strip_suffix(" pairs")?.parse().ok()?;
        let mut value = |name| lines.next()?.strip_prefix(name)?.strip_prefix(": ")?.parse().ok();
        let values =
            tuned.margins().iter().map(|margin| value(margin.name)).collect::<Option<_>>()?;
        Some(Progress { pairs, values })
    }

    fn text(&self) -> String {
        let mut tuned = Selectivity::TUNED;
        let margins = tuned.margins().into_iter().zip(&self.values);
        let lines: String =
            margins.map(|(margin, value)| format!("{}: {value:.3}\n", margin.name)).collect();
        format!("{} pairs\n{lines}", self.pairs)
    }
}
