use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use inarow_arena::tournament::Openings;
use inarow_arena::training::{
    Exam, Length, MOST_LISTED, News, Starts, Training, TrainingError, curve,
};
use inarow_game::{EngineSpec, Tally};
use inarow_host::Engine;
use inarow_store::ExamResult;
use itertools::Itertools;
use serde::Serialize;

use super::args::{ENGINE_HELP, Game, Thinking};
use super::interrupt::Interrupt;
use super::output::{progress_bar, table, warn};
use super::{Context, Error, Result};

const CURVE_ROWS: u32 = 10;
const BAR_WIDTH: f64 = 30.0;
const PROGRESS_STEPS: u64 = 1000;
const MOST_SECONDS: f64 = 1e7;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("length").required(true))]
pub struct Args {
    #[arg(help = ENGINE_HELP)]
    engine: EngineSpec,
    /// Its opponent, which learns nothing; without one it plays itself
    #[arg(long, value_name = "ENGINE")]
    against: Option<EngineSpec>,
    #[command(flatten)]
    game: Game,
    /// How many games; it takes each side in turn
    #[arg(long, value_name = "N", group = "length", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// How long to train, not counting the exams
    #[arg(long, value_name = "N", group = "length", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Start the games from these positions, one a line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start the games from a few random moves, as self-play does anyway
    #[arg(long, conflicts_with = "openings")]
    random_openings: bool,
    /// Skip the exams
    #[arg(long)]
    no_exam: bool,
    #[command(flatten)]
    thinking: Thinking,
}

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    all: Point,
    engine: EngineSpec,
    against: EngineSpec,
    curve: Vec<Point>,
    examiners: Vec<EngineSpec>,
    exam_curve: Vec<Point>,
    exam: Option<f64>,
}

#[derive(Serialize)]
struct Point {
    games: u64,
    #[serde(flatten)]
    tally: Tally,
    score: f64,
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.001..=MOST_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("give a number from 0.001 to {MOST_SECONDS}")),
    }
}

pub fn run(context: &Context, args: &Args) -> Result {
    let training = prepare(context, args)?;
    let engine = training.pupil.spec();
    let against = training.opponent.as_ref().map_or(engine.clone(), Engine::spec);
    let examiners = training.exam.as_ref().map(Exam::examiners).unwrap_or_default();

    let progress = progress_bar(PROGRESS_STEPS, "{prefix} games").with_prefix("0");
    let interrupt = Interrupt::catch()?;
    let mut tallies = Vec::new();
    let mut exams = Vec::new();
    let ended = training.run(&|| interrupt.happened(), |news| match news {
        News::Played { games, share, .. } => {
            progress.set_prefix(games.to_string());
            progress.set_position((share * PROGRESS_STEPS as f64) as u64);
        }
        News::Stored(stored) => tallies.extend(stored),
        News::ExamBegins => progress.set_message("taking an exam"),
        News::Examined(result) => {
            progress.set_message(format!("last exam {:.0}%", 100.0 * result.exam.score()));
            exams.push(result);
        }
    });
    progress.finish_and_clear();
    ended.map_err(|error| match error {
        TrainingError::Engine(error) => error.into(),
        refusal => Error::bad_input(refusal),
    })?;

    let curve = curve(&tallies, CURVE_ROWS);
    let all: Tally = tallies.into_iter().sum();
    let mut text = format!("{engine} against {against}\n{}", curve_table(&curve));
    if !exams.is_empty() {
        let names = examiners.iter().join(", ");
        text += &format!("\n\nExams against {names}, from other openings\n{}", exam_table(&exams));
    }
    let point = |games, tally: Tally| Point { games, tally, score: tally.score() };
    let json = Json {
        all: point(all.games().into(), all),
        engine,
        against,
        curve: curve.into_iter().map(|(games, tally)| point(games.into(), tally)).collect(),
        examiners,
        exam_curve: exams.iter().map(|result| point(result.games, result.exam)).collect(),
        exam: exams.last().map(|last| last.exam.score()),
    };
    context.output.print(text, json)?;
    interrupt.status()
}

fn prepare(context: &Context, args: &Args) -> Result<Training> {
    let rules = args.game.rules;
    let budget = args.thinking.budget();
    let mut pupil = context.pupil(&args.engine, rules)?;
    if pupil.info().trains_itself() && args.engine.level.is_none() {
        // Its levels share what is learned, and the first shows that without a search.
        let level = pupil.info().levels.first().map(|level| level.id.clone());
        pupil = context.pupil(&EngineSpec { level, ..args.engine.clone() }, rules)?;
    }
    let starts = match &args.openings {
        Some(path) => {
            let openings = Openings::read(path, rules).map_err(Error::bad_input)?;
            let is_inside = args.against.is_none() && pupil.info().trains_itself();
            if is_inside && openings.first(MOST_LISTED + 1).count() > MOST_LISTED {
                warn(format!("self-play uses only the first {MOST_LISTED} openings"));
            }
            Starts::Listed(openings)
        }
        None if args.random_openings => Starts::Random,
        None => Starts::Usual,
    };
    let exam = || Exam::new(&context.launcher, &pupil, args.against.as_ref(), budget);
    Ok(Training {
        opponent: args.against.as_ref().map(|spec| context.engine(spec, rules)).transpose()?,
        exam: if args.no_exam { None } else { Some(exam()?) },
        length: args.seconds.map_or(Length::Games(args.games.unwrap_or_default()), Length::Time),
        seed: args.thinking.seed,
        knowledge: context.launcher.knowledge.clone(),
        pupil,
        starts,
        budget,
    })
}

fn curve_table(curve: &[(u32, Tally)]) -> String {
    let rows = curve.iter().map(|&(games, tally)| row(games.into(), tally, []));
    table(&["UP TO GAME", "WON", "DRAWN", "LOST", "SCORE"], rows)
}

fn exam_table(exams: &[ExamResult]) -> String {
    let rows = exams.iter().map(|&ExamResult { games, exam, training, .. }| {
        row(games, exam, [if training.games() > 0 { percent(training) } else { String::new() }])
    });
    table(&["GAMES LEARNED", "WON", "DRAWN", "LOST", "IN TRAINING", "EXAM"], rows)
}

fn row<const N: usize>(games: u64, tally: Tally, beside: [String; N]) -> Vec<String> {
    let counts = [tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
    let bar = format!("{} {}", percent(tally), "█".repeat((BAR_WIDTH * tally.score()) as usize));
    [games.to_string()].into_iter().chain(counts).chain(beside).chain([bar]).collect()
}

fn percent(tally: Tally) -> String {
    format!("{:3.0}%", 100.0 * tally.score())
}
