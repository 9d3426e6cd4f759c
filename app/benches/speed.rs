//! `make bench`: the figures in docs/performance.md. Run it on an idle machine.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Rules, Side, notation};
use inarow_arena::training::{Length, Starts, Training};
use inarow_base::Folders;
use inarow_game::Seeds;
use inarow_host::child::Library;
use inarow_host::{Engine, Launcher, Plugin, Question};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let bench = Bench::new()?;
    alphabeta_on_four_in_a_row(&bench)?;
    cost_of_the_host(&bench, "classic")?;
    cost_of_the_host(&bench, "learner")?;
    pace_of_match(&bench)?;
    training_on_three_by_three(&Bench::new()?)?;
    growth_of_the_learner(&Bench::new()?, Rules::FOUR_IN_A_ROW)?;
    growth_of_the_learner(&Bench::new()?, Rules::GOMOKU)
}

/// The program that was just built, in a folder of its own.
struct Bench {
    launcher: Launcher,
    _home: tempfile::TempDir,
}

impl Bench {
    fn new() -> Result<Bench> {
        let home = tempfile::tempdir()?;
        let path = || home.path().to_owned();
        let folders = Folders { data: path(), config: path(), logs: path(), plugins: Vec::new() };
        let report = Arc::new(|error| eprintln!("{error}"));
        let bundled = ["alphabeta", "classic", "learner"].map(str::to_owned).to_vec();
        let launcher = Launcher::new(env!("CARGO_BIN_EXE_inarow").into(), bundled, folders, report);
        Ok(Bench { launcher, _home: home })
    }

    fn engine(&self, spec: &str, rules: Rules) -> Result<Engine> {
        Ok(Engine::start(&self.launcher, &spec.parse()?, rules)?)
    }

    fn train(&self, against: &str, rules: Rules, games: u32) -> Result {
        let pupil = self.engine("learner", rules)?;
        let opponent = self.engine(against, rules)?;
        let training = Training {
            pupil,
            opponent: Some(opponent),
            starts: Starts::Usual,
            length: Length::Games(games),
            budget: Budget::default(),
            seed: Some(games.into()),
            exam: None,
            knowledge: self.launcher.knowledge.clone(),
        };
        Ok(training.run(&|| false, |_| {})?)
    }
}

#[derive(Default)]
struct Timings(Vec<Duration>);

impl Timings {
    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let value = work();
        self.0.push(start.elapsed());
        value
    }

    fn percentile(&mut self, percent: usize) -> Duration {
        self.0.sort();
        self.0[(self.0.len() - 1) * percent / 100]
    }

    fn summary(&mut self) -> String {
        let [median, slow, slowest] = [50, 99, 100].map(|percent| self.percentile(percent));
        format!(
            "median {median:.1?}, 99% within {slow:.1?}, slowest {slowest:.1?} of {}",
            self.0.len()
        )
    }
}

/// Plays `games`, and times `engine` on the plies that `is_its_turn` gives it in each.
fn time_moves(
    engine: &mut Engine,
    other: &mut Engine,
    games: usize,
    is_its_turn: fn(usize, usize) -> bool,
) -> Result<Timings> {
    let mut timings = Timings::default();
    let mut seeds = Seeds::new(Some(1));
    for game in 0..games {
        let mut board = Board::new(engine.rules());
        while board.outcome().is_none() {
            let mut choose = |engine: &mut Engine| {
                engine.choose(&board, seeds.draw(), Budget::default(), &|| false)
            };
            let cell = if is_its_turn(game, board.moves().len()) {
                timings.time(|| choose(engine))
            } else {
                choose(other)
            };
            board.play(cell?);
        }
    }
    Ok(timings)
}

fn alphabeta_on_four_in_a_row(bench: &Bench) -> Result {
    let rules = Rules::FOUR_IN_A_ROW;
    let mut hard = bench.engine("alphabeta:hard", rules)?;
    let mut random = bench.engine("classic:random", rules)?;
    let mut timings = time_moves(&mut hard, &mut random, 100, |game, ply| ply >= game % 8)?;
    println!("alphabeta:hard on 7×6, a move: {}", timings.summary());
    Ok(())
}

