//! Who is asking, for the routes that know accounts.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use vorchess_protocol::Code;

use super::app::App;
use super::error::{ApiError, ApiResult};
use super::extract::{no_token, token};
use crate::accounts::Identity;
use crate::store::site::sessions::Member;

/// Someone with a token of any kind.
pub(super) struct Known(pub(super) Identity);

/// An account, by a session or a bot token.
pub(super) struct SignedIn(pub(super) Member);

/// An account, by a session.
pub(super) struct Owner(pub(super) Member);

/// An administrator, by a session.
pub(super) struct Administrator(pub(super) Member);

macro_rules! extractors {
    ($($name:ty: |$parts:ident, $app:ident| $body:expr)*) => {$(
        impl FromRequestParts<Arc<App>> for $name {
            type Rejection = ApiError;

            async fn from_request_parts($parts: &mut Parts, $app: &Arc<App>) -> ApiResult<Self> {
                $body
            }
        }
    )*};
}

extractors! {
    Identity: |parts, app| Ok(app.accounts.identify(token(parts)).await?)
    Known: |parts, app| {
        let identity = Identity::from_request_parts(parts, app).await?;
        if identity.key.is_some() { Ok(Known(identity)) } else { Err(no_token()) }
    }
    SignedIn: |parts, app| {
        let message = "sign in, and send the token as `Authorization: Bearer TOKEN`";
        let member = Identity::from_request_parts(parts, app).await?.member;
        member.map(SignedIn).ok_or_else(|| ApiError::new(Code::NoToken, message))
    }
    Owner: |parts, app| match SignedIn::from_request_parts(parts, app).await?.0 {
        member if member.is_bot_token => Err(ApiError::forbidden("a bot token can only play")),
        member => Ok(Owner(member)),
    }
    Administrator: |parts, app| match Owner::from_request_parts(parts, app).await?.0 {
        member if member.account.admin => Ok(Administrator(member)),
        _ => Err(ApiError::forbidden("only an administrator can do that")),
    }
}
