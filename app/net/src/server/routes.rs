//! The five things that a browser can ask.

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Method, StatusCode};
use inarow_base::translation;
use inarow_record::{self as record, Format};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::timeout;

use super::address::is_for_us;
use super::connections::InUse;
use super::host::Host;
use crate::gate::{Role, Secret};
use crate::page;

const MOST_BODY_BYTES: usize = 1024;
const LONGEST_BODY: Duration = Duration::from_secs(5);
/// A poll is answered after this long in any case, before a proxy would give it up.
const LONGEST_POLL: Duration = Duration::from_secs(20);

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;
type Answer = Result<Response, StatusCode>;

#[derive(Deserialize)]
struct Joining {
    invitation: String,
    token: String,
}

/// Answers a request that came in at `local`.
pub async fn answer(
    host: &Rc<Host>,
    request: Request,
    local: SocketAddr,
    in_use: &InUse,
) -> Response {
    let answered = route(host, request, local, in_use).await;
    in_use.set(false);
    let mut response = answered.unwrap_or_else(|status| {
        let mut refusal = text("text/plain", format!("{status}\n"));
        *refusal.status_mut() = status;
        refusal.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        refusal
    });
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    response
}

async fn route(host: &Rc<Host>, request: Request, local: SocketAddr, in_use: &InUse) -> Answer {
    let (head, body) = request.into_parts();
    let headers = &head.headers;
    if !is_for_us(headers, local, host.sitting.borrow().public_url.as_ref()) {
        return Err(StatusCode::FORBIDDEN);
    }
    match (head.method, head.uri.path()) {
        (Method::GET | Method::HEAD, "/") => serve_page(host, headers),
        (Method::POST, "/join") => {
            let Joining { invitation, token } = read(body).await?;
            let secrets = Secret::parse(&invitation).zip(Secret::parse(&token));
            let role = secrets.and_then(|(invitation, token)| host.admit(&invitation, token));
            let token = if role.ok_or(StatusCode::UNAUTHORIZED)? == Role::Watcher {
                invitation
            } else {
                token
            };
            Ok(json(json!({ "token": token })))
        }
        (Method::GET, "/view") => {
            let role = role_of(host, headers)?;
            let _waiting = host.begin_waiting(role).ok_or(StatusCode::SERVICE_UNAVAILABLE)?;
            in_use.set(true);
            let seen =
                head.uri.query().and_then(|query| query.strip_prefix("after=")?.parse().ok());
            let _ = timeout(LONGEST_POLL, host.changed_since(seen.unwrap_or(0))).await;
            Ok(in_language(headers, || json(json!(host.view(role)))))
        }
        (Method::POST, "/act") => {
            let role @ Role::Player(guest) = role_of(host, headers)? else {
                return Err(StatusCode::FORBIDDEN);
            };
            if host.is_flooding(guest) {
                return Err(StatusCode::TOO_MANY_REQUESTS);
            }
            let refused = host.act(guest, read(body).await?).err();
            let mut response = in_language(headers, || {
                json(json!({ "refusal": refused.map(|it| it.sentence()), "view": host.view(role) }))
            });
            if refused.is_some() {
                *response.status_mut() = StatusCode::CONFLICT;
            }
            Ok(response)
        }
        (Method::GET, "/game.sgf") => {
            role_of(host, headers)?;
            let written = record::write(host.sitting.borrow().table.game(), Format::Sgf);
            Ok(text(
                "application/x-go-sgf",
                written.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?,
            ))
        }
        _ => Err(StatusCode::NOT_FOUND),
    }
}

fn serve_page(host: &Host, headers: &HeaderMap) -> Answer {
    let rules = host.sitting.borrow().table.terms().rules;
    let html = in_language(headers, || page::render(rules))
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let policy = page::policy().try_into().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let mut response = text("text/html; charset=utf-8", html);
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    Ok(response)
}

fn role_of(host: &Host, headers: &HeaderMap) -> Result<Role, StatusCode> {
    let bearer =
        headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok()?.strip_prefix("Bearer "));
    let token = bearer.and_then(Secret::parse);
    token
        .and_then(|token| host.sitting.borrow().gate.role_of(&token))
        .ok_or(StatusCode::UNAUTHORIZED)
}

async fn read<T: DeserializeOwned>(body: Incoming) -> Result<T, StatusCode> {
    if body.size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    let whole = timeout(LONGEST_BODY, Limited::new(body, MOST_BODY_BYTES).collect()).await;
    let whole = whole
        .map_err(|_| StatusCode::REQUEST_TIMEOUT)?
        .map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    serde_json::from_slice(&whole.to_bytes()).map_err(|_| StatusCode::BAD_REQUEST)
}

/// Does `speak` in the browser's language. Browsers list theirs in the order of preference.
fn in_language<T>(headers: &HeaderMap, speak: impl FnOnce() -> T) -> T {
    let listed =
        headers.get(header::ACCEPT_LANGUAGE).and_then(|it| it.to_str().ok()).unwrap_or_default();
    translation::in_language(
        listed.split(',').filter_map(|it| it.trim().split([';', '-']).next()),
        speak,
    )
}

fn json(value: serde_json::Value) -> Response {
    text("application/json", value.to_string())
}

fn text(kind: &'static str, body: String) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}
