//! `train`.

use inarow_core::arena::elo::curve;
use inarow_core::arena::training::Training;
use inarow_core::game::EngineSpec;
use inarow_core::game::Tally;
use serde_json::{Value, json};

use super::Context;
use super::args::{ENGINE_HELP, Game, Games, Thinking};
use super::failure::Failure;
use super::interrupt::Interrupt;
use super::output::{progress_bar, table};

const CURVE_ROWS: usize = 10;
const BAR_WIDTH: f64 = 30.0;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = ENGINE_HELP)]
    engine: EngineSpec,
    /// Its opponent, which learns nothing
    #[arg(long, value_name = "ENGINE")]
    against: EngineSpec,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    thinking: Thinking,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let rules = args.game.rules;
    let training = Training {
        pupil: context.pupil(&args.engine, rules)?,
        opponent: context.engine(&args.against, rules)?,
        games: args.games.count,
        budget: args.thinking.budget(),
        seeds: args.thinking.seeds(),
    };
    let (engine, against) = (training.pupil.spec(), training.opponent.spec());
    let (progress, mut results) = (progress_bar(training.games.into()), Vec::new());
    let interrupt = Interrupt::catch()?;
    let ended = training.run(&|| interrupt.happened(), |stored| {
        results.extend_from_slice(stored);
        let lately: Tally = results.iter().rev().take(100).copied().collect();
        progress.set_message(format!("scoring {:.0}%", 100.0 * lately.score()));
        progress.inc(stored.len() as u64);
    });
    progress.finish_and_clear();
    ended?;

    let curve = curve(&results, CURVE_ROWS);
    let rows = curve.iter().map(|&(games, tally)| {
        let mut row =
            [games, tally.wins, tally.draws, tally.losses].map(|count| count.to_string()).to_vec();
        row.push(format!(
            "{:3.0}% {}",
            100.0 * tally.score(),
            "█".repeat((BAR_WIDTH * tally.score()) as usize)
        ));
        row
    });
    let text = format!(
        "{engine} against {against}\n{}",
        table(&["UP TO GAME", "WON", "DRAWN", "LOST", "SCORE"], rows)
    );
    let mut value = point((results.len() as u32, results.into_iter().collect()));
    (value["engine"], value["against"]) = (json!(engine), json!(against));
    value["curve"] = curve.into_iter().map(point).collect();
    context.output.print(text, value)?;
    interrupt.status()
}

fn point((games, tally): (u32, Tally)) -> Value {
    let Tally { wins, losses, draws } = tally;
    json!({ "games": games, "wins": wins, "losses": losses, "draws": draws, "score": tally.score() })
}
