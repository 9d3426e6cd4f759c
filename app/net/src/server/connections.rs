//! The open connections. When there are too many, one that nobody has a token for makes room, so
//! clients that send slowly or nothing keep no guest out.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::task::JoinHandle;

const MOST_CONNECTIONS: u64 = 2000;
/// The descriptors that are left for files.
const RESERVED_DESCRIPTORS: u64 = 64;

/// Whether a connection is being answered for someone who has a token.
pub type InUse = Rc<Cell<bool>>;

pub struct Connections {
    most: usize,
    /// The oldest comes first.
    open: VecDeque<(InUse, JoinHandle<()>)>,
}

/// How many watchers may wait for a view at once. The rest of the connections stay free for the players.
pub fn most_watchers() -> usize {
    most_connections() / 2
}

/// Raises the process's limit on descriptors, as far as that is needed and allowed.
fn most_connections() -> usize {
    let limit = getrlimit(Resource::Nofile);
    let wanted = (MOST_CONNECTIONS + RESERVED_DESCRIPTORS).min(limit.maximum.unwrap_or(u64::MAX));
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
    let descriptors = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    descriptors.saturating_sub(RESERVED_DESCRIPTORS).clamp(16, MOST_CONNECTIONS) as usize
}

impl Connections {
    pub fn new() -> Connections {
        Connections { most: most_connections(), open: VecDeque::new() }
    }

    pub fn add(&mut self, in_use: InUse, task: JoinHandle<()>) {
        let open = &mut self.open;
        open.retain(|(_, task)| !task.is_finished());
        open.push_back((in_use, task));
        if open.len() > self.most
            && let Some(idle) = open.iter().position(|(in_use, _)| !in_use.get())
            && let Some((_, task)) = open.remove(idle)
        {
            task.abort();
        }
    }
}
