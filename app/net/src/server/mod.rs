//! The web server. It runs on one thread, so a table or a room needs no lock.

mod address;
mod connections;
mod line;
mod room_engines;
mod room_host;
mod routes;
mod table_host;
mod venue;

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

pub use address::{Place, PublicUrl, addresses};
use connections::{Connections, InUse};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use inarow_host::Launcher;
pub use room_host::{RoomHost, RoomLinks};
pub use table_host::{Links, TableHost};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::task::{self, LocalSet};
use tokio::time::sleep;
pub use venue::Venue;

use crate::keeper::{Keeper, KeeperError, Sitting};
use crate::room::Journal;

const LONGEST_HEADER: Duration = Duration::from_secs(10);
const MOST_HEADER_BYTES: usize = 16 << 10;
/// How many connections may wait to be accepted. A whole class reloads at once.
const BACKLOG: u32 = 2048;
/// How often the clocks are looked at, and whether the server is still wanted.
pub(crate) const TICK: Duration = Duration::from_millis(100);

/// A server that listens, and answers once it is run.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    place: Place,
}

impl Server {
    pub fn listen(place: Place) -> io::Result<Server> {
        // The coach gets one thread, which leaves a core to the players.
        let runtime = Builder::new_current_thread().enable_all().max_blocking_threads(1).build()?;
        let listener = runtime.block_on(async {
            let socket =
                if place.address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            // A server that was killed can come back at once.
            socket.set_reuseaddr(true)?;
            socket.bind(place.address)?;
            socket.listen(BACKLOG)
        })?;
        let place = Place::new(listener.local_addr()?, place.public_url);
        Ok(Server { runtime, listener, place })
    }

    /// Where it listens, with the port that it was given.
    pub fn place(&self) -> Place {
        self.place.clone()
    }

    /// Serves a table until `is_ended` says so. `report` hears of what cannot be written.
    pub fn serve_table(
        self,
        (keeper, sitting): (Keeper, Sitting),
        is_ended: &dyn Fn() -> bool,
        report: fn(KeeperError),
    ) {
        // Play goes on if the disk is full, and the next change tries again.
        let keep = move |sitting: &Sitting| keeper.keep(sitting).unwrap_or_else(report);
        let host = TableHost::new(sitting, Box::new(keep));
        self.serve(host, async |_| wait_until(is_ended).await);
    }

    /// Serves a room until `is_ended` says so. `report` hears of what cannot be written, and of engines that fail.
    pub fn serve_room(
        self,
        journal: Journal,
        launcher: Launcher,
        is_ended: &dyn Fn() -> bool,
        report: fn(String),
    ) {
        let host = RoomHost::new(journal, launcher, Box::new(report));
        self.serve(host, async |_| wait_until(is_ended).await);
    }

    /// Serves for as long as `meanwhile` takes, and then stops the clocks.
    pub(crate) fn serve<V: Venue>(self, venue: V, meanwhile: impl AsyncFnOnce(&Rc<V>)) {
        let Server { runtime, listener, .. } = self;
        let venue = Rc::new(venue);
        LocalSet::new().block_on(&runtime, async {
            task::spawn_local(accept(listener, Connections::new(), venue.clone()));
            task::spawn_local(keep_time(venue.clone()));
            meanwhile(&venue).await;
        });
        venue.adjourn();
        // Nobody is left to read what the coach may still be looking for.
        runtime.shutdown_background();
    }
}

async fn wait_until(is_ended: &dyn Fn() -> bool) {
    while !is_ended() {
        sleep(TICK).await;
    }
}

async fn keep_time(venue: Rc<impl Venue>) {
    loop {
        venue.tick();
        sleep(TICK).await;
    }
}

async fn accept(listener: TcpListener, mut connections: Connections, host: Rc<impl Venue>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The process is out of descriptors, until some connection ends.
            sleep(TICK).await;
            continue;
        };
        let Ok(local) = stream.local_addr() else { continue };
        let in_use = InUse::default();
        connections
            .add(in_use.clone(), task::spawn_local(converse(stream, local, host.clone(), in_use)));
        // A flood of connections must leave the others their turn.
        task::yield_now().await;
    }
}

async fn converse(stream: TcpStream, local: SocketAddr, host: Rc<impl Venue>, in_use: InUse) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async {
        Ok::<_, Infallible>(routes::answer(&host, request, local, &in_use).await)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(LONGEST_HEADER)
        .max_buf_size(MOST_HEADER_BYTES);
    // A guest who loses the connection asks again.
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}