/// Times the same request to one library in this process and in a child, by turns.
fn cost_of_the_host(bench: &Bench, id: &str) -> Result {
    let rules = Rules::TIC_TAC_TOE;
    let mut library = Library::open(
        &Path::new(concat!(env!("BUNDLED_TARGET_DIR"), "/", env!("BUNDLED_TARGET"), "/plugin"))
            .join(format!("lib{id}.so")),
        None,
    )?;
    let mut engine = bench.engine(&format!("{id}:{}", library.info().levels[0].id), rules)?;
    // With something stored, each move also checks that the knowledge is current.
    engine.learn(&notation::parse(rules, "a1 b1 b2 c1 c3")?, Side::Second)?;
    let board = notation::parse(rules, "b3 a1")?;
    let mut direct = Timings::default();
    let mut hosted = Timings::default();
    for seed in 0..20_000 {
        let question = Question {
            position: (&board).into(),
            level: 0,
            seed,
            budget: Budget::default(),
            leeway: Default::default(),
        };
        direct.time(|| library.choose(question))?;
        hosted.time(|| engine.choose(&board, seed, Budget::default(), &|| false))?;
    }
    println!("{id} on 3×3, called directly: {}", direct.summary());
    println!("{id} on 3×3, through the host: {}", hosted.summary());
    println!("  the host adds {:.1?}", hosted.percentile(50).saturating_sub(direct.percentile(50)));
    Ok(())
}

/// Times `inarow match`, and samples the memory of its process and its children as it runs.
fn pace_of_match(bench: &Bench) -> Result {
    const GAMES: u32 = 100_000;
    let mut command = Command::new(&bench.launcher.program);
    command.args(
        format!("match classic:smart classic:random --game tictactoe --games {GAMES}").split(' '),
    );
    command
        .env_clear()
        .env("HOME", &bench.launcher.folders.data)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn()?;
    let mut samples = Vec::new();
    while child.try_wait()?.is_none() {
        samples.extend(resident_kib(&child.id().to_string()));
        std::thread::sleep(Duration::from_millis(50));
    }
    let [early, late] = [1, 9].map(|tenths| samples[samples.len() * tenths / 10]);
    let pace = f64::from(GAMES) / start.elapsed().as_secs_f64();
    println!(
        "match, {GAMES} games of 3×3: {pace:.0} a second; {early} KiB a tenth of the way in, {late} KiB at nine tenths"
    );
    Ok(())
}

fn resident_kib(process: &str) -> Option<u64> {
    let read = |file: &str| std::fs::read_to_string(format!("/proc/{process}/{file}")).ok();
    let status = read("status")?;
    let own: u64 = status.split("VmRSS:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    let children = read(&format!("task/{process}/children")).unwrap_or_default();
    Some(own + children.split_whitespace().filter_map(resident_kib).sum::<u64>())
}

fn training_on_three_by_three(bench: &Bench) -> Result {
    let start = Instant::now();
    bench.train("classic:random", Rules::TIC_TAC_TOE, 1000)?;
    println!("1,000 games of 3×3 training: {:.2?}", start.elapsed());
    Ok(())
}

/// Times the learner as it grows. Most of its training is against random play, which brings the
/// most new shapes.
fn growth_of_the_learner(bench: &Bench, rules: Rules) -> Result {
    let mut trained = 0;
    for games in [1000, 10_000] {
        bench.train("alphabeta:easy", rules, (games - trained) / 5)?;
        bench.train("classic:random", rules, (games - trained) / 5 * 4)?;
        trained = games;
        let mut learner = bench.engine("learner", rules)?;
        let mut opponent = bench.engine("alphabeta:easy", rules)?;
        let mut timings =
            time_moves(&mut learner, &mut opponent, 40, |game, ply| ply % 2 == game % 2)?;
        let loading = timings.0.remove(0);
        let file = std::fs::metadata(bench.launcher.folders.data.join("knowledge.redb"))?.len();
        let lessons = learner.syllabus()?.lessons.len();
        println!(
            "learner at {rules} after {games} games: {lessons} lessons, a file of {} KiB",
            file >> 10
        );
        println!(
            "  the first move, which loads them: {loading:.1?}; the others: {}",
            timings.summary()
        );
    }
    Ok(())
}
