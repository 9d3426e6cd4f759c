//! The sitting while it is served: who is looking, and telling them of each change.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use inarow_coach::landmarks::{self, Moment};
use inarow_store::micros_since_1970;
use serde::Serialize;
use tokio::sync::watch;
use tokio::task;

use crate::gate::{Role, Secret};
use crate::keeper::{Keeper, KeeperError, Sitting};
use crate::table::{Guest, Refused, Request};
use crate::view::{Onlooker, View};

/// A guest whose page has not asked for this long is away.
const SILENCE: Duration = Duration::from_secs(4);
/// How many of one player's pages may wait for a view at once.
const MOST_PAGES: usize = 8;
const MOST_ACTIONS_A_SECOND: u32 = 100;

pub struct Host {
    pub sitting: RefCell<Sitting>,
    keeper: Keeper,
    report: Box<dyn Fn(KeeperError)>,
    /// It rises with anything that changes a view, and is higher after a restart.
    version: watch::Sender<u64>,
    players: [Presence; 2],
    watchers: Cell<usize>,
    most_watchers: usize,
    /// The moments of a finished game, with the game's round. They are empty while they are sought.
    moments: RefCell<Option<(u32, Vec<Moment>)>>,
}

#[derive(Default)]
struct Presence {
    pages: Cell<usize>,
    last_seen: Cell<Option<Instant>>,
    is_away: Cell<bool>,
    /// When the present second of actions began, and how many it has had.
    actions: Cell<Option<(Instant, u32)>>,
}

#[derive(Serialize)]
pub struct Versioned {
    version: u64,
    #[serde(flatten)]
    view: View,
}

/// A page that waits for a view. It is counted until this is dropped.
pub struct Waiting<'a>(&'a Host, Role);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        let Waiting(host, role) = *self;
        host.pages_of(role).update(|count| count - 1);
        if let Role::Player(guest) = role {
            host.players[guest as usize].last_seen.set(Some(Instant::now()));
        }
    }
}

impl Host {
    pub fn new(
        sitting: Sitting,
        keeper: Keeper,
        most_watchers: usize,
        report: Box<dyn Fn(KeeperError)>,
    ) -> Host {
        Host {
            sitting: sitting.into(),
            keeper,
            report,
            version: watch::Sender::new(micros_since_1970()),
            players: Default::default(),
            watchers: Cell::new(0),
            most_watchers,
            moments: RefCell::default(),
        }
    }

    pub fn admit(&self, invitation: &Secret, token: Secret) -> Option<Role> {
        let is_known = self.sitting.borrow().gate.role_of(&token).is_some();
        let role = self.sitting.borrow_mut().gate.admit(invitation, token)?;
        if role != Role::Watcher && !is_known {
            self.keep();
        }
        Some(role)
    }

    /// Counts a page as waiting, unless too many of its kind are.
    pub fn begin_waiting(&self, role: Role) -> Option<Waiting<'_>> {
        let most = if role == Role::Watcher { self.most_watchers } else { MOST_PAGES };
        if self.pages_of(role).get() >= most {
            return None;
        }
        self.pages_of(role).update(|count| count + 1);
        if let Role::Player(guest) = role {
            let was_away = self.players[guest as usize].is_away.replace(false);
            let table = &mut self.sitting.borrow_mut().table;
            if was_away || !table.has_arrived(guest) {
                table.arrive(guest, Instant::now());
                self.announce();
            }
        }
        Some(Waiting(self, role))
    }

    /// Returns once there is a view that is not the `seen` one.
    pub async fn changed_since(&self, seen: u64) {
        let _ = self.version.subscribe().wait_for(|&version| version != seen).await;
    }

    pub fn view(&self, role: Role) -> Versioned {
        let table = &self.sitting.borrow().table;
        let moments = self.moments.borrow();
        let moments = moments.as_ref().filter(|(round, _)| *round == table.standing().round);
        let onlooker = Onlooker {
            table,
            you: if let Role::Player(guest) = role { Some(guest) } else { None },
            is_away: self.players.each_ref().map(|player| player.is_away.get()),
            moments: moments.map_or(&[], |(_, moments)| moments),
        };
        Versioned { version: *self.version.borrow(), view: onlooker.view(Instant::now()) }
    }

    /// Counts an action, and returns whether the guest has sent too many.
    pub fn is_flooding(&self, guest: Guest) -> bool {
        let actions = &self.players[guest as usize].actions;
        let this_second =
            actions.get().filter(|(began, _)| began.elapsed() < Duration::from_secs(1));
        let (began, count) = this_second.unwrap_or((Instant::now(), 0));
        actions.set(Some((began, count + 1)));
        count >= MOST_ACTIONS_A_SECOND
    }

    pub fn act(self: &Rc<Self>, guest: Guest, request: Request) -> Result<(), Refused> {
        self.sitting.borrow_mut().table.act(guest, request, Instant::now())?;
        self.keep();
        self.announce();
        self.seek_moments();
        Ok(())
    }

    /// Does what the passing of time calls for.
    pub fn tick(self: &Rc<Self>) {
        if self.sitting.borrow_mut().table.wake(Instant::now()) {
            self.keep();
            self.announce();
        }
        for player in &self.players {
            let is_silent = player.last_seen.get().is_some_and(|seen| seen.elapsed() > SILENCE);
            if is_silent && player.pages.get() == 0 && !player.is_away.replace(true) {
                self.announce();
            }
        }
        self.seek_moments();
    }

    pub fn adjourn(&self) {
        self.sitting.borrow_mut().table.adjourn(Instant::now());
        self.keep();
    }

    /// Play goes on if the disk is full, and the next change tries again.
    fn keep(&self) {
        if let Err(error) = self.keeper.keep(&self.sitting.borrow()) {
            (self.report)(error);
        }
    }

    fn announce(&self) {
        self.version.send_modify(|version| *version += 1);
    }

    fn pages_of(&self, role: Role) -> &Cell<usize> {
        match role {
            Role::Player(guest) => &self.players[guest as usize].pages,
            Role::Watcher => &self.watchers,
        }
    }

    /// Has the coach look at a game that has just ended, on another thread.
    fn seek_moments(self: &Rc<Self>) {
        let table = &self.sitting.borrow().table;
        let round = table.standing().round;
        if !table.game().is_over()
            || self.moments.borrow().as_ref().is_some_and(|(of, _)| *of == round)
        {
            return;
        }
        self.moments.replace(Some((round, Vec::new())));
        let game = table.game().clone();
        let host = self.clone();
        task::spawn_local(async move {
            let found = task::spawn_blocking(move || landmarks::moments(&game, &|| false)).await;
            if let (Ok(found), Some((of, moments))) = (found, &mut *host.moments.borrow_mut())
                && *of == round
            {
                *moments = found;
                host.announce();
            }
        });
    }
}
