//! Looking ahead: the limits of a search, its threads and its result.

mod fours;
mod history;
mod main_line;
mod memory;
mod node;
mod passes;
mod picker;
mod proofs;
mod root;
mod selectivity;
mod shortlists;
mod table;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread;
use std::time::Instant;

use ai_api::{Budget, Cell, Host, LocalHost, scramble};
use history::History;
pub use memory::Memory;
use proofs::Hunt;
pub use selectivity::{Margin, Selectivity};
use shortlists::{Rated, Shortlists};
use table::Table;

use crate::evaluator::Evaluator;
use crate::helpers;
use crate::network::Network;
use crate::position::Position;
use crate::prover::chains::Chains;
use crate::prover::dead_ends::{CACHED_BYTES, DeadEnds};
use crate::prover::{ShouldStop, Threats};
use crate::score;

const MOST_DEPTH: u32 = 60;
const MOST_PLIES: usize = 160;

const TABLE_ENTRIES_A_MILLISECOND: u64 = 1500;
/// Even the shortest searches need room to keep a proof over several moves.
const FEWEST_TABLE_ENTRIES: u64 = 1 << 16;
const NODES_BETWEEN_POLLS: u64 = 256;

/// How far a search goes. It stops at the first limit that it meets, or when the host says so.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub budget: Budget,
    pub depth: u32,
    /// The most moves that one thread plays, those in chains of fours included.
    pub nodes: u64,
    /// How many of the best moves get a score; at least 1.
    pub lines: usize,
    /// The most by which positions are misjudged on purpose.
    pub blur: u32,
    /// Decides the blur, and between moves that look the same.
    pub seed: u64,
    pub selectivity: Selectivity,
}

impl Limits {
    /// Limits for finding the best move that `budget` allows.
    pub fn of(mut budget: Budget) -> Limits {
        if budget.nodes.is_some() {
            budget.threads = 1;
        }
        Limits {
            budget,
            depth: MOST_DEPTH,
            nodes: budget.most_nodes(),
            lines: 1,
            blur: 0,
            seed: 0,
            selectivity: Selectivity::TUNED,
        }
    }

    /// The largest table of positions. The shortlists take as much again, and [`Memory`] may hold two of
    /// each for a while.
    fn most_table_bytes(self) -> u64 {
        self.budget.memory / 5
    }

    /// The memory of the prover's searches, of which [`Memory`] may hold two as well.
    fn provers_bytes(self) -> u64 {
        self.budget.memory / 16
    }

    /// The table's size: no more than the search can fill, since a small table is quicker to make.
    fn table_bytes(self) -> u64 {
        let milliseconds = self.budget.time.as_millis().min(u32::MAX.into()) as u64 + 1;
        let by_time = FEWEST_TABLE_ENTRIES.max(milliseconds * TABLE_ENTRIES_A_MILLISECOND);
        let entries =
            if self.budget.nodes.is_some() { self.nodes } else { self.nodes.min(by_time) };
        let bytes = entries.saturating_mul(u64::from(self.budget.threads) * Table::ENTRY_BYTES);
        bytes.min(self.most_table_bytes())
    }

    /// Whether the search is meant to be as strong as it can.
    fn is_in_earnest(self) -> bool {
        self.blur == 0
    }
}

/// What the threads of a search share.
struct Tables {
    positions: Table,
    shortlists: Shortlists,
    dead_ends: DeadEnds,
}

/// All that a search finds out, and that a later one can build on.
struct Knowledge {
    tables: Tables,
    threats: Threats,
}

impl Knowledge {
    fn new(limits: Limits) -> Knowledge {
        let bytes = limits.table_bytes();
        let tables = Tables {
            positions: Table::new(bytes),
            shortlists: Shortlists::new(bytes),
            dead_ends: DeadEnds::new((bytes / 16).min(CACHED_BYTES / 8)),
        };
        Knowledge { tables, threats: Threats::default() }
    }
}

/// A move, the play expected after it, and its [score](crate::score).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: i32,
    /// The move and what follows it. It is never empty.
    pub moves: Vec<Cell>,
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The deepest finished iteration.
    pub depth: u32,
    /// The nodes of all threads in the final report, and of the calling thread in earlier ones.
    pub nodes: u64,
    /// The best lines, the best first. There are none only on a full board.
    pub lines: Vec<Line>,
    /// Whether the clock, the host or the limit on nodes ended it.
    pub was_stopped: bool,
}

