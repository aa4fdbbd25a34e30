//! What happens around every request.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::limits::Client;
use super::{LARGEST_MESSAGE, Shared};
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;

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
    let forwarded = request.headers().get_all("x-forwarded-for").iter().next_back();
    let forwarded = forwarded
        .filter(|_| app.settings.behind_proxy)
        .and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    let client = Client::new(forwarded.unwrap_or(peer.ip()));
    if request.uri().path().starts_with("/api/") {
        check_origin(request.headers(), app.settings.public_url.as_deref())?;
        app.limits.admit_request(client)?;
    }
    request.extensions_mut().insert(client);
    tokio::time::timeout(LONGEST_REQUEST, next.run(request)).await.map_err(|_| {
        ApiError::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the request took too long")
    })
}

/// Keeps pages of other sites out. Programs send no `Origin`, and pass.
fn check_origin(headers: &HeaderMap, public_url: Option<&str>) -> ApiResult<()> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let authority = |url: &str| url.parse::<Uri>().ok()?.into_parts().authority;
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let origin = origin.to_str().ok().and_then(authority);
    if [host, public_url]
        .into_iter()
        .flatten()
        .filter_map(authority)
        .any(|ours| Some(ours) == origin)
    {
        return Ok(());
    }
    let message = "pages of other sites may not use this server; behind a proxy, set --public-url";
    Err(ApiError::new(StatusCode::FORBIDDEN, "foreign-origin", message))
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
        return ApiError::new(status, "wrong-method", message).into_response();
    }
    let text = axum::body::to_bytes(response.into_body(), LARGEST_MESSAGE).await;
    let text = text.unwrap_or_else(|_| "the request cannot be read".into());
    ApiError::new(status, "malformed", String::from_utf8_lossy(&text)).into_response()
}
