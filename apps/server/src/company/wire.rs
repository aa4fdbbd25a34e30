//! What clients send and receive about the people at a game.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use vorchess_protocol::Color;

/// The people at a game, as one viewer sees them.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Company {
    /// In the order of play.
    pub(super) seats: Vec<SeatCompany>,
    /// On a socket, only the lines that it has not sent.
    pub(super) chat: Vec<ChatLine>,
    /// Where the viewer may write, if anywhere.
    pub(super) room: Option<Room>,
}

/// What a game's socket also sends, if it was opened with `company=true`.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum CompanyMessage {
    Company(Company),
}

/// Who has a seat.
#[derive(Clone, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SeatCompany {
    pub(super) color: Color,
    /// The player is connected, or is the computer.
    pub(super) present: bool,
    /// After so long, the others can claim the game against this absent player.
    pub(super) claim_in_ms: Option<u32>,
    /// An account's rating: before this game if that has been counted, or else now.
    pub(super) rating: Option<i32>,
    pub(super) provisional: bool,
    pub(super) rating_change: Option<i32>,
}

/// One of a game's two chats.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Room {
    Players,
    Spectators,
}

/// What somebody has said. Show it as plain text.
#[derive(Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ChatLine {
    /// It rises through the game's lines.
    pub(super) number: u32,
    pub(super) room: Room,
    pub(super) name: String,
    /// The name is an account's.
    pub(super) account: bool,
    /// A player's seat.
    pub(super) color: Option<Color>,
    pub(super) text: String,
    #[cfg_attr(test, ts(type = "number"))]
    pub(super) at: u64,
}

/// Something to say.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct NewLine {
    /// 1 to 300 characters.
    pub(crate) text: String,
}

/// A claim against those who have left.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Claim {
    /// Call it a draw, rather than have them forfeit.
    pub(crate) draw: Option<bool>,
}

/// A complaint to the administrator, about a player, a game or both.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct NewReport {
    /// 1 to 1,000 characters.
    pub(super) text: String,
    /// The name of an account.
    pub(super) player: Option<String>,
    /// The id of a game.
    pub(super) game: Option<String>,
}

/// The first hundred reports that have not been closed, the oldest first.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Reports {
    pub(crate) reports: Vec<ReportView>,
}

/// A report.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReportView {
    pub(super) id: String,
    #[cfg_attr(test, ts(type = "number"))]
    pub(super) at: u64,
    /// The name of whoever made it.
    pub(super) by: String,
    pub(super) player: Option<String>,
    pub(super) game: Option<String>,
    pub(super) text: String,
    /// The last 50 lines of the game's chats, as they were then.
    pub(super) chat: Vec<ChatLine>,
}