impl Report {
    /// Takes a helper's findings if they are better founded: a proof, or else a deeper search.
    fn merge(self, helper: Report) -> Report {
        let merit = |report: &Report| {
            let proven = report.lines.first().and_then(|line| score::plies_to_end(line.score));
            (proven.is_some(), if proven.is_some() { 0 } else { report.depth })
        };
        let nodes = self.nodes + helper.nodes;
        let was_stopped = self.was_stopped;
        let better = if merit(&helper) > merit(&self) { helper } else { self };
        Report { nodes, was_stopped, ..better }
    }
}

/// Searches a game that is not over, and tells `progress` of each finished depth.
///
/// It starts with an empty table, so its result never depends on earlier searches.
pub fn search(
    position: &Position,
    network: &Network,
    limits: Limits,
    host: &dyn Host,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let start = Instant::now();
    search_with(&mut Knowledge::new(limits), start, position, network, limits, host, progress)
}

/// [`search`] with the bundled network, for tools and tests that have no host.
pub fn alone(position: &Position, limits: Limits) -> Report {
    search(position, Network::of(position.rules()), limits, &LocalHost::default(), &mut |_| {})
}

/// Searches with this knowledge. Further threads share its tables, and half of them search a ply deeper.
fn search_with(
    knowledge: &mut Knowledge,
    start: Instant,
    position: &Position,
    network: &Network,
    limits: Limits,
    host: &dyn Host,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let Budget { time, threads, .. } = limits.budget;
    let deadline = helpers::deadline(start, time);
    let finished = AtomicBool::new(false);
    let should_stop = || {
        finished.load(Relaxed)
            || host.should_stop()
            || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    };
    let Knowledge { tables, threats } = knowledge;
    tables.positions.grow_older();
    let tables = &*tables;
    let seeks_proofs = limits.is_in_earnest() && position.verdict(0).is_none();
    let (proof, nodes) = if seeks_proofs {
        proofs::by_fours(position, limits, start, &should_stop)
    } else {
        (None, 0)
    };
    let searcher = || Searcher {
        proof: proof.clone(),
        ..Searcher::new(position, network, tables, limits, &should_stop)
    };
    let depth_reached = AtomicU32::new(0);
    thread::scope(|scope| {
        let helper = |number: u32| {
            // Threads at one depth would mostly repeat each other's work.
            let least_depth = || depth_reached.load(Relaxed) + 1 + number % 2;
            searcher().deepen(&least_depth, &mut |_| {})
        };
        let reports = helpers::spawn(scope, threads, helper);
        let hunt = if seeks_proofs { Some(Hunt::new(threats, network)) } else { None };
        let mut best = Searcher { hunt, nodes, ..searcher() }.deepen(&|| 1, &mut |report| {
            depth_reached.store(report.depth, Relaxed);
            progress(&report.clone().or_pass(position));
        });
        finished.store(true, Relaxed);
        for report in reports {
            best = best.merge(report);
        }
        best.or_pass(position)
    })
}

/// The state of one thread.
struct Searcher<'a> {
    position: Position,
    evaluator: Evaluator<'a>,
    tables: &'a Tables,
    limits: Limits,
    should_stop: ShouldStop<'a>,
    stopped: bool,
    nodes: u64,
    next_poll: u64,
    /// A move list for each ply, kept for its allocation.
    buffers: Vec<Vec<Rated>>,
    history: History,
    chains: Chains<'a>,
    /// The prover's search for threats, which one thread makes.
    hunt: Option<Hunt<'a>>,
    /// The win that the prover has found at the root.
    proof: Option<Line>,
}

impl<'a> Searcher<'a> {
    fn new(
        position: &Position,
        network: &'a Network,
        tables: &'a Tables,
        limits: Limits,
        should_stop: ShouldStop<'a>,
    ) -> Searcher<'a> {
        Searcher {
            position: position.clone(),
            evaluator: Evaluator::new(network),
            tables,
            chains: Chains::new(&tables.dead_ends, should_stop),
            proof: None,
            next_poll: NODES_BETWEEN_POLLS,
            limits,
            should_stop,
            stopped: false,
            nodes: 0,
            history: History::new(),
            hunt: None,
            buffers: vec![Vec::new(); MOST_PLIES],
        }
    }

    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += 1;
        self.stopped |= self.nodes >= self.limits.nodes;
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + NODES_BETWEEN_POLLS;
            self.stopped |= (self.should_stop)();
        }
    }

    fn estimate(&mut self) -> i32 {
        let estimate = self.evaluator.evaluate(&self.position);
        let blur = self.limits.blur;
        if blur == 0 {
            return estimate;
        }
        let lot = scramble(self.position.key() ^ self.limits.seed) as u32;
        (estimate + (lot % (2 * blur + 1)) as i32 - blur as i32)
            .clamp(-score::MOST_ESTIMATE, score::MOST_ESTIMATE)
    }
}
