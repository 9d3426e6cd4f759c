//! The five things that a browser can ask.

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use ai_api::Rules;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Method, StatusCode};
use inarow_arena::viewer::Page;
use inarow_base::translation;

use serde::Deserialize;

use serde_json::json;
use tokio::time::timeout;

use super::Venue;
use super::address::is_for_us;
use super::connections::InUse;
use crate::gate::Secret;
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
    host: &Rc<impl Venue>,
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

async fn route(
    host: &Rc<impl Venue>,
    request: Request,
    local: SocketAddr,
    in_use: &InUse,
) -> Answer {
    let (head, body) = request.into_parts();
    let headers = &head.headers;
    if !is_for_us(headers, local, host.place().public_url.as_ref()) {
        return Err(StatusCode::FORBIDDEN);
    }
    let role =
        || token_in(headers).and_then(|it| host.role_of(&it)).ok_or(StatusCode::UNAUTHORIZED);
    match (head.method, head.uri.path()) {
        (Method::POST, "/join") => {
            let Joining { invitation, token } =
                serde_json::from_slice(&read(body).await?).map_err(|_| StatusCode::BAD_REQUEST)?;
            let secrets = Secret::parse(&invitation).zip(Secret::parse(&token));
            let (invitation, token) = secrets.ok_or(StatusCode::UNAUTHORIZED)?;
            Ok(json(json!({ "token": host.admit(invitation, token)? }).to_string()))
        }
        (Method::GET, "/view") => {
            let line = host.line(role()?);
            let waiting = line.begin_waiting().ok_or(StatusCode::SERVICE_UNAVAILABLE)?;
            host.notice(role()?, waiting.was_away);
            in_use.set(true);
            let seen =
                head.uri.query().and_then(|query| query.strip_prefix("after=")?.parse().ok());
            let _ = timeout(LONGEST_POLL, line.changed_since(seen.unwrap_or(0))).await;
            // The token may have been withdrawn meanwhile.
            let role = role()?;
            Ok(json(in_language(headers, || host.view(role)).to_string()))
        }
        (Method::POST, "/act") => {
            if host.line(role()?).is_flooding() {
                return Err(StatusCode::TOO_MANY_REQUESTS);
            }
            let body = read(body).await?;
            let role = role()?;
            let refused = host.act(role, &body)?.err();
            let mut response = json(in_language(headers, || {
                let refusal = json!(refused.map(|it| it.sentence()));
                format!(r#"{{"refusal":{refusal},"view":{}}}"#, host.view(role))
            }));
            if refused.is_some() {
                *response.status_mut() = StatusCode::CONFLICT;
            }
            Ok(response)
        }
        (Method::GET, "/download") => {
            let role = role()?;
            let file = in_language(headers, || host.download(role));
            Ok(text("text/plain; charset=utf-8", file.ok_or(StatusCode::NOT_FOUND)?))
        }
        (Method::GET | Method::HEAD, path) => {
            serve_page(host.page(path).ok_or(StatusCode::NOT_FOUND)?, host.rules(), headers)
        }
        _ => Err(StatusCode::NOT_FOUND),
    }
}

fn serve_page(page: &Page, rules: Rules, headers: &HeaderMap) -> Answer {
    let html = in_language(headers, || page::render(page, rules))
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let policy = page::policy(page).try_into().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let mut response = text("text/html; charset=utf-8", html);
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    Ok(response)
}

fn token_in(headers: &HeaderMap) -> Option<Secret> {
    Secret::parse(headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")?)
}

async fn read(body: Incoming) -> Result<Bytes, StatusCode> {
    if body.size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    let whole = timeout(LONGEST_BODY, Limited::new(body, MOST_BODY_BYTES).collect()).await;
    let whole = whole
        .map_err(|_| StatusCode::REQUEST_TIMEOUT)?
        .map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    Ok(whole.to_bytes())
}

/// Does `speak` in the browser's language. Browsers list theirs in the order of preference.
fn in_language<T>(headers: &HeaderMap, speak: impl FnOnce() -> T) -> T {
    let listed =
        headers.get(header::ACCEPT_LANGUAGE).and_then(|it| it.to_str().ok()).unwrap_or_default();
    translation::in_language(listed.split(',').filter_map(|it| it.trim().split(';').next()), speak)
}

fn json(body: String) -> Response {
    text("application/json", body)
}

fn text(kind: &'static str, body: String) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}
