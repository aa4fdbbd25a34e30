use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;
use vorchess_protocol::Code;

use super::app::App;
use super::error::{ApiError, ApiResult};
use crate::client::Client;
use crate::fault::Fault;
use crate::secret;

/// The most bytes in a request's body or a socket's message.
pub(super) const LARGEST_MESSAGE: usize = 8 * 1024;
/// Reading a document is charged like engine time, at this many bytes to the millisecond.
const BYTES_A_MS: usize = 1024;

/// A JSON body, whatever its content type says. An empty body counts as `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> ApiResult<Body<T>> {
        let too_large = || format!("a request has at most {LARGEST_MESSAGE} bytes");
        let bytes = read(request, too_large).await?;
        parse(if bytes.is_empty() { b"{}" } else { &bytes }).map(Body)
    }
}

/// A body of at most `LIMIT` bytes, which its sender has been charged for.
pub(super) struct Document<const LIMIT: usize> {
    pub(super) bytes: Bytes,
    pub(super) client: Client,
}

impl<const LIMIT: usize> FromRequest<Arc<App>> for Document<LIMIT> {
    type Rejection = ApiError;

    async fn from_request(mut request: Request, app: &Arc<App>) -> ApiResult<Self> {
        DefaultBodyLimit::max(LIMIT).apply(&mut request);
        let client = request.extensions().get::<Client>().copied();
        let client = client.ok_or_else(|| Fault::internal("the guard has named no client"))?;
        let too_large = || format!("this server reads at most {} KiB here", LIMIT / 1024);
        let bytes = read(request, too_large).await?;
        app.limits.admit_work(client, (bytes.len() / BYTES_A_MS) as u32)?;
        Ok(Document { bytes, client })
    }
}

async fn read(request: Request, too_large: impl FnOnce() -> String) -> ApiResult<Bytes> {
    Bytes::from_request(request, &()).await.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => ApiError::new(Code::TooLarge, too_large()),
        _ => ApiError::new(Code::Malformed, rejection.body_text()),
    })
}

/// Reads a JSON object. An error names the field at fault.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> ApiResult<T> {
    let malformed = |why: String| ApiError::new(Code::Malformed, why);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let object: serde_json::Map<_, _> = serde_json::from_slice(bytes)
        .map_err(|error| malformed(format!("this is not a JSON object: {error}")))?;
    serde_path_to_error::deserialize(serde_json::Value::Object(object))
        .map_err(|error| ApiError::invalid(error.to_string()))
}

/// The caller's token, if they sent one.
///
/// A browser cannot add a header to a WebSocket, so there the token is a subprotocol. It is never
/// part of an address, which proxies would log.
pub(super) fn token(parts: &Parts) -> Option<&str> {
    let text = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
    let bearer = text(header::AUTHORIZATION)
        .and_then(|value| value.split_once(' '))
        .and_then(|(scheme, token)| scheme.eq_ignore_ascii_case("bearer").then_some(token));
    let subprotocol = text(header::SEC_WEBSOCKET_PROTOCOL)
        .and_then(|list| list.split(',').find_map(|name| name.trim().strip_prefix("token.")));
    bearer.or(subprotocol).map(str::trim).filter(|token| !token.is_empty())
}

pub(super) fn no_token() -> ApiError {
    ApiError::new(Code::NoToken, "send your token as `Authorization: Bearer TOKEN`")
}

/// The caller's [`token`] itself.
pub(super) struct Sent(pub(super) Option<String>);

impl<S: Sync> FromRequestParts<S> for Sent {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Sent, Infallible> {
        Ok(Sent(token(parts).map(str::to_owned)))
    }
}

/// The [key](secret::key_of) of the caller's [`token`], for the routes that know no accounts.
pub(super) struct Caller(pub(super) Option<String>);

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Caller, Infallible> {
        Ok(Caller(token(parts).map(secret::key_of)))
    }
}

impl Caller {
    pub(super) fn key(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub(super) fn required(&self) -> ApiResult<&str> {
        self.key().ok_or_else(no_token)
    }
}
