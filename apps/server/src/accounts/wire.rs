//! What clients send and receive about accounts. Nothing here is `Debug`, so no secret is logged.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A name and a password.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Credentials {
    /// 2 to 30 letters of one alphabet, digits, `-` and `_`. Its case does not matter.
    pub(super) name: String,
    /// 8 to 256 characters.
    pub(super) password: String,
}

/// A session that has begun.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SignedIn {
    /// It acts for the account and all its seats until the session is ended.
    pub(super) token: String,
    /// As the account spells it.
    pub(super) name: String,
    /// A new code that replaces a forgotten password. It is shown only this once.
    pub(super) recovery_code: Option<String>,
}

/// A new password, on the strength of the recovery code.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Recovery {
    pub(super) name: String,
    pub(super) recovery_code: String,
    /// The new one.
    pub(super) password: String,
}

/// A new password, on the strength of the old.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct NewPassword {
    pub(super) password: String,
    pub(super) new_password: String,
}

/// The code that replaces the last.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RecoveryCode {
    pub(crate) recovery_code: String,
}

/// The password, once more.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Confirmation {
    pub(crate) password: String,
}

/// An account, as its owner sees it.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AccountView {
    pub(super) name: String,
    pub(super) bot: bool,
    pub(super) admin: bool,
    #[cfg_attr(test, ts(type = "number"))]
    pub(super) created_at: u64,
    /// Sessions and bot tokens, the oldest first. A bot token sees only itself.
    pub(super) sessions: Vec<SessionView>,
    pub(super) muted: Vec<String>,
    pub(super) blocked: Vec<String>,
}

/// A session or a bot token.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SessionView {
    pub(super) id: String,
    pub(super) bot: bool,
    pub(super) label: String,
    #[cfg_attr(test, ts(type = "number"))]
    pub(super) created_at: u64,
    /// It is the one that asks.
    pub(super) current: bool,
}

/// A request for a bot token.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct NewBotToken {
    /// Up to 40 characters, to tell it from others.
    pub(crate) label: Option<String>,
}

/// A token that plays for an account, and cannot manage it.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BotToken {
    pub(super) id: String,
    pub(super) token: String,
}

/// What an account wants of another.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Relation {
    None,
    /// Not to see their chat.
    Muted,
    /// Nor to be paired with, challenged or joined by them.
    Blocked,
}

/// A change of [`Relation`].
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct NewRelation {
    pub(crate) relation: Relation,
}
