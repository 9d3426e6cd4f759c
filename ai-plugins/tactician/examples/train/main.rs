//! Makes the engine's weights from its own games.
//!
//! Each round plays games with the weights of the round before, and fits new ones to the games so
//! far. Everything is kept in one folder, and a second run goes on where the first one stopped.

mod games;
mod policy;
mod value;

use std::fs;
use std::path::{Path, PathBuf};

use ai_api::{Plugin, Rules, Side};
use anyhow::{Context, Error, Result, ensure};
use clap::Parser;
use games::Course;
use tactician::Tactician;
use tactician::model::Model;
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
    /// The rules; renju gets a set of weights for each side to move
    #[arg(long, default_value = "gomoku")]
    game: Rules,
    /// The weights that play the first round, in place of untrained ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

fn main() -> Result<()> {
    let Arguments { folder, games, nodes, game: rules, from } = Arguments::parse();
    let is_large = rules.width().min(rules.height()) >= 9;
    ensure!(
        Tactician::default().supports(rules) && is_large,
        "train on five in a row, on 9×9 or more"
    );
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut weights = match from {
        Some(path) => load(&path).with_context(|| path.display().to_string())?,
        None => vec![Weights::untrained()],
    };
    let mut rounds = Vec::new();
    for (count, round) in games.into_iter().zip(1..) {
        let model = Model::new(&weights, rules);
        let games = folder.join(format!("{round}.games"));
        let played = games::complete(&games, rules, &model, round, count as usize, nodes);
        rounds.push(played.with_context(|| games.display().to_string())?);

        let path = folder.join(format!("{round}.weights"));
        if !path.exists() {
            let recent: Vec<_> = rounds.iter().rev().take(ROUNDS_REMEMBERED).flatten().collect();
            save(&path, &fit_sets(&recent, rules, &model))
                .with_context(|| path.display().to_string())?;
        }
        weights = load(&path).with_context(|| path.display().to_string())?;
        eprintln!("round {round}: {}", path.display());
    }
    Ok(())
}

fn fit_sets(games: &[&games::Game], rules: Rules, model: &Model) -> Vec<Weights> {
    let features = [weights::features(rules.renju()), weights::features(false)];
    let movers = if rules.renju() { Side::BOTH.map(Some).to_vec() } else { vec![None] };
    movers
        .into_iter()
        .map(|mover| fit(&Course { games, model, mover, features: &features }))
        .collect()
}

fn fit(course: &Course) -> Weights {
    let mut logits = policy::fit(course);
    let values = value::fit(course);
    logits[..values.len()].copy_from_slice(&values);
    Weights(logits.iter().map(|logit| (logit * tactician::score::LOGIT).round() as i16).collect())
}

/// Writes the whole file or none of it.
fn save(path: &Path, sets: &[Weights]) -> Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, weights::write_sets(sets))?;
    Ok(fs::rename(draft, path)?)
}

fn load(path: &Path) -> Result<Vec<Weights>> {
    weights::parse_sets(&fs::read_to_string(path)?).map_err(Error::msg)
}
