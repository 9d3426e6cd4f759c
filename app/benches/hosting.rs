//! What the sandbox and Python cost, against their targets. Each pair is timed by turns.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Rules, notation};
use inarow_base::Folders;
use inarow_game::EngineSpec;
use inarow_host::sandbox::Confines;
use inarow_host::{Engine, Launcher, Source, log_tail};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const STARTS: usize = 200;
const CALLS: usize = 20_000;
/// A process can be lucky in its core or its memory, so the calls are spread over several.
const PROCESSES: usize = 20;

/// An engine that logs the median of its own times when it ends.
const SCRIPT: &str = "import atexit, time
times = []
def choose_move(request):
    began = time.perf_counter_ns()
    move = request.board.legal_moves()[0]
    times.append(time.perf_counter_ns() - began)
    return move
atexit.register(lambda: times and print(sorted(times)[len(times) // 2]))
";

fn main() -> Result {
    let home = tempfile::tempdir()?;
    let path = || home.path().to_owned();
    let folders = Folders { data: path(), config: path(), logs: path(), plugins: Vec::new() };
    let report = Arc::new(|error| eprintln!("{error}"));
    let program = env!("CARGO_BIN_EXE_inarow").into();
    let mut open = Launcher::new(program, vec!["classic".to_owned()], folders, report);
    open.sandbox.confines = Confines::Nothing;
    let mut confined = open.clone();
    confined.sandbox.confines = Confines::Everything;
    let file = path().join("timed.py");
    std::fs::write(&file, SCRIPT)?;
    let script = EngineSpec::new(&file.to_string_lossy(), None);

    let mut are_met = true;
    let mut judge = |what: String, is_met: bool| {
        println!("{what}: {}", if is_met { "met" } else { "MISSED" });
        are_met &= is_met;
    };
    let small = notation::parse(Rules::FOUR_IN_A_ROW, "4453")?;
    for (kind, spec) in [("a library", &"classic:random".parse()?), ("a script", &script)] {
        let (outside, added) = starts([&open, &confined], spec)?;
        judge(
            format!(
                "starting {kind}: {outside:.2?}, and {added:.2?} more in the sandbox; under 5 ms"
            ),
            added < Duration::from_millis(5),
        );
        let [outside, inside] = calls([&open, &confined], spec, &small)?;
        let ratio = inside.div_duration_f64(outside);
        judge(
            format!(
                "calling {kind}: {outside:.1?}, and {ratio:.3} times that in the sandbox; under 1.1"
            ),
            ratio < 1.1,
        );
    }
    for board in [small, long_game(Rules::GOMOKU, 100)] {
        let [whole] = calls([&confined], &script, &board)?;
        let log = log_tail(&confined.log_path(&Source::File(file.clone())), 1 << 10);
        let own = log.lines().rev().take(PROCESSES).map(|it| it.parse().map(Duration::from_nanos));
        let own = median(own.collect::<std::result::Result<_, _>>()?);
        let rules = board.rules();
        let plies = board.moves().len();
        let added = whole.saturating_sub(own);
        judge(
            format!(
                "a Python move in {rules} after {plies}: {added:.1?} over its own {own:.1?}; under 0.3 ms"
            ),
            added < Duration::from_micros(300),
        );
    }
    if are_met { Ok(()) } else { Err("a target was missed".into()) }
}

/// The time of a start with the first launcher, and what the second adds. A shared machine's speed
/// drifts by more than that, so each start is compared with the one beside it.
fn starts(launchers: [&Launcher; 2], spec: &EngineSpec) -> Result<(Duration, Duration)> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..STARTS {
        for (launcher, times) in launchers.iter().zip(&mut times) {
            let began = Instant::now();
            let _engine = Engine::start(launcher, spec, Rules::FOUR_IN_A_ROW)?;
            times.push(began.elapsed());
        }
    }
    let [first, second] = times;
    let added = second.iter().zip(&first).map(|(second, &first)| second.saturating_sub(first));
    let added = median(added.collect());
    Ok((median(first), added))
}

fn calls<const N: usize>(
    launchers: [&Launcher; N],
    spec: &EngineSpec,
    board: &Board,
) -> Result<[Duration; N]> {
    let mut times = launchers.map(|_| Vec::new());
    for _ in 0..PROCESSES {
        let started = launchers.iter().map(|launcher| Engine::start(launcher, spec, board.rules()));
        let mut engines = started.collect::<std::result::Result<Vec<_>, _>>()?;
        for seed in 0..(CALLS / PROCESSES) as u64 {
            for (engine, times) in engines.iter_mut().zip(&mut times) {
                let began = Instant::now();
                engine.choose(board, seed, Budget::default(), &|| false)?;
                times.push(began.elapsed());
            }
        }
    }
    Ok(times.map(median))
}

fn long_game(rules: Rules, plies: usize) -> Board {
    let mut board = Board::new(rules);
    while board.moves().len() < plies
        && let Some(cell) =
            { board.legal_moves().find(|&it| !board.would_win(it, board.to_move())) }
    {
        board.play(cell);
    }
    board
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
