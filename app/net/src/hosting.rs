//! Serving for a window, on a thread of its own. Dropping a [`Visit`] or an [`OpenRoom`] closes its port.

use std::cell::RefCell;
use std::io;
use std::net::IpAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::thread::{self, JoinHandle};

use inarow_coach::landmarks::Moment;
use inarow_host::Launcher;
use inarow_model::library::{Library, OpenGame, Progress};
use inarow_store::{Filing, GameId, Look, SavedGame};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task;
use tokio::time::sleep;

use crate::gate::Role;
use crate::keeper::Sitting;
use crate::room::{self, Journal};
use crate::server::{Links, Place, RoomHost, RoomLinks, Server, TICK, TableHost, Venue};
use crate::table::{Guest, Request, Table};
use crate::view::Onlooker;

/// The person at the window.
const HOST: Guest = Guest::One;

/// A thread that ends when its messages do.
struct Serving<M>(Option<(UnboundedSender<M>, JoinHandle<()>)>);

impl<M: Send + 'static> Serving<M> {
    fn spawn(serve: impl FnOnce(UnboundedReceiver<M>) + Send + 'static) -> Serving<M> {
        let (sender, messages) = mpsc::unbounded_channel();
        Serving(Some((sender, thread::spawn(move || serve(messages)))))
    }
}

impl<M> Drop for Serving<M> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// A game between the person at the window and a guest.
pub struct Visit {
    pub invitation: String,
    pub watch: String,
    serving: Serving<Request>,
}

/// The table at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub table: Table,
    pub moments: Vec<Moment>,
    pub is_guest_away: bool,
    /// The game in the library, once it has begun.
    pub stored: Option<OpenGame>,
}

impl Snapshot {
    pub fn onlooker(&self, look: Look) -> Onlooker<'_> {
        let Snapshot { table, moments, is_guest_away, .. } = self;
        Onlooker { table, you: Some(HOST), is_away: [false, *is_guest_away], moments, look }
    }
}

impl Visit {
    /// Begins to listen at `ip`, and goes on from a snapshot. `show` is given each later one.
    pub fn begin(
        Snapshot { table, stored, .. }: Snapshot,
        ip: IpAddr,
        library: Library,
        show: impl Fn(Snapshot) + Send + 'static,
    ) -> io::Result<Visit> {
        let server = Server::listen(Place::at(ip))?;
        let latest = stored.map(|game| (table.standing().round, game));
        let sitting = Sitting::new(table, server.place());
        let Links { seats: [_, invitation], watch, .. } = Links::of(&sitting);
        let serving = Serving::spawn(move |mut requests| {
            let recorder = Rc::new(Recorder { library, latest: latest.into() });
            let keeping = recorder.clone();
            let keep = Box::new(move |sitting: &Sitting| keeping.record(&sitting.table));
            let host = TableHost::new(sitting, keep);
            server.serve(host, async |host| {
                let following = task::spawn_local(follow(host.clone(), recorder, show));
                while let Some(request) = requests.recv().await {
                    // The window has seen that it is allowed, so it can only have crossed the guest's.
                    let _ = host.perform(HOST, request);
                }
                following.abort();
                host.close();
                // The pages that wait are told.
                sleep(TICK).await;
            });
        });
        Ok(Visit { invitation, watch, serving })
    }

    pub fn send(&self, request: Request) {
        if let Some((requests, _)) = &self.serving.0 {
            let _ = requests.send(request);
        }
    }
}

/// Waits for each change as the host's page would.
async fn follow(host: Rc<TableHost>, recorder: Rc<Recorder>, show: impl Fn(Snapshot)) {
    let role = Role::Player(HOST);
    let line = host.line(role);
    let _waiting = line.begin_waiting();
    host.notice(role, false);
    loop {
        show(host.look(role, |Onlooker { table, is_away, moments, .. }| Snapshot {
            table: table.clone(),
            moments: moments.to_vec(),
            is_guest_away: is_away[!HOST as usize],
            stored: recorder.game_of(table),
        }));
        line.changed_since(line.version()).await;
    }
}

/// Puts a table's games in the window's library.
struct Recorder {
    library: Library,
    /// The game that was stored last, with its round.
    latest: RefCell<Option<(u32, OpenGame)>>,
}

impl Recorder {
    fn game_of(&self, table: &Table) -> Option<OpenGame> {
        let latest = self.latest.borrow().clone();
        latest.filter(|(round, _)| *round == table.standing().round).map(|(_, game)| game)
    }

    fn record(&self, table: &Table) {
        let game = table.game().clone();
        if let Some(stored) = self.game_of(table) {
            let (SavedGame { game: before, filing }, revision) = stored.played();
            if before != game {
                stored.record(SavedGame { game, filing }, Progress::NewStep, revision);
            }
        } else if !game.is_blank() {
            let filing =
                Filing { id: GameId::fresh(), red_began: table.red_began(), ..Filing::default() };
            let stored = self.library.add(SavedGame { game, filing });
            self.latest.replace(Some((table.standing().round, stored)));
        }
    }
}

/// A room that is served for the Lab.
pub struct OpenRoom {
    pub links: RoomLinks,
    pub report: PathBuf,
    _serving: Serving<()>,
}

#[derive(Debug)]
pub enum RoomNews {
    /// Which round it is, and whether the report has been written.
    Progress(String, bool),
    Trouble(String),
}

impl OpenRoom {
    pub fn serve(
        server: Server,
        journal: Journal,
        launcher: Launcher,
        tell: impl Fn(RoomNews) + Clone + Send + 'static,
    ) -> OpenRoom {
        let links = RoomLinks::of(&journal);
        let report = journal.report();
        let serving = Serving::spawn(move |mut messages| {
            let complain = tell.clone();
            let complain = Box::new(move |trouble| complain(RoomNews::Trouble(trouble)));
            let host = RoomHost::new(journal, launcher, complain);
            server.serve(host, async |host| {
                task::spawn_local(follow_room(host.clone(), tell));
                messages.recv().await;
            });
        });
        OpenRoom { links, report, _serving: serving }
    }
}

async fn follow_room(host: Rc<RoomHost>, tell: impl Fn(RoomNews)) {
    let line = host.line(room::Role::Teacher);
    loop {
        {
            let journal = host.journal.borrow();
            tell(RoomNews::Progress(
                room::view::progress(&journal.room),
                journal.report().exists(),
            ));
        }
        line.changed_since(line.version()).await;
    }
}
