//! `analyze`.

use ai_api::{Evaluation, MoveValue, Rules, Value, notation};
use inarow_coach::value::chance;
use serde_json::json;

use super::failure::Failure;
use super::play::MoveArgs;
use super::{Context, positions};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    request: MoveArgs,
    /// Also print each evaluation on the way to the last
    #[arg(long)]
    stream: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let MoveArgs { engine, position, game, thinking } = &args.request;
    let (mut engine, mut seeds) = (context.analyst(engine, game.rules)?, thinking.seeds());
    positions::answer_each(&context.output, game.rules, position, |board| {
        positions::require_unfinished(board)?;
        let last =
            engine.analyze(board, seeds.draw(), thinking.budget(), &|| false, |evaluation| {
                if args.stream {
                    // A closed pipe shows again when the last is printed.
                    let _ = context
                        .output
                        .print(as_text(game.rules, evaluation), as_json(game.rules, evaluation));
                }
            })?;
        Ok((as_text(game.rules, &last), as_json(game.rules, &last)))
    })
}

pub fn in_words(value: Value) -> String {
    match value {
        Value::Win(plies) => format!("win in {plies}"),
        Value::Loss(plies) => format!("loss in {plies}"),
        Value::Draw => "draw".to_owned(),
        Value::Estimate(chance) => format!("{:.0}%", 100.0 * chance),
        Value::Unknown => "?".to_owned(),
    }
}

fn as_text(rules: Rules, evaluation: &Evaluation) -> String {
    let name = |valued: &MoveValue| notation::format_move(rules, valued.cell);
    let verdict = match evaluation.value {
        Value::Unknown => "not proven".to_owned(),
        Value::Estimate(_) => format!("{}, not proven", in_words(evaluation.value)),
        proven => format!("proven {}", in_words(proven)),
    };
    let moves: Vec<String> = evaluation
        .moves
        .iter()
        .map(|valued| format!("{} {}", name(valued), in_words(valued.value)))
        .collect();
    let (best, line) = (name(&evaluation.moves[0]), notation::format(rules, &evaluation.line));
    format!("best {best}; {verdict}; line {line}; moves: {}", moves.join(", "))
}

fn as_json(rules: Rules, evaluation: &Evaluation) -> serde_json::Value {
    let name = |cell| notation::format_move(rules, cell);
    let mut object =
        with_value(json!({ "best": name(evaluation.moves[0].cell) }), evaluation.value);
    object["line"] = evaluation.line.iter().map(|&cell| name(cell)).collect();
    (object["depth"], object["nodes"]) = (evaluation.depth.into(), evaluation.nodes.into());
    let moves = evaluation.moves.iter().map(|valued| {
        with_value(json!({ "move": name(valued.cell), "score": valued.score }), valued.value)
    });
    object["moves"] = moves.collect();
    object
}

/// Adds the fields `proven`, `plies` and `chance`.
pub fn with_value(mut object: serde_json::Value, value: Value) -> serde_json::Value {
    let (proven, plies) = match value {
        Value::Win(plies) => (Some("win"), Some(plies)),
        Value::Loss(plies) => (Some("loss"), Some(plies)),
        Value::Draw => (Some("draw"), None),
        Value::Estimate(_) | Value::Unknown => (None, None),
    };
    let chance = chance(value).map(|chance| (f64::from(chance) * 1000.0).round() / 1000.0);
    (object["proven"], object["plies"], object["chance"]) =
        (json!(proven), json!(plies), json!(chance));
    object
}
