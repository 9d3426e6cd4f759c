//! The rate of nodes beside that of another engine, which speaks the Gomocup protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget};
use anyhow::{Context, Result};
use tactician::search::Limits;

/// How long past its time a peer is waited for.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
struct Work {
    nodes: f64,
    time: Duration,
}

impl Work {
    fn rate(&self) -> f64 {
        self.nodes / self.time.as_secs_f64()
    }
}

/// Times both engines by turns on each position, so that a machine's drift slows both alike.
pub fn compare(boards: &[Board], command: &str, time: Duration) -> Result<String> {
    let mut peer = Peer::start(command)?;
    let mut own = Work::default();
    let mut theirs = Work::default();
    for board in boards {
        peer.new_game(time)?;
        let start = Instant::now();
        theirs.nodes += peer.think(board, time)?;
        theirs.time += start.elapsed();

        let start = Instant::now();
        own.nodes += crate::think(board, Limits::of(Budget::of_time(time))).nodes as f64;
        own.time += start.elapsed();
    }
    let describe = |work: &Work| {
        let mean = work.time.div_f64(boards.len() as f64);
        format!("{:.0} nodes a second, {mean:.0?} a move", work.rate())
    };
    let ratio = own.rate() / theirs.rate();
    Ok(format!("tactician: {}\npeer: {}\nratio: {ratio:.2}", describe(&own), describe(&theirs)))
}

pub struct Peer {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Peer {
    pub fn start(command: &str) -> Result<Peer> {
        let mut words = command.split_whitespace();
        let mut child = Command::new(words.next().context("the peer's command is empty")?)
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {command}"))?;
        let input = child.stdin.take().context("no pipe")?;
        let output = child.stdout.take().context("no pipe")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
                if sender.send(String::from_utf8_lossy(&line).trim().to_owned()).is_err() {
                    break;
                }
            }
        });
        Ok(Peer { child, input, lines })
    }

    fn read(&self, time: Duration) -> Result<String> {
        self.lines.recv_timeout(time + PATIENCE).context("the peer does not answer")
    }

    /// Sends a line, and returns the answer.
    pub fn ask(&mut self, line: &str, time: Duration) -> Result<String> {
        writeln!(self.input, "{line}")?;
        self.read(time)
    }

    fn new_game(&mut self, time: Duration) -> Result<()> {
        writeln!(self.input, "START 15")?;
        while self.read(Duration::ZERO)? != "OK" {}
        let turn = time.as_millis();
        let left = i32::MAX;
        writeln!(self.input, "INFO thread_num 1\nINFO timeout_match 0")?;
        Ok(writeln!(self.input, "INFO timeout_turn {turn}\nINFO time_left {left}")?)
    }

    /// The last count of nodes that it gives before its move.
    fn think(&mut self, board: &Board, time: Duration) -> Result<f64> {
        writeln!(self.input, "BOARD")?;
        for (ply, cell) in board.moves().iter().enumerate() {
            let owner = 1 + (board.moves().len() - ply) % 2;
            writeln!(self.input, "{},{},{owner}", cell.column, cell.row)?;
        }
        writeln!(self.input, "DONE")?;
        let mut nodes = None;
        loop {
            let line = self.read(time)?;
            if line.starts_with(|first: char| first.is_ascii_digit()) {
                return nodes.context("the peer gave no count of nodes");
            }
            nodes = node_count(&line).or(nodes);
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The number after the word `Node`, `nodes` or `nd`, which may end in `K` or `M`.
fn node_count(message: &str) -> Option<f64> {
    let message = message.to_lowercase();
    let mut words = message.split_whitespace();
    words.find(|word| ["node", "nodes", "nd"].contains(word))?;
    let count = words.next()?;
    let scaled = |(suffix, scale)| Some(count.strip_suffix(suffix)?.parse::<f64>().ok()? * scale);
    [("k", 1e3), ("m", 1e6), ("", 1.0)].into_iter().find_map(scaled)
}
