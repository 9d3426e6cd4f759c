//! `match`.

use ai_api::{Board, Side};
use inarow_core::EngineSpec;
use inarow_core::elo::Tally;
use inarow_core::matches::{PlayedGame, seated};
use serde_json::json;

use super::Context;
use super::args::{ENGINE_HELP, Game, Games, Thinking};
use super::failure::Failure;
use super::output::{progress_bar, warn};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "ENGINE", help = ENGINE_HELP)]
    a: EngineSpec,
    /// Its opponent
    #[arg(value_name = "ENGINE")]
    b: EngineSpec,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    games: Games,
    /// Let the engines learn from these games
    #[arg(long)]
    learn: bool,
    #[command(flatten)]
    thinking: Thinking,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let rules = args.game.rules;
    let (mut a, mut b) = (context.engine(&args.a, rules)?, context.engine(&args.b, rules)?);
    let (mut tally, mut forfeits, mut seeds) = (Tally::default(), 0, args.thinking.seeds());
    let progress = progress_bar(args.games.count.into());
    for number in 0..args.games.count {
        let side = Side::at_ply(number as usize);
        let engines = seated(side, &mut a, &mut b);
        let played = PlayedGame::play(
            Board::new(rules),
            engines,
            args.thinking.budget(),
            seeds.draw(),
            &|| false,
        );
        let Some(game) = played else { break };
        tally.add(game.result_for(side));
        if let Some(fault) = &game.forfeit {
            forfeits += 1;
            progress.suspend(|| warn(format!("game {} is forfeited: {fault}", number + 1)));
        } else if args.learn {
            a.learn(&game.board, side)?;
            b.learn(&game.board, !side)?;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();

    let (a, b, elo) = (a.spec(), b.spec(), tally.elo());
    let Tally { wins, losses, draws } = tally;
    let text = format!(
        "{a} against {b}: {wins} won, {losses} lost, {draws} drawn, {forfeits} by forfeit\n\
         score {:.1}%, Elo {:+.0} ± {:.0}",
        100.0 * tally.score(),
        elo.difference,
        elo.margin,
    );
    let pair = json!({
        "a": a, "b": b, "wins": wins, "losses": losses, "draws": draws, "forfeits": forfeits,
        "elo": elo.difference, "elo_margin": elo.margin,
    });
    Ok(context.output.print(text, json!({ "pairs": [pair] }))?)
}
