//! Makes the engine's weights from its own games.
//!
//! Each round plays games with the weights of the round before, and fits new ones to the games so
//! far. Everything is kept in one folder, and a second run goes on where the first one stopped.

mod games;
mod policy;
mod value;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use clap::Parser;
use tactician::model::Model;
use tactician::pattern::Pattern;
use tactician::weights::{self, Weights};

/// How many of the latest rounds a fit learns from. Earlier games are too weak to help.
const ROUNDS_REMEMBERED: usize = 3;

#[derive(Parser)]
#[command(about = "Fit the weights to games of self-play; run it again to resume")]
struct Arguments {
    /// Where the games and each round's weights are kept
    folder: PathBuf,
    /// The number of games in each round
    #[arg(long, required = true, value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..))]
    games: Vec<u32>,
    /// Nodes for each move
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
}

fn main() -> Result<()> {
    let Arguments { folder, games, nodes } = Arguments::parse();
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut weights = Weights::untrained();
    let mut rounds = Vec::new();
    for (count, round) in games.into_iter().zip(1..) {
        let model = Model::new(weights);
        let games = folder.join(format!("{round}.games"));
        let played = games::complete(&games, &model, round, count as usize, nodes);
        rounds.push(played.with_context(|| games.display().to_string())?);

        let path = folder.join(format!("{round}.weights"));
        if !path.exists() {
            let recent: Vec<_> = rounds.iter().rev().take(ROUNDS_REMEMBERED).flatten().collect();
            save(&path, &fit(&recent, &model)).with_context(|| path.display().to_string())?;
        }
        weights = load(&path).with_context(|| path.display().to_string())?;
        eprintln!("round {round}: {}", path.display());
    }
    Ok(())
}

fn fit(games: &[&games::Game], model: &Model) -> Weights {
    let features: Vec<Vec<usize>> = Pattern::all()
        .map(|(pattern, shapes)| weights::features(shapes, pattern.threat()).collect())
        .collect();
    let mut logits = policy::fit(games, model, &features);
    let values = value::fit(games, model, &features);
    logits[..values.len()].copy_from_slice(&values);
    Weights(logits.iter().map(|logit| (logit * tactician::score::LOGIT).round() as i16).collect())
}

/// Writes the whole file or none of it.
fn save(path: &Path, weights: &Weights) -> Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, weights.to_string())?;
    Ok(fs::rename(draft, path)?)
}

fn load(path: &Path) -> Result<Weights> {
    fs::read_to_string(path)?.parse().map_err(Error::msg)
}
