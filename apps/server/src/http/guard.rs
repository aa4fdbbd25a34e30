//! What happens around every request.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use axum::body::{HttpBody, to_bytes};
use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use vorchess_protocol::Code;

use super::answers::SMALL;
use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use super::extract::LARGEST_MESSAGE;
use super::origin;
use crate::client::Client;
use crate::fault::Fault;

const LONGEST_REQUEST: Duration = Duration::from_secs(40);

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' data:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(super) async fn guard(
    State(app): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let (started, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get().map_or("other", MatchedPath::as_str).to_owned();
    let mut response = match admit(&app, peer, request, next).await {
        Ok(response) => in_our_words(response).await,
        Err(error) => error.into_response(),
    };

    let status = response.status().as_u16();
    tracing::debug!(%method, route, status, ms = started.elapsed().as_millis() as u64, "request");
    app.metrics.requests.get_or_create(&[("route", route), ("status", status.to_string())]).inc();
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn admit(
    app: &App,
    peer: SocketAddr,
    mut request: Request,
    next: Next,
) -> ApiResult<Response> {
    let forwarded = app.settings.behind_proxy.then(|| forwarded_for(request.headers())).flatten();
    let client = Client::new(forwarded.unwrap_or(peer.ip()));
    let is_api = request.uri().path().starts_with("/api/");
    origin::check(request.headers(), is_api, &app.settings)?;
    if is_api {
        app.limits.admit_request(client)?;
    }
    request.extensions_mut().insert(client);
    let response = tokio::time::timeout(LONGEST_REQUEST, next.run(request)).await;
    let response =
        response.map_err(|_| ApiError::new(Code::Timeout, "the request took too long"))?;
    // The page's files are in memory once, however many are on their way.
    if !is_api || response.body().size_hint().lower() <= SMALL as u64 {
        return Ok(response);
    }
    let (head, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.map_err(Fault::internal)?;
    Ok(Response::from_parts(head, app.answers.count(client, bytes)?.into()))
}

/// The entry that the nearest proxy added. Some write the client's port too.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
    // A client writes the earlier entries, which need not even be text.
    let entry = str::from_utf8(list.rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    let with_port = entry.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| entry.trim_matches(['[', ']']).parse()).ok()
}

/// Gives the framework's own refusals, which are plain text, the shape of ours.
async fn in_our_words(response: Response) -> Response {
    let status = response.status();
    let content_type = response.headers().get(header::CONTENT_TYPE);
    if !status.is_client_error() || content_type.is_some_and(|kind| kind == "application/json") {
        return response;
    }
    if status == StatusCode::METHOD_NOT_ALLOWED {
        let message = "this route takes another method: see /api/v1/openapi.json";
        return ApiError::new(Code::WrongMethod, message).into_response();
    }
    let text = to_bytes(response.into_body(), LARGEST_MESSAGE).await;
    let text = text.unwrap_or_else(|_| "the request cannot be read".into());
    (status, ApiError::new(Code::Malformed, String::from_utf8_lossy(&text))).into_response()
}

#[test]
fn the_last_forwarded_address_is_read_in_each_form() {
    for (list, client) in [
        ("127.0.0.7", "127.0.0.7"),
        ("é, 127.0.0.7:50000", "127.0.0.7"),
        ("127.0.0.7,::1", "::1"),
        ("[::1]", "::1"),
        ("[::1]:50000", "::1"),
    ] {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", HeaderValue::from_bytes(list.as_bytes()).unwrap());
        assert_eq!(forwarded_for(&headers), client.parse().ok(), "{list}");
    }
}
