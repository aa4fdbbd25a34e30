use std::convert::Infallible;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;
use vorchess_protocol::Code;

use super::LARGEST_MESSAGE;
use crate::api_error::{ApiError, ApiResult};
use crate::secret;

/// A JSON body, whatever its content type says. An empty body counts as `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> ApiResult<Body<T>> {
        let bytes = Bytes::from_request(request, state).await.map_err(|rejection| {
            if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE {
                let message = format!("a request has at most {LARGEST_MESSAGE} bytes");
                ApiError::new(rejection.status(), Code::TooLarge, message)
            } else {
                ApiError::new(rejection.status(), Code::Malformed, rejection.body_text())
            }
        })?;
        parse(if bytes.is_empty() { b"{}" } else { &bytes }).map(Body)
    }
}

/// Reads a JSON object. An error names the field at fault.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> ApiResult<T> {
    let malformed = |why: String| ApiError::new(StatusCode::BAD_REQUEST, Code::Malformed, why);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let object: serde_json::Map<_, _> = serde_json::from_slice(bytes)
        .map_err(|error| malformed(format!("this is not a JSON object: {error}")))?;
    serde_path_to_error::deserialize(serde_json::Value::Object(object))
        .map_err(|error| ApiError::invalid(error.to_string()))
}

/// The [key](secret::key_of) of the caller's token, if they sent one.
///
/// A browser cannot add a header to a WebSocket, so there the token is a subprotocol. It is never
/// part of an address, which proxies would log.
pub(super) struct Caller(pub(super) Option<String>);

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Caller, Infallible> {
        let text = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
        let bearer = text(header::AUTHORIZATION)
            .and_then(|value| value.split_once(' '))
            .and_then(|(scheme, token)| scheme.eq_ignore_ascii_case("bearer").then_some(token));
        let subprotocol = text(header::SEC_WEBSOCKET_PROTOCOL)
            .and_then(|list| list.split(',').find_map(|name| name.trim().strip_prefix("token.")));
        Ok(Caller(bearer.or(subprotocol).map(|token| secret::key_of(token.trim()))))
    }
}

impl Caller {
    pub(super) fn key(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub(super) fn required(&self) -> ApiResult<&str> {
        let message = "send your token as `Authorization: Bearer TOKEN`";
        self.key().ok_or_else(|| ApiError::new(StatusCode::UNAUTHORIZED, Code::NoToken, message))
    }
}
