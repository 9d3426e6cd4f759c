//! Times this solver and others on the same positions, taking turns so that noise hits all alike.

mod common;

use std::io::{BufRead, BufReader, Write, stdout};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use ai_api::{Budget, Rules};
use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use common::{Case, Resources, cpu_time, millis, read_cases};
use solver::{Book, Score, Solver};

/// How many times each solver gets the processor in a file.
const TURNS: usize = 25;

#[derive(Parser)]
#[command(about = "Times this solver, with no book, beside others")]
struct Options {
    /// Lines of `MOVES SCORE`.
    file: PathBuf,
    /// A shell command that answers each line `MOVES` with `MOVES SCORE [NODES MICROSECONDS]`.
    /// Without its own time it is timed from outside, pipe included. May be repeated.
    #[arg(long)]
    peer: Vec<String>,
    #[arg(long, default_value = "connect4")]
    game: Rules,
    /// Read only this many lines.
    #[arg(long)]
    lines: Option<usize>,
    /// Empty this solver's table before each position. A peer needs its own flag for that.
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    resources: Resources,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let cases = read_cases(&options.file, options.game, options.lines)?;
    let mut entrants = vec![Entrant::new("solver", Own::new(&options)?)];
    for command in &options.peer {
        entrants.push(Entrant::new(command, Peer::start(command)?));
    }
    for turn in cases.chunks(cases.len().div_ceil(TURNS)) {
        for entrant in &mut entrants {
            entrant.take_turn(turn).with_context(|| entrant.name.clone())?;
        }
    }
    writeln!(stdout(), "{}, means of {} positions", options.file.display(), cases.len())?;
    writeln!(stdout(), "{:>12} {:>12} {:>8}", "ms", "nodes", "ratio")?;
    for Entrant { name, time, nodes, .. } in &entrants {
        let (mean, ratio) =
            (millis(*time) / cases.len() as f64, time.div_duration_f64(entrants[0].time));
        writeln!(stdout(), "{mean:12.4} {:12} {ratio:8.2}  {name}", nodes / cases.len() as u64)?;
    }
    Ok(())
}

struct Answer {
    score: Score,
    nodes: u64,
    time: Duration,
}

trait Contender {
    fn solve(&mut self, case: &Case) -> Result<Answer>;
}

struct Entrant {
    name: String,
    contender: Box<dyn Contender>,
    nodes: u64,
    time: Duration,
}

impl Entrant {
    fn new(name: &str, contender: impl Contender + 'static) -> Entrant {
        let (name, contender) = (name.to_owned(), Box::new(contender));
        Entrant { name, contender, nodes: 0, time: Duration::ZERO }
    }

    fn take_turn(&mut self, cases: &[Case]) -> Result<()> {
        for case in cases {
            let Answer { score, nodes, time } = self.contender.solve(case)?;
            ensure!(score == case.score, "{:?} scores {}, not {score}", case.moves, case.score);
            self.nodes = self.nodes.saturating_add(nodes);
            self.time = self.time.saturating_add(time);
        }
        Ok(())
    }
}

struct Own {
    solver: Solver,
    budget: Budget,
    cold: bool,
}

impl Own {
    fn new(options: &Options) -> Result<Own> {
        let (mut solver, budget) = (Solver::with_book(Book::EMPTY), options.resources.budget());
        solver.empty_table(options.game, budget)?;
        Ok(Own { solver, budget, cold: options.cold })
    }
}

impl Contender for Own {
    fn solve(&mut self, case: &Case) -> Result<Answer> {
        if self.cold {
            self.solver.empty_table(case.board.rules(), self.budget)?;
        }
        let start = cpu_time();
        let solution = self.solver.solve(&case.board, self.budget, &|| false)?;
        let time = cpu_time() - start;
        let score = solution.bounds.exact().context("a search ended early")?;
        Ok(Answer { score, nodes: solution.nodes, time })
    }
}

struct Peer {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Peer {
    fn start(command: &str) -> Result<Peer> {
        let mut process = Command::new("sh")
            .args(["-c", command])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {command}"))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        Ok(Peer { process, input, output: BufReader::new(output) })
    }
}

impl Contender for Peer {
    fn solve(&mut self, case: &Case) -> Result<Answer> {
        let (start, mut line) = (Instant::now(), String::new());
        self.input.write_all(format!("{}\n", case.moves).as_bytes()).context("it has ended")?;
        ensure!(self.output.read_line(&mut line)? > 0, "it ended without an answer");
        parse_answer(&line, &case.moves, start.elapsed())
            .with_context(|| format!("cannot read the answer {:?}", line.trim_end()))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn parse_answer(line: &str, moves: &str, round_trip: Duration) -> Result<Answer> {
    let rest = line.strip_prefix(moves).context("it does not begin with the moves")?;
    match rest.split_whitespace().collect::<Vec<_>>()[..] {
        [score] => Ok(Answer { score: score.parse()?, nodes: 0, time: round_trip }),
        [score, nodes, micros] => Ok(Answer {
            score: score.parse()?,
            nodes: nodes.parse()?,
            time: Duration::try_from_secs_f64(micros.parse::<f64>()? / 1e6)?,
        }),
        _ => bail!("expected a score, or a score, nodes and microseconds"),
    }
}
