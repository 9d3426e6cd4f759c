use std::path::PathBuf;

use ai_api::{Evaluation, Rules, Value, notation};
use inarow_coach::value::chance;
use inarow_host::PluginInfo;
use itertools::Itertools;
use serde::Serialize;

use super::play::MoveArgs;
use super::{Context, Result, positions, search_tree};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    request: MoveArgs,
    /// Also print each evaluation on the way to the last
    #[arg(long)]
    stream: bool,
    /// Search as for a move, and write the search to this file as JSON
    #[arg(long, value_name = "FILE", conflicts_with = "stream")]
    tree: Option<PathBuf>,
}

#[derive(Serialize)]
struct Json {
    best: String,
    #[serde(flatten)]
    value: ValueJson,
    line: Vec<String>,
    depth: u32,
    nodes: u64,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    r#move: String,
    score: Option<i32>,
    #[serde(flatten)]
    value: ValueJson,
}

#[derive(Default, Serialize)]
pub struct ValueJson {
    proven: Option<&'static str>,
    plies: Option<u32>,
    chance: Option<f64>,
}

impl From<Value> for ValueJson {
    fn from(value: Value) -> ValueJson {
        let (proven, plies) = match value {
            Value::Win(plies) => (Some("win"), Some(plies)),
            Value::Loss(plies) => (Some("loss"), Some(plies)),
            Value::Draw => (Some("draw"), None),
            Value::Estimate(_) | Value::Unknown => (None, None),
        };
        let chance = chance(value).map(|chance| (f64::from(chance) * 1000.0).round() / 1000.0);
        ValueJson { proven, plies, chance }
    }
}

pub fn run(context: &Context, args: &Args) -> Result {
    if let Some(file) = &args.tree {
        return search_tree::write(context, &args.request, file);
    }
    let MoveArgs { engine, positions, thinking } = &args.request;
    let rules = positions.game.rules;
    let mut engine = context.engine_to("analyse", PluginInfo::analyzes, engine, rules)?;
    let mut seeds = thinking.seeds();
    let show = |evaluation: &Evaluation| {
        if args.stream {
            let (text, json) = describe(rules, evaluation);
            // A closed pipe shows again when the last evaluation is printed.
            let _ = context.output.print(text, json);
        }
    };
    positions.answer_each(context.output, |board| {
        positions::require_unfinished(board)?;
        let last = engine.analyze(board, seeds.draw(), thinking.budget(), &|| false, show)?;
        Ok(describe(rules, &last))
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

fn describe(rules: Rules, evaluation: &Evaluation) -> (String, Json) {
    let &Evaluation { value, depth, nodes, ref line, ref moves, .. } = evaluation;
    let name = |cell| notation::format_move(rules, cell);
    let verdict = match value {
        Value::Unknown => "not proven".to_owned(),
        Value::Estimate(_) => format!("{}, not proven", in_words(value)),
        _ => format!("proven {}", in_words(value)),
    };
    let best = name(moves[0].cell);
    let each =
        moves.iter().map(|it| format!("{} {}", name(it.cell), in_words(it.value))).join(", ");
    let text =
        format!("best {best}; {verdict}; line {}; moves: {each}", notation::format(rules, line));
    let line = line.iter().copied().map(name).collect();
    let moves = moves.iter().map(|it| MoveJson {
        r#move: name(it.cell),
        score: it.score,
        value: it.value.into(),
    });
    (text, Json { best, value: value.into(), line, depth, nodes, moves: moves.collect() })
}
