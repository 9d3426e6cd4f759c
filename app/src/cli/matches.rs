//! `match`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::value_parser;
use inarow_core::arena::tournament::{
    Archive, Openings, Plan, Sprt, Standings, Tournament, Verdict,
};
use inarow_core::game::{EngineSpec, OpeningRule, Tally};
use serde_json::{Value, json};

use super::Context;
use super::args::{ENGINE_HELP, Game, Games, Thinking};
use super::failure::Failure;
use super::interrupt::Interrupt;
use super::output::{align, progress_bar, warn};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "ENGINE", num_args = 2.., required = true, help = format!("Two or more of: {ENGINE_HELP}"))]
    engines: Vec<EngineSpec>,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    games: Games,
    /// Start from these positions, one a line, each played both ways
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Begin each game under this rule: pro or swap2
    #[arg(long, value_name = "RULE", conflicts_with = "openings")]
    opening: Option<OpeningRule>,
    /// Write each game to a file in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How many games to play at once
    #[arg(long, short = 'j', visible_alias = "jobs", value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    concurrency: u32,
    /// Stop once the first of two engines is shown to lead by ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Let the engines learn from these games
    #[arg(long)]
    learn: bool,
    #[command(flatten)]
    thinking: Thinking,
}

impl Args {
    fn plan(&self) -> Result<Plan, Failure> {
        if self.sprt.is_some() && self.engines.len() > 2 {
            return Err(Failure::bad_input("--sprt compares two engines"));
        }
        let rules = self.game.rules;
        if let Some(rule) = self.opening.filter(|_| !OpeningRule::fits(rules)) {
            return Err(Failure::bad_input(format!(
                "{rule} is for five in a row without gravity, on 7×7 or more"
            )));
        }
        let openings = self.openings.as_ref().map(|path| Openings::read(path, rules));
        Ok(Plan {
            rules,
            entrants: self.engines.clone(),
            games_a_pair: self.games.count,
            openings: openings.transpose().map_err(Failure::bad_input)?.unwrap_or_default(),
            opening_rule: self.opening,
            budget: self.thinking.budget(),
            seed: self.thinking.seeds().draw(),
            concurrency: self.concurrency,
            learn: self.learn,
        })
    }
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let interrupt = Interrupt::catch()?;
    let tournament = Tournament::prepare(&context.launcher, args.plan()?)?;
    let mut archive = args.save.clone().map(Archive::create).transpose()?;
    let (mut standings, progress, mut saved) =
        (tournament.standings(), progress_bar(tournament.games()), Ok(()));
    let ended = tournament.run(&|| interrupt.happened(), &|_, _| {}, |game| {
        standings.add(&game);
        if let Some(fault) = &game.fault {
            progress.suspend(|| warn(format!("game {} is forfeited: {fault}", game.number)));
        }
        saved = archive.as_mut().map_or(Ok(()), |archive| archive.save(&game, &standings));
        let leader = standings.tally(0, None);
        if !progress.is_hidden() {
            progress.set_message(format!("{} {}", standings.entrants[0], leader.elo()));
        }
        progress.inc(1);
        let decided = args.sprt.is_some_and(|sprt| sprt.verdict(leader).is_some());
        if decided || saved.is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    progress.finish_and_clear();
    context.output.print(as_text(&standings, args.sprt), as_json(&standings, args.sprt))?;
    ended?;
    saved?;
    interrupt.status()
}

fn as_text(standings: &Standings, sprt: Option<Sprt>) -> String {
    let mut text = align(&standings.cross_table(EngineSpec::to_string));
    text +=
        &format!("\n\nGames: {}. Elo is against the rest, with a 95% margin.", standings.games());
    for (entrant, faults) in
        standings.entrants.iter().zip(&standings.faults).filter(|(_, faults)| **faults > 0)
    {
        text += &format!("\nForfeited by {entrant}: {faults}");
    }
    if let Some(sprt) = sprt {
        let tally = standings.tally(0, None);
        let verdict = match sprt.verdict(tally) {
            Some(Verdict::H1) => {
                format!("H1 accepted: the lead is {} Elo rather than {}", sprt.elo1, sprt.elo0)
            }
            Some(Verdict::H0) => {
                format!("H0 accepted: the lead is {} Elo rather than {}", sprt.elo0, sprt.elo1)
            }
            None => "undecided".to_owned(),
        };
        text += &format!("\nSPRT: LLR {:.2} of ±{:.2}, {verdict}", sprt.llr(tally), Sprt::bound());
    }
    text
}

fn as_json(standings: &Standings, sprt: Option<Sprt>) -> Value {
    let row = |mut names: Value, tally: Tally, forfeits: u32| {
        let (Tally { wins, losses, draws }, elo) = (tally, tally.elo());
        for (field, count) in
            [("wins", wins), ("losses", losses), ("draws", draws), ("forfeits", forfeits)]
        {
            names[field] = count.into();
        }
        (names["elo"], names["elo_margin"]) = (elo.difference.into(), elo.margin.into());
        names
    };
    let Standings { entrants, pairings, faults } = standings;
    let pairs = pairings.iter().map(|pair| {
        row(json!({ "a": entrants[pair.a], "b": entrants[pair.b] }), pair.tally, pair.forfeits)
    });
    let places = standings.ranking().into_iter().map(|entrant| {
        row(json!({ "engine": entrants[entrant] }), standings.tally(entrant, None), faults[entrant])
    });
    let mut value =
        json!({ "pairs": Value::from_iter(pairs), "standings": Value::from_iter(places) });
    if let Some(sprt) = sprt {
        let tally = standings.tally(0, None);
        value["sprt"] = json!({ "llr": sprt.llr(tally), "bound": Sprt::bound(), "accepted": sprt.verdict(tally) });
    }
    value
}
