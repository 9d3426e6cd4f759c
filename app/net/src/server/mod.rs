//! The web server. It runs on one thread, so the table needs no lock.

mod address;
mod connections;
mod host;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

pub use address::PublicUrl;
use connections::{Connections, InUse};
use host::Host;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use serde::Serialize;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::task::{self, LocalSet};
use tokio::time::sleep;

use crate::gate::Secret;
use crate::keeper::{Keeper, KeeperError, Sitting};

const LONGEST_HEADER: Duration = Duration::from_secs(10);
const MOST_HEADER_BYTES: usize = 16 << 10;
/// How many connections may wait to be accepted. A whole class reloads at once.
const BACKLOG: u32 = 2048;
/// How often the clocks are looked at, and whether the server is still wanted.
const TICK: Duration = Duration::from_millis(100);

/// What is given to the guests. Each secret is a fragment, which no browser sends or logs.
#[derive(Debug, Serialize)]
pub struct Links {
    pub url: String,
    /// The first seat moves first.
    pub seats: [String; 2],
    pub watch: String,
}

/// A server that listens, and answers once it is run.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    sitting: Sitting,
}

impl Server {
    pub fn listen(mut sitting: Sitting) -> io::Result<Server> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async {
            let socket =
                if sitting.address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            // A server that was killed can come back at once.
            socket.set_reuseaddr(true)?;
            socket.bind(sitting.address)?;
            socket.listen(BACKLOG)
        })?;
        sitting.address = listener.local_addr()?;
        Ok(Server { runtime, listener, sitting })
    }

    pub fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    pub fn links(&self) -> Links {
        let url = address::page_url(self.sitting.address, self.sitting.public_url.as_ref());
        let link = |secret: &Secret| format!("{url}#{}", secret.as_str());
        let gate = &self.sitting.gate;
        Links { seats: gate.invitations.each_ref().map(link), watch: link(&gate.watch), url }
    }

    /// Serves until `is_ended` says so, and then stops the clocks. `report` hears of what cannot be written.
    pub fn run(
        self,
        keeper: Keeper,
        is_ended: &dyn Fn() -> bool,
        report: Box<dyn Fn(KeeperError)>,
    ) {
        let Server { runtime, listener, sitting } = self;
        let connections = Connections::new();
        let host = Rc::new(Host::new(sitting, keeper, connections.most_watchers(), report));
        LocalSet::new().block_on(&runtime, async {
            task::spawn_local(accept(listener, connections, host.clone()));
            while !is_ended() {
                host.tick();
                sleep(TICK).await;
            }
        });
        host.adjourn();
    }
}

async fn accept(listener: TcpListener, mut connections: Connections, host: Rc<Host>) {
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

async fn converse(stream: TcpStream, local: SocketAddr, host: Rc<Host>, in_use: InUse) {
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
