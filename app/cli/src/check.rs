use std::path::Path;

use ai_api::notation;
use inarow_game::{EngineSpec, PluginRef};
use inarow_host::check::{self, Case, Outcome};
use serde::Serialize;

use super::args::AnyGame;
use super::output::shell_word;
use super::{Context, Error, Result, advice};

#[derive(clap::Args)]
pub struct Args {
    /// The plugin's file, or the id of one that is installed
    #[arg(value_name = "PATH")]
    plugin: String,
    #[command(flatten)]
    game: AnyGame,
}

#[derive(Serialize)]
struct Json {
    passed: bool,
    checks: Vec<Check>,
}

#[derive(Default, Serialize)]
struct Check {
    name: &'static str,
    status: &'static str,
    detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reproduce: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<String>,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let mut spec = EngineSpec::new(&args.plugin, None);
    if args.plugin.contains('.') && Path::new(&args.plugin).is_file() {
        spec.plugin = PluginRef::path(&args.plugin);
    }
    let mut checks = Vec::new();
    let mut printed = Ok(());
    check::check(&context.launcher_for([&spec]), &spec, args.game.rules, |name, outcome| {
        let check = describe(name, outcome);
        if !context.output.json && printed.is_ok() {
            printed = context.output.print(as_text(&check), ());
        }
        checks.push(check);
    })?;
    let passed = checks.iter().all(|check| check.advice.is_none());
    let verdict = if passed { "\nThe plugin passes." } else { "\nThe plugin fails." };
    let printed = printed.and_then(|()| context.output.print(verdict, Json { passed, checks }));
    if passed { printed } else { Err(Error::silent()) }
}

fn describe(name: &'static str, outcome: Outcome) -> Check {
    let check = |status, detail| Check { name, status, detail, ..Check::default() };
    match outcome {
        Outcome::Passed(detail) => check("ok", detail),
        Outcome::Skipped(reason) => check("skipped", reason.to_owned()),
        Outcome::Failed(error) => {
            let mut advice = error.advice.text.to_owned();
            if let Some(file) = &error.untrusted {
                advice = format!("{advice} {}", advice::to_trust(file));
            }
            let reproduce = error.case.as_ref().map(command);
            Check { reproduce, advice: Some(advice), ..check("failed", error.detail) }
        }
    }
}

fn as_text(Check { name, status, detail, reproduce, advice }: &Check) -> String {
    let status = if advice.is_some() { "FAILED" } else { status };
    let mut text = format!("{status:8} {name}: {detail}");
    for (verb, how) in [("see", reproduce), ("mend", advice)] {
        if let Some(how) = how {
            text += &format!("\n{:8} To {verb} it: {how}", "");
        }
    }
    text
}

fn command(Case { command, engine, board, budget, seed }: &Case) -> String {
    let engine = shell_word(&engine.to_string());
    let moves = notation::format_position(board);
    let mut words = format!("inarow {command} {engine} '{moves}' --game {}", board.rules());
    if board.outcome().is_none() {
        words += &format!(" --seed {seed} --time {}", budget.time.as_millis());
    }
    words
}
