//! Times this solver and others on the same positions, taking turns so that noise hits all alike.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use crate::cases::{Case, Timed};
use crate::{Options, mean, millis};

/// How many times each solver gets the processor in a file.
const TURNS: usize = 25;

#[derive(clap::Args)]
pub struct SideBySide {
    file: PathBuf,
    /// A shell command that answers each line `MOVES` with `MOVES SCORE [NODES MICROSECONDS]`.
    /// Without its own time it is timed from outside, pipe included. May be repeated
    #[arg(long)]
    peer: Vec<String>,
}

impl SideBySide {
    pub fn run(self, options: &Options) -> Result<()> {
        let cases = Case::read_all(&self.file, options)?;
        let mut own = Timed::new(options);
        let mut peers = self.peer.into_iter().map(Peer::start).collect::<Result<Vec<_>>>()?;
        for turn in cases.chunks(cases.len().div_ceil(TURNS)) {
            for case in turn {
                case.check(own.solve(case)?)?;
            }
            for peer in &mut peers {
                for case in turn {
                    peer.solve(case).with_context(|| peer.command.clone())?;
                }
            }
        }
        println!("{}, means of {} positions", self.file.display(), cases.len());
        println!("{:>12} {:>12} {:>8}", "ms", "nodes", "ratio");
        let print = |name: &str, times: &[f64], nodes: u64| {
            let ratio = mean(times) / mean(&own.times.cpu);
            println!("{:12.4} {:12} {ratio:8.2}  {name}", mean(times), nodes / cases.len() as u64);
        };
        print("solver", &own.times.cpu, own.nodes);
        for peer in &peers {
            print(&peer.command, &peer.times, peer.nodes);
        }
        Ok(())
    }
}

struct Peer {
    command: String,
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    times: Vec<f64>,
    nodes: u64,
}

impl Peer {
    fn start(command: String) -> Result<Peer> {
        let mut process = Command::new("sh")
            .args(["-c", &command])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {command}"))?;
        let input = process.stdin.take().context("no pipe")?;
        let output = BufReader::new(process.stdout.take().context("no pipe")?);
        Ok(Peer { command, process, input, output, times: Vec::new(), nodes: 0 })
    }

    fn solve(&mut self, case: &Case) -> Result<()> {
        let start = Instant::now();
        let mut line = String::new();
        self.input.write_all(format!("{}\n", case.moves).as_bytes()).context("it has ended")?;
        ensure!(self.output.read_line(&mut line)? > 0, "it ended without an answer");
        let round_trip = millis(start.elapsed());
        let answer = line.strip_prefix(&case.moves).context("it did not repeat the moves")?;
        let words: Vec<&str> = answer.split_whitespace().collect();
        match words[..] {
            [_] => self.times.push(round_trip),
            [_, nodes, micros] => {
                self.nodes = self.nodes.saturating_add(nodes.parse()?);
                self.times.push(micros.parse::<f64>()? / 1e3);
            }
            _ => bail!("{line:?} has neither a score, nor a score, nodes and microseconds"),
        }
        case.check(words[0].parse().ok())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
