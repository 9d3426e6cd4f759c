//! The pages of one person, or of all watchers: how many wait for a view, and when it changes.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use inarow_store::micros_since_1970;
use serde::Serialize;
use tokio::sync::watch;

/// A person whose page has not asked for this long is away.
const SILENCE: Duration = Duration::from_secs(4);
/// How many of one person's pages may wait for a view at once.
const MOST_PAGES: usize = 8;
const MOST_ACTIONS_A_SECOND: u32 = 100;

pub struct Line {
    /// It rises with anything that changes the view, and is higher after a restart.
    version: watch::Sender<u64>,
    most_pages: usize,
    pages: Cell<usize>,
    last_seen: Cell<Instant>,
    is_away: Cell<bool>,
    /// When the present second of actions began, and how many it has had.
    actions: Cell<(Instant, u32)>,
}

/// A page that waits for a view. It is counted until this is dropped.
pub struct Waiting<'a> {
    line: &'a Line,
    pub was_away: bool,
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.line.pages.update(|count| count - 1);
        self.line.last_seen.set(Instant::now());
    }
}

#[derive(Serialize)]
struct Versioned<V> {
    version: u64,
    #[serde(flatten)]
    view: V,
}

impl Line {
    pub fn of_person() -> Rc<Line> {
        Line::of_many(MOST_PAGES)
    }

    pub fn of_many(most_pages: usize) -> Rc<Line> {
        Rc::new(Line {
            version: watch::Sender::new(micros_since_1970()),
            most_pages,
            pages: Cell::new(0),
            last_seen: Cell::new(Instant::now()),
            is_away: Cell::new(false),
            actions: Cell::new((Instant::now(), 0)),
        })
    }

    /// Counts a page as waiting, unless too many are.
    pub fn begin_waiting(&self) -> Option<Waiting<'_>> {
        if self.pages.get() >= self.most_pages {
            return None;
        }
        self.pages.update(|count| count + 1);
        Some(Waiting { line: self, was_away: self.is_away.replace(false) })
    }

    pub fn version(&self) -> u64 {
        *self.version.borrow()
    }

    /// Returns once there is a view that is not the `seen` one.
    pub async fn changed_since(&self, seen: u64) {
        let _ = self.version.subscribe().wait_for(|&version| version != seen).await;
    }

    pub fn announce(&self) {
        self.version.send_modify(|version| *version += 1);
    }

    /// A view as JSON, with the present version.
    pub fn stamp(&self, view: impl Serialize) -> Rc<str> {
        serde_json::to_string(&Versioned { version: self.version(), view })
            .unwrap_or_default()
            .into()
    }

    pub fn is_away(&self) -> bool {
        self.is_away.get()
    }

    /// Returns whether the person has just been found to be away.
    pub fn check_silence(&self) -> bool {
        let is_silent = self.pages.get() == 0 && self.last_seen.get().elapsed() > SILENCE;
        is_silent && !self.is_away.replace(true)
    }

    /// Counts an action, and returns whether the person has sent too many.
    pub fn is_flooding(&self) -> bool {
        let (mut began, mut count) = self.actions.get();
        if began.elapsed() >= Duration::from_secs(1) {
            (began, count) = (Instant::now(), 0);
        }
        self.actions.set((began, count + 1));
        count >= MOST_ACTIONS_A_SECOND
    }
}
