//! The page's files, and the pictures that it draws from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::read::GzEncoder;
use sha2::{Digest, Sha256};

use super::app::App;
use super::error::{ApiError, ApiResult};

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
    let hash = hash.iter().take(8).fold(0, |n, &b| n << 8 | u64::from(b));
    let is_gzipped = content_type != "image/png" && accepts_gzip(request);
    let tag = format!("\"{hash:x}{}\"", if is_gzipped { "-gzip" } else { "" });
    let caching = [
        (header::ETAG, &*tag),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
    ];
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if known.is_some_and(|tags| tags.contains(&tag)) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    let kind = [(header::CONTENT_TYPE, content_type)];
    if is_gzipped {
        let encoding = [(header::CONTENT_ENCODING, "gzip")];
        return (caching, kind, encoding, gzipped(hash, &body)).into_response();
    }
    (caching, kind, body).into_response()
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let lists = request.get_all(header::ACCEPT_ENCODING).iter().flat_map(|list| list.to_str());
    lists.flat_map(|list| list.split(',')).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, "q=1"));
        let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
        coding.trim().eq_ignore_ascii_case("gzip") && weight.is_some_and(|weight: f32| weight > 0.0)
    })
}

/// Each of the page's files is compressed once, when it is first asked for.
fn gzipped(hash: u64, body: &[u8]) -> Bytes {
    static BY_HASH: Mutex<BTreeMap<u64, Bytes>> = Mutex::new(BTreeMap::new());
    let compress = || {
        let (mut encoder, mut packed) = (GzEncoder::new(body, Compression::best()), Vec::new());
        encoder.read_to_end(&mut packed).expect("memory can be read");
        packed.into()
    };
    let mut by_hash = BY_HASH.lock().unwrap_or_else(PoisonError::into_inner);
    by_hash.entry(hash).or_insert_with(compress).clone()
}
