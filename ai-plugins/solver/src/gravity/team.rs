//! Search on several threads.
//!
//! All threads walk the same tree and share the table. Near the root each marks the moves it is in,
//! so that the others take different ones first (the idea of ABDADA), and each leaves a node as
//! soon as the table shows that another has settled it.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use inarow_vectors::{Vectors, Word};

use super::geometry::Geometry;
use super::node::Node;
use super::search::{Search, Setting};
use crate::Score;
use crate::table::Bucket;

/// A search that ends within this many nodes is not worth starting threads for.
const NODES_ALONE: u64 = 512;
/// How far below the root threads divide the moves between them. Further down, passing the claims
/// between the cores' caches costs more than the repeated work that they save.
const SHARED_PLIES: u32 = 9;
/// The size of the table of claims: a prime, so that a slot depends on the whole key.
const CLAIM_SLOTS: usize = 1021;

/// Searches on up to `threads`. Returns the result, unless it was stopped, and the number of nodes.
pub fn search<G: Geometry, V: Vectors>(
    setting: Setting<G, V>,
    root: &Node<G::Word>,
    target: Score,
    threads: u32,
    should_stop: &(dyn Fn(u64) -> bool + Sync),
) -> (Option<Score>, u64) {
    let wants_help = |nodes| threads > 1 && nodes >= NODES_ALONE;
    let (result, nodes) =
        Search::run(setting, root, target, None, &|nodes| wants_help(nodes) || should_stop(nodes));
    if result.is_some() || !wants_help(nodes) {
        return (result, nodes);
    }
    let team = Team::new(root.ply);
    let finished = AtomicBool::new(false);
    let work = || {
        let teammate = Teammate { team: &team, path: Vec::new(), overtaken: None };
        let is_over = |nodes| finished.load(Relaxed) || should_stop(nodes);
        let outcome = Search::run(setting, root, target, Some(teammate), &is_over);
        finished.store(true, Relaxed);
        outcome
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let (mut result, own_nodes) = work();
        let mut nodes = nodes + own_nodes;
        for helper in helpers {
            let (found, more) = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            result = result.or(found);
            nodes += more;
        }
        (result, nodes)
    })
}

/// The positions that some thread is searching. It is only a hint, so races do no harm.
/// The alignment keeps it off the cache lines of the stack that the first thread writes to.
#[repr(align(128))]
pub struct Team {
    claims: Vec<AtomicU64>,
    last_shared_ply: u32,
}

impl Team {
    fn new(root_ply: u32) -> Team {
        let claims = (0..CLAIM_SLOTS).map(|_| AtomicU64::new(0)).collect();
        Team { claims, last_shared_ply: root_ply + SHARED_PLIES }
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.claims[(key % CLAIM_SLOTS as u64) as usize]
    }

    pub fn is_searching<W: Word>(&self, node: &Node<W>) -> bool {
        let key = folded_key(node);
        self.slot(key).load(Relaxed) == key
    }

    /// Marks `node` until the claim is dropped.
    pub fn claim<W: Word>(&self, node: &Node<W>) -> Claim<'_> {
        let key = folded_key(node);
        let slot = self.slot(key);
        slot.store(key, Relaxed);
        Claim(slot)
    }
}

fn folded_key<W: Word>(node: &Node<W>) -> u64 {
    let key: u128 = node.key().into();
    (key ^ key >> u64::BITS) as u64
}

pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// One thread's place in the team.
pub struct Teammate<'a, W> {
    team: &'a Team,
    /// The shared nodes that this thread is in, from the root, with their targets.
    path: Vec<(Bucket<'a, W>, Score)>,
    /// An index into the path that another thread has settled, with its result.
    overtaken: Option<(usize, Score)>,
}

impl<'a, W: Word> Teammate<'a, W> {
    pub fn team(&self) -> &'a Team {
        self.team
    }

    #[inline(always)]
    pub fn shares(&self, node: &Node<W>) -> bool {
        node.ply <= self.team.last_shared_ply
    }

    pub fn enter(&mut self, bucket: Bucket<'a, W>, target: Score) {
        self.path.push((bucket, target));
    }

    /// Leaves the latest node. Returns its result if it is the one that was overtaken.
    pub fn leave(&mut self) -> Option<Score> {
        self.path.pop();
        let (index, found) = self.overtaken?;
        if index != self.path.len() {
            return None;
        }
        self.overtaken = None;
        Some(found)
    }

    /// Whether another thread has settled a node that this one is still in.
    pub fn is_overtaken(&mut self) -> bool {
        self.overtaken =
            self.path.iter().enumerate().find_map(|(index, &(bucket, target))| {
                Some((index, bucket.get()?.answer(target)?))
            });
        self.overtaken.is_some()
    }
}
