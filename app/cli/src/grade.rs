use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use inarow_arena::Timing;
use inarow_arena::grading::{self, Grade, Grading};
use inarow_arena::tournament::{Openings, Plan};
use inarow_game::{EngineSpec, Seeds};
use inarow_host::finding;

use super::args::{ENGINE_HELP, Game, Thinking};
use super::interrupt::Interrupt;
use super::output::{align, progress_bar, warn};
use super::{Context, Error, Result};

const USUAL_MS: u32 = 100;
/// A student who tries their work, and the teacher, get the same games unless one sets a seed.
const USUAL_SEED: u64 = 1;

#[derive(clap::Args)]
#[command(mut_arg("time", |it| it.help("Milliseconds for each move; by default 100")))]
#[command(mut_arg("seed", |it| it.help("Chooses the openings and the engines' dice; by default 1")))]
pub struct Args {
    /// A class's download, as a folder or a zip, or one program
    #[arg(value_name = "FOLDER")]
    download: PathBuf,
    #[command(flatten)]
    game: Game,
    #[arg(long, value_name = "ENGINE", default_values = ["classic:random", "alphabeta:easy"], help = format!("An opponent, given once for each: {ENGINE_HELP}"))]
    against: Vec<EngineSpec>,
    /// How many games against each opponent
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Also set 50 of the bundled puzzles, from the easiest to the hardest
    #[arg(long)]
    puzzles: bool,
    /// Start from these positions, one a line, in place of a few random moves
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Time past --time comes out of this much for the game, and whoever uses it up loses; by
    /// default five times --time and at least 1000
    #[arg(long, value_name = "MS")]
    reserve: Option<u32>,
    /// Write grades.csv and a page for each student to this folder; the same command goes on from it
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// How many students to grade at once; by default one for each core
    #[arg(long, short = 'j', visible_alias = "jobs", value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    concurrency: Option<u32>,
    #[command(flatten)]
    thinking: Thinking,
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let rules = self.game.rules;
        let seed = Seeds::new(self.thinking.seed.or(Some(USUAL_SEED))).draw();
        let budget = self.thinking.budget_by_default(USUAL_MS);
        let reserve = self.reserve.map(|ms| Duration::from_millis(ms.into()));
        Ok(Plan {
            rules,
            games_a_pair: self.games,
            openings: match &self.openings {
                Some(path) => Openings::read(path, rules).map_err(Error::bad_input)?,
                None => Openings::Random { rules, seed },
            },
            opening_rule: None,
            timing: Timing { reserve, ..budget.into() }.or_usual_reserve(),
            seed,
            learn: false,
            sprt: None,
            gauntlet: false,
        })
    }
}

pub fn run(context: &Context, args: &Args) -> Result {
    let interrupt = Interrupt::catch()?;
    let opponents = Vec::from_iter(args.against.iter().map(finding::typed));
    let launcher = context.launcher.clone();
    let report = args.report.as_deref();
    let mut grading =
        Grading::prepare(launcher, &args.download, args.plan()?, &opponents, args.puzzles, report)?;
    for file in &grading.passed_over {
        warn(format!("{:?} is passed over: it is no plugin", file.file_name().unwrap_or_default()));
    }
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let jobs = args.concurrency.map_or(cores, |jobs| jobs as usize);
    let is_own_work = grading.students() == 1;
    let bar = progress_bar(grading.students() as u64, "{pos}/{len} students");
    let grades = grading.run(jobs, &|| interrupt.happened(), |log| {
        if is_own_work && !log.is_empty() {
            let _ = bar.suspend(|| writeln!(io::stderr(), "{log}"));
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    let grades = grades?;
    let mut text = as_text(&grades);
    if let Some(folder) = report {
        let table = folder.join(grading::TABLE);
        text +=
            &format!("\n\nThe marks are in {}, beside a page for each student.", table.display());
        if interrupt.happened() {
            text += "\nSome are still to be graded: run the same command again.";
        }
    }
    context.output.print(text.trim_start(), grades)?;
    interrupt.status()
}

fn as_text(grades: &[Grade]) -> String {
    let Some(first) = grades.first() else { return String::new() };
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let mut header = vec!["Name".to_owned()];
    header.extend(first.against.iter().map(|against| against.engine.clone()));
    header.extend(first.puzzles.map(|_| "Puzzles".to_owned()));
    let mut rows = vec![header];
    let mut faults = String::new();
    for grade in grades {
        let mut row = vec![grade.name.clone()];
        row.extend(grade.against.iter().map(|against| percent(against.score)));
        row.extend(grade.puzzles.map(percent));
        rows.push(row);
        if let Some(error) = &grade.error {
            faults += &format!("\n{}: {error}", grade.name);
        }
    }
    format!("{}\n{faults}", align(&rows)).trim_end().to_owned()
}
