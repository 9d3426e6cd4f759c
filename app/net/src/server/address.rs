//! Where guests find the server, and which requests are meant for it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use hyper::Uri;
use hyper::header::{HOST, HeaderMap, ORIGIN};
use serde::{Deserialize, Serialize};

use crate::gate::Secret;

/// The address of a proxy or a tunnel in front of the server. It ends in a slash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PublicUrl {
    scheme: String,
    host: String,
    path: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, Self::Err> {
        const ADVICE: &str =
            "write an address that begins with https:// or http://, and has no ? or #";
        let uri: Uri = text.parse().map_err(|_| ADVICE)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("https") => ("https", ":443"),
            Some("http") => ("http", ":80"),
            _ => return Err(ADVICE),
        };
        if text.contains(['?', '#', '@']) {
            return Err(ADVICE);
        }
        let authority = uri.authority().ok_or(ADVICE)?.as_str();
        // Browsers leave the usual port out, and write the name in lower case.
        let host = authority.strip_suffix(usual_port).unwrap_or(authority).to_ascii_lowercase();
        Ok(PublicUrl {
            scheme: scheme.to_owned(),
            host,
            path: format!("{}/", uri.path().trim_end_matches('/')),
        })
    }
}

impl PublicUrl {
    fn origin(&self) -> String {
        format!("{}://{}", self.scheme, self.host)
    }
}

/// Where a server listens, and what its links begin with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub address: SocketAddr,
    pub public_url: Option<PublicUrl>,
    /// The page's address. A browser keeps its token under it.
    url: String,
}

impl Place {
    /// A server on every interface is named by the likeliest.
    pub fn new(address: SocketAddr, public_url: Option<PublicUrl>) -> Place {
        let url = match &public_url {
            Some(public) => public.origin() + &public.path,
            None if address.ip().is_unspecified() => {
                format!("http://{}/", SocketAddr::new(addresses()[0].0, address.port()))
            }
            None => format!("http://{address}/"),
        };
        Place { address, public_url, url }
    }

    /// Any free port at an address of this computer.
    pub fn at(ip: IpAddr) -> Place {
        Place::new(SocketAddr::new(ip, 0), None)
    }

    pub fn url(&self) -> String {
        self.url.clone()
    }

    /// A link to the page at `path`. The secret is a fragment, which no browser sends or logs.
    pub(crate) fn link(&self, path: &str, secret: &Secret) -> String {
        format!("{}{path}#{}", self.url(), secret.as_str())
    }
}

/// This computer's IPv4 addresses, each with its interface's name. The one that a phone in the same
/// room is likeliest to reach comes first, and the loopback is always there, last.
pub fn addresses() -> Vec<(IpAddr, String)> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| it.ip().is_ipv4() && !it.is_loopback());
    // Wireless and wired interfaces have such names, and bridges and tunnels have others.
    let is_physical = |name: &str| ["wl", "en", "eth"].iter().any(|it| name.starts_with(it));
    interfaces.sort_by_key(|it| (!it.is_oper_up(), it.is_link_local(), !is_physical(&it.name)));
    let named = interfaces.into_iter().map(|it| (it.ip(), it.name));
    named.chain([(Ipv4Addr::LOCALHOST.into(), "lo".to_owned())]).collect()
}

/// Whether a request that came in at `local` names this server, and comes from no other site's page.
/// A foreign name in `Host` is how a page that has rebound its DNS would ask.
pub fn is_for_us(headers: &HeaderMap, local: SocketAddr, public: Option<&PublicUrl>) -> bool {
    let Some(host) = headers.get(HOST).and_then(|it| it.to_str().ok()) else { return false };
    let local = SocketAddr::new(local.ip().to_canonical(), local.port());
    let mut names = vec![local.to_string()];
    if local.ip().is_loopback() {
        names.push(format!("localhost:{}", local.port()));
    }
    let is_direct = names.iter().any(|name| name == host || name.strip_suffix(":80") == Some(host));
    // A proxy may pass its name on without the port.
    let is_proxied = public.is_some_and(|it| {
        it.host == host || it.host.rsplit_once(':').is_some_and(|(name, _)| name == host)
    });
    let is_own_page = headers.get(ORIGIN).is_none_or(|origin| {
        (is_direct && *origin == format!("http://{host}"))
            || public.is_some_and(|it| *origin == it.origin())
    });
    (is_direct || is_proxied) && is_own_page
}
