//! Where guests find the server, and which requests are meant for it.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use hyper::Uri;
use hyper::header::{HOST, HeaderMap, ORIGIN};
use serde::{Deserialize, Serialize};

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
        let authority =
            uri.authority().filter(|_| !text.contains(['?', '#', '@'])).ok_or(ADVICE)?.as_str();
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

/// The page's address. A server on every interface is named by one that others can reach, if there is one.
pub fn page_url(mut listening: SocketAddr, public: Option<&PublicUrl>) -> String {
    if let Some(public) = public {
        return public.origin() + &public.path;
    }
    if listening.ip().is_unspecified() {
        let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        interfaces.retain(|it| it.ip().is_ipv4() || listening.is_ipv6());
        let best = interfaces
            .iter()
            .min_by_key(|it| (it.is_loopback(), it.is_link_local(), it.ip().is_ipv6()));
        listening.set_ip(best.map_or(IpAddr::from([127, 0, 0, 1]), |it| it.ip()));
    }
    format!("http://{listening}/")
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
