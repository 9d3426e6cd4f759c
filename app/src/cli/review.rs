//! `review`.

use std::time::Duration;

use ai_api::{Board, Cell, Value, notation};
use inarow_core::coach::value::moves_to_end;
use inarow_core::coach::{Advice, Grade, Judgement, Naming, Pace, Review, examine};
use inarow_core::game::EngineSpec;
use inarow_core::host::Engine;
use serde_json::json;

use super::failure::Failure;
use super::game_file::GameFile;
use super::{Context, analyze, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: GameFile,
    /// The plugin that analyses, in place of the usual one for the game
    #[arg(long, value_name = "ENGINE")]
    engine: Option<EngineSpec>,
    /// Milliseconds for each position; without it, a game takes a few seconds in all
    #[arg(long, value_name = "MS")]
    time: Option<u32>,
    /// Makes the run repeatable, unless a clock cuts a search short
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads that the plugin may search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1024))]
    threads: u32,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let mut seated: Option<Engine> = None;
    for (index, record) in args.file.read()?.into_iter().enumerate() {
        let rules = record.rules();
        // A set-up that moves can reach is reviewed as those moves.
        let board = record.board().as_moves().unwrap_or_else(|| record.board().clone());
        let engine = match seated.take().filter(|engine| engine.rules() == rules) {
            Some(engine) => seated.insert(engine),
            None => seated.insert(context.coach(args.engine.as_ref(), rules)?),
        };
        let pace = pace(args, &board);
        let review = examine(engine, board, pace, &|| false, &mut |_, _| {})?;
        let (rows, moves): (Vec<_>, Vec<_>) = review
            .judgements()
            .iter()
            .enumerate()
            .map(|(ply, it)| describe(&review, ply, it))
            .unzip();
        let table = output::table(&["", "MOVE", "VALUE", "VERDICT", "REASON"], rows);
        let json = json!({ "game": rules, "engine": engine.info().id, "moves": moves });
        context.output.print(format!("{}{table}", if index == 0 { "" } else { "\n" }), json)?;
    }
    Ok(())
}

fn pace(args: &Args, game: &Board) -> Pace {
    let steady = |time: u32| Pace::steady(game, Duration::from_millis(time.into()));
    let mut pace = args.time.map_or_else(|| Pace::brisk(game), steady);
    (pace.seed, pace.glance.threads) = (args.seed, args.threads);
    pace
}

/// One move, as a row of the table and as JSON.
fn describe(
    review: &Review,
    ply: usize,
    judgement: &Judgement,
) -> (Vec<String>, serde_json::Value) {
    let rules = review.game().rules();
    let name = |cell: Cell| notation::format_move(rules, cell);
    let verdict = match judgement.slip.map(|slip| slip.grade) {
        Some(Grade::Mistake) => "mistake",
        Some(Grade::Doubtful) => "doubtful",
        None => "ok",
    };
    let mut json = json!({
        "number": ply + 1,
        "move": name(judgement.cell),
        "verdict": verdict,
        "before": analyze::with_value(json!({}), judgement.before),
        "after": analyze::with_value(json!({}), judgement.after),
        "reason": null,
        "better": null,
        "better_reason": null,
        "line": [],
    });
    let reason = match review.blame(ply, judgement) {
        Some((mut blame, mut advice)) => {
            (blame.naming, advice.naming) = (Naming::BY_CELL, Naming::BY_CELL);
            (json["reason"], json["better_reason"]) =
                (blame.to_string().into(), advice.to_string().into());
            json["better"] = name(advice.cell).into();
            json["line"] = blame.line.iter().map(|&cell| name(cell)).collect();
            let line = notation::format(rules, &blame.line);
            let line = if line.is_empty() { line } else { format!(" Line: {line}.") };
            format!("{blame}{line} Better: {advice}")
        }
        None => {
            let merit = review
                .merit(ply, judgement)
                .map(|advice| Advice { naming: Naming::BY_CELL, ..advice }.to_string());
            json["reason"] = json!(merit);
            merit.unwrap_or_default()
        }
    };
    let number = format!("{}.", ply + 1);
    // In the winner's moves, as the sentences count.
    let value = analyze::in_words(match judgement.after {
        Value::Win(plies) => Value::Win(moves_to_end(plies)),
        Value::Loss(plies) => Value::Loss(moves_to_end(plies)),
        other => other,
    });
    (vec![number, name(judgement.cell), value, verdict.to_owned(), reason], json)
}
