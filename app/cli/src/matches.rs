use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ai_api::Rules;
use clap::value_parser;
use inarow_arena::tournament::{
    Entries, Journal, Openings, Plan, RunOptions, Skipped, Sprt, Standings, Terms, Tournament,
    TournamentError, report,
};
use inarow_arena::{Timing, class};
use inarow_game::{Clock, EngineSpec, OpeningRule};
use inarow_host::{EngineError, Listing, finding};

use super::args::{ENGINE_HELP, GAME_HELP, Thinking, check_opening};
use super::interrupt::Interrupt;
use super::output::{align, progress_bar, shell_word, table, warn};
use super::{Context, Error, Result, advice, hosting};

/// The arguments that only a new tournament, or its whole command repeated, can be given.
const TERMS: &str = "rules games openings random_openings opening clock margin reserve sprt gauntlet learn time nodes seed";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("terms").args(TERMS.split(' ')).multiple(true).requires("engines"))]
pub struct Args {
    #[arg(value_name = "ENGINE", required_unless_present = "resume", requires_all = ["rules", "games"], help = format!("Two or more of: {ENGINE_HELP}. A folder or a zip stands for the plugins in it"))]
    engines: Vec<EngineSpec>,
    #[arg(long = "game", value_name = "GAME", help = GAME_HELP)]
    rules: Option<Rules>,
    /// How many games for each pair; the engines take turns to move first
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Start from these positions, one a line, each played both ways
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start from a few random moves, each opening played both ways
    #[arg(long, conflicts_with = "openings")]
    random_openings: bool,
    /// Begin each game under this rule: pro, swap2, or in renju rif, yamaguchi, soosyrv8 or taraguchi10
    #[arg(long, value_name = "RULE", conflicts_with_all = ["openings", "random_openings"])]
    opening: Option<OpeningRule>,
    /// Seconds for the whole game, and more after each move; whoever runs out loses
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    clock: Option<Clock>,
    /// A move that comes more than this past its time, or its clock's end, loses
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,
    /// Time past --time comes out of this much for the game, and whoever uses it up loses; by
    /// default five times --time and at least 1000, unless there is a --margin
    #[arg(long, value_name = "MS", conflicts_with = "clock")]
    reserve: Option<u32>,
    /// Name the entrants that cannot be loaded, and play without them
    #[arg(long)]
    skip_broken: bool,
    /// Write each game to a file in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Write a web page, CSV, JSON and the logs to this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Go on with the tournament whose report is in this folder
    #[arg(long, value_name = "DIR")]
    resume: Option<PathBuf>,
    /// How many games to play at once
    #[arg(long, short = 'j', visible_alias = "jobs", value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=256))]
    concurrency: u32,
    /// Stop once the first of two engines is shown to lead by ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play the first engine against each of the others, and no other pair
    #[arg(long)]
    gauntlet: bool,
    /// Let the engines learn from these games
    #[arg(long)]
    learn: bool,
    #[command(flatten)]
    thinking: Thinking,
}

impl Args {
    fn plan(&self, seed: u64) -> Result<Plan> {
        let missing = || Error::bad_input("a tournament needs --game and --games");
        let (rules, games_a_pair) = self.rules.zip(self.games).ok_or_else(missing)?;
        check_opening(self.opening, rules)?;
        let openings = match &self.openings {
            Some(path) => Openings::read(path, rules).map_err(Error::bad_input)?,
            None if self.random_openings => Openings::Random { rules, seed },
            None => Openings::None,
        };
        let mut budget = self.thinking.budget();
        if let (Some(clock), None) = (self.clock, self.thinking.time) {
            budget.time = clock.base() + clock.increment();
        }
        let [margin, reserve] =
            [self.margin, self.reserve].map(|ms| Some(Duration::from_millis(ms?.into())));
        Ok(Plan {
            rules,
            games_a_pair,
            openings,
            opening_rule: self.opening,
            timing: Timing { budget, clock: self.clock, margin, reserve }.or_usual_reserve(),
            seed,
            learn: self.learn,
            sprt: self.sprt,
            gauntlet: self.gauntlet,
        })
    }

    fn entries(&self, context: &Context) -> Result<Entries> {
        let report = self.resume.as_ref().or(self.report.as_ref());
        let mut entries = Entries::new(report.map(PathBuf::as_path), self.skip_broken);
        for spec in self.engines.iter().map(finding::typed) {
            // A bare name may be both a folder and an id, since `new-plugin` makes such a folder.
            let is_installed = || {
                let listing = Listing::of(&context.launcher, &spec, |_| Vec::new());
                !matches!(listing, Err(EngineError::NoPlugin(_)))
            };
            let name = spec.plugin.to_string();
            let path = Path::new(&name);
            if class::is_zip(path) || path.is_dir() && (spec.path().is_some() || !is_installed()) {
                entries.add_class(path, &spec).map_err(Error::bad_input)?;
            } else {
                entries.engines.push(spec);
            }
        }
        Ok(entries)
    }

