use inarow_host::{Catalog, Listing, OptionInfo, OptionKind, Unusable};
use serde::Serialize;
use serde_json::Value;

use super::args::AnyGame;
use super::output::table;
use super::{Context, Result, advice};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: AnyGame,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Plugin {
        id: &'a str,
        name: &'a str,
        version: &'a str,
        description: &'a str,
        levels: Vec<&'a str>,
        learns: bool,
        source: String,
        /// No plugin can hide a bundled one, but the field is part of the contract.
        hides_bundled: bool,
        refused_id: Option<&'a str>,
        sandboxed: bool,
        options: Vec<OptionJson<'a>>,
    },
    Unusable {
        source: String,
        error: String,
    },
}

#[derive(Serialize)]
struct OptionJson<'a> {
    id: &'a str,
    name: &'a str,
    description: &'a str,
    kind: &'a str,
    default: Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    range: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Value>,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let mut catalog = Catalog::survey(&context.launcher, args.game.rules.as_slice());
    catalog.plugins.retain(|listing| listing.supported == catalog.games);
    let mut rows = Vec::new();
    let mut notes = String::new();
    let mut json = Vec::new();
    for Listing { info, source, .. } in &catalog.plugins {
        let id = &info.id;
        let levels = info.level_ids();
        let row = [id, &info.name, &info.version, &levels.join(", "), &source.to_string()];
        rows.push(row.map(String::clone).into());
        for option in &info.options {
            let initial = option.spell(option.initial);
            notes += &format!("\n{id},{}={initial} takes {}", option.id, option.values());
        }
        if let Some(refused) = &info.refused_id {
            notes += &format!("\n{source} plays as {id}: the id {refused} is another plugin's");
        }
        json.push(Json::Plugin {
            id,
            name: &info.name,
            version: &info.version,
            description: &info.description,
            levels,
            learns: info.learns(),
            source: source.to_string(),
            hides_bundled: false,
            refused_id: info.refused_id.as_deref(),
            sandboxed: context.launcher.sandbox.holds(source),
            options: info.options.iter().map(describe).collect(),
        });
    }
    for file in &catalog.disabled {
        notes += &format!("\n{} is disabled", file.display());
    }
    for Unusable { source, fault } in &catalog.unusable {
        let mut reason = fault.to_string();
        if let Some(file) = context.launcher.untrusted_file(source, fault) {
            reason += &format!(". {}", advice::to_trust(file));
        }
        notes += &format!("\n{source} {reason}");
        let error = format!("{} {reason}", source.short_name());
        json.push(Json::Unusable { source: source.to_string(), error });
    }
    let text = table(&["ID", "NAME", "VERSION", "LEVELS", "SOURCE"], rows) + "\n" + &notes;
    context.output.print(text.trim_end(), json)
}

fn describe(option: &OptionInfo) -> OptionJson<'_> {
    let typed = |value: f64| match option.kind {
        OptionKind::Switch => Value::from(value != 0.0),
        OptionKind::Integer(..) => Value::from(value as i64),
        OptionKind::Real(..) => Value::from(value),
        OptionKind::Choice(_) => Value::from(option.spell(value)),
    };
    let extremes = option.extremes().into_iter().map(typed).collect();
    let (kind, range, choices) = match option.kind {
        OptionKind::Switch => ("switch", vec![], vec![]),
        OptionKind::Integer(..) => ("integer", extremes, vec![]),
        OptionKind::Real(..) => ("real", extremes, vec![]),
        OptionKind::Choice(_) => ("choice", vec![], extremes),
    };
    let OptionInfo { id, name, description, .. } = option;
    OptionJson { id, name, description, kind, default: typed(option.initial), range, choices }
}
