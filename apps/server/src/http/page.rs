//! The page's files, and the pictures that it draws from.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use sha2::{Digest, Sha256};

use crate::api_error::{ApiError, ApiResult};
use crate::app::App;

/// Built into a release binary, and read from the source tree by a debug one.
#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Files;

pub(super) fn router() -> Router<Arc<App>> {
    Router::new()
        .route("/art/{name}", get(art))
        .route("/g/{id}", get(async |Path(id): Path<String>| short_link("game", &id)))
        .route("/t/{id}", get(async |Path(id): Path<String>| short_link("tournament", &id)))
        .fallback(file)
}

fn short_link(screen: &str, id: &str) -> ApiResult<Redirect> {
    if !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(ApiError::not_found(screen));
    }
    // Relative, so that it works under a proxy's sub-path.
    Ok(Redirect::temporary(&format!("../#/{screen}/{id}")))
}

async fn file(method: Method, uri: Uri, headers: HeaderMap) -> ApiResult<Response> {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let file = Files::get(path).filter(|_| matches!(method, Method::GET | Method::HEAD));
    let file = file.ok_or_else(|| ApiError::not_found("page or route"))?;
    let content_type = match file.metadata.mimetype() {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8"),
        other => other.to_owned(),
    };
    Ok(revalidated(&headers, &content_type, &file.metadata.sha256_hash(), file.data))
}

async fn art(Path(name): Path<String>, headers: HeaderMap) -> ApiResult<Response> {
    let content_type = if name.ends_with(".svg") { "image/svg+xml" } else { "application/json" };
    let text = vorchess_study::art(&name).ok_or_else(|| ApiError::not_found("picture"))?;
    Ok(revalidated(&headers, content_type, &Sha256::digest(&text), text.into_bytes().into()))
}

/// Lets the browser keep a file, as long as it asks whether a new version has come.
fn revalidated(
    request: &HeaderMap,
    content_type: &str,
    hash: &[u8],
    body: Cow<'static, [u8]>,
) -> Response {
    let tag = format!("\"{:x}\"", hash.iter().take(8).fold(0, |n, &b| n << 8 | u64::from(b)));
    let caching = [(header::ETAG, &*tag), (header::CACHE_CONTROL, "no-cache")];
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if known.is_some_and(|tags| tags.contains(&tag)) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(header::CONTENT_TYPE, content_type)], body).into_response()
}