    fn tournament(&self, context: &Context) -> Result<Tournament> {
        let typed: Vec<EngineSpec> = self.engines.iter().map(finding::typed).collect();
        let launcher = context.launcher_for(&typed);
        let entries = self.entries(context)?;
        for (name, reason) in &entries.passed_over {
            warn(format!("{name:?} is passed over: {reason}"));
        }
        let run_options = RunOptions { concurrency: self.concurrency, save_in: self.save.clone() };
        let Some(folder) = &self.resume else {
            let plan = self.plan(self.thinking.seeds().draw())?;
            let report = self.report.as_deref();
            return Ok(Tournament::prepare(launcher, plan, &entries, report, run_options)?);
        };
        let (journal, terms) = Journal::open(folder)?;
        if let Some(report) = &self.report
            && report.canonicalize().ok() != folder.canonicalize().ok()
        {
            return Err(Error::bad_input("a resumed tournament keeps its report where it is"));
        } else if !self.engines.is_empty() && !self.repeats(&terms, &entries)? {
            let reason = "it had other entrants or settings; give --resume alone".to_owned();
            return Err(TournamentError::CannotResume(folder.clone(), reason).into());
        }
        Ok(Tournament::resume(launcher, (journal, terms), run_options)?)
    }

    fn repeats(&self, Terms { plan, field, .. }: &Terms, entries: &Entries) -> Result<bool> {
        let seed =
            if self.thinking.seed.is_some() { self.thinking.seeds().draw() } else { plan.seed };
        Ok(self.plan(seed)? == *plan && field.is_of(entries))
    }
}

pub fn run(context: &Context, args: &Args) -> Result {
    let interrupt = Interrupt::catch()?;
    let mut tournament = args.tournament(context)?;
    let mut advised = BTreeSet::new();
    let mut advice = |untrusted: &Option<Box<Path>>| match untrusted {
        Some(file) if advised.insert(file.clone()) => format!("\n{}", advice::to_trust(file)),
        _ => String::new(),
    };
    for Skipped { engine, error, untrusted } in &tournament.standings().field.skipped {
        warn(format!("{engine} is left out: {error}{}", advice(untrusted)));
    }
    let progress = progress_bar(tournament.standings().planned, "{pos}/{len} games");
    let ended = tournament.run(&|| interrupt.happened(), &|_, _| {}, |game, standings| {
        let number = game.number;
        if let Some(fault) = &game.fault {
            let advice = advice(&game.untrusted);
            progress.suspend(|| warn(format!("game {number} is forfeited: {fault}{advice}")));
        }
        for fault in &game.learning_faults {
            progress.suspend(|| warn(format!("game {number} was not learned from: {fault}")));
        }
        if !progress.is_hidden() {
            let first = &standings.field.entrants[0].label;
            progress.set_message(format!("{first} {}", standings.elo(0)));
        }
        progress.inc(1);
    });
    progress.finish_and_clear();
    let standings = tournament.standings();
    let mut text = as_text(standings);
    if let Some(folder) = args.resume.as_ref().or(args.report.as_ref())
        && ended.is_ok()
    {
        text += &format!("\nThe report is {}", folder.join(report::PAGE).display());
        if interrupt.happened() {
            let folder = shell_word(&folder.to_string_lossy());
            let flags = hosting::sandbox_flags(&context.launcher);
            text += &format!("\nTo go on: inarow match --resume {folder}{flags}");
        }
    }
    context.output.print(text, report::summary(standings))?;
    ended?;
    interrupt.status()
}

fn as_text(standings: &Standings) -> String {
    let label = |entrant: usize| standings.field.entrants[entrant].label.to_string();
    let times = standings.places().into_iter().map(|(_, entrant)| {
        let pace = standings.paces[entrant];
        let [mean, longest] = [pace.mean_ms(), pace.longest_ms()].map(|ms| format!("{ms:.1}"));
        vec![label(entrant), mean, longest, pace.overruns.to_string()]
    });
    let mut text = format!(
        "{}\n\n{}\n\nGames: {}. Elo is against the rest, with a 95% margin.",
        align(&standings.cross_table(|entrant| entrant.label.to_string())),
        table(&["Engine", "Mean ms", "Longest ms", "Overruns"], times),
        standings.games()
    );
    for (entrant, &faults) in standings.faults.iter().enumerate() {
        if faults > 0 {
            text += &format!("\nForfeited by {}: {faults}", label(entrant));
        }
    }
    if let Some(repeats) = standings.repeats_summary() {
        text += &format!("\n{repeats}. Openings make the games differ: try --random-openings.");
    }
    for skipped in &standings.field.skipped {
        text += &format!("\nLeft out: {}", skipped.engine);
    }
    if let Some(summary) = standings.sprt_summary() {
        text += &format!("\n{summary}");
    }
    text
}
