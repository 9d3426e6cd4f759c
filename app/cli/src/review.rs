//! `review`.

use std::time::Duration;

use ai_api::{Board, Cell, Value, notation};
use inarow_coach::value::moves_to_end;
use inarow_coach::{
    Advice, Blame, Grade, Judgement, Naming, Review, ReviewBudget, examine, landmarks,
};
use inarow_game::EngineSpec;
use inarow_host::Engine;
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
        let board = record.board().clone();
        let engine = match seated.take().filter(|engine| engine.rules() == rules) {
            Some(engine) => seated.insert(engine),
            None => seated.insert(context.coach(args.engine.as_ref(), rules)?),
        };
        let pace = pace(args, &board);
        let mut review = Review::new(board, record.imposed_plies());
        review.spot_oversights(&|| false, &mut |_| {});
        let review = examine(engine, review, pace, &|| false, &mut |_| {})?;
        let judgements = review.judgements();
        let turning_point = landmarks::turning_point(review.game(), record.ending(), &judgements)
            .map(|ply| ply + 1);
        let (rows, moves): (Vec<_>, Vec<_>) =
            judgements.iter().enumerate().map(|(ply, it)| describe(&review, ply, it)).unzip();
        let table = output::table(&["", "MOVE", "VALUE", "VERDICT", "REASON"], rows);
        let table = table
            + &turning_point
                .map(|number| format!("\n\nTurning point: move {number}"))
                .unwrap_or_default();
        let json = json!({ "game": rules, "engine": engine.info().id, "turning_point": turning_point, "moves": moves });
        context.output.print(format!("{}{table}", if index == 0 { "" } else { "\n" }), json)?;
    }
    Ok(())
}

fn pace(args: &Args, game: &Board) -> ReviewBudget {
    let steady = |time: u32| ReviewBudget::steady(game, Duration::from_millis(time.into()));
    let mut pace = args.time.map_or_else(|| ReviewBudget::brisk(game), steady);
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
        "oversight": judgement.oversight,
        "motif": null,
        "instead": review.oversight(ply).map(|oversight| name(oversight.remedy)),
    });
    let by_cell = |advice| Advice { naming: Naming::BY_CELL, ..advice };
    let reason = match review.blame(ply, judgement) {
        Some(blame) => {
            let blame = Blame { naming: Naming::BY_CELL, ..blame };
            (json["reason"], json["motif"]) = (blame.to_string().into(), json!(blame.motif));
            if let Some(better) = review.better(ply, judgement).map(by_cell) {
                json["better"] = name(better.cell).into();
                json["better_reason"] = better.to_string().into();
                json["line"] = blame.line.iter().map(|&cell| name(cell)).collect();
            }
            let line = Some(notation::format(rules, &blame.line)).filter(|line| !line.is_empty());
            let better = review.remedy(ply).or_else(|| review.better(ply, judgement)).map(by_cell);
            let more = [
                line.map(|line| format!(" Line: {line}.")),
                better.map(|it| format!(" Better: {it}")),
            ];
            blame.to_string() + &String::from_iter(more.into_iter().flatten())
        }
        None => {
            let merit = review.merit(ply, judgement).map(by_cell);
            json["motif"] = json!(merit.as_ref().and_then(|merit| merit.motif));
            json["reason"] = json!(merit.as_ref().map(Advice::to_string));
            merit.map(|merit| merit.to_string()).unwrap_or_default()
        }
    };
    let verdict = match json["oversight"].as_str() {
        Some(oversight) if judgement.slip.is_some() => format!("{verdict}, {oversight}"),
        oversight => oversight.unwrap_or(verdict).to_owned(),
    };
    let number = format!("{}.", ply + 1);
    // In the winner's moves, as the sentences count.
    let value = analyze::in_words(match judgement.after {
        Value::Win(plies) => Value::Win(moves_to_end(plies)),
        Value::Loss(plies) => Value::Loss(moves_to_end(plies)),
        other => other,
    });
    (vec![number, name(judgement.cell), value, verdict, reason], json)
}
