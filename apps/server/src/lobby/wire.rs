//! What clients send and receive to find a game.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use vorchess_protocol::{Color, HouseRuleId, Problem, VariantId};
use vorchess_table::ClockSpec;

use crate::games::ArchivedGame;

/// A kind of game that someone would play. Two are paired who want the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Wish {
    /// `vorchess` by default. The server always fills it in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) variant: Option<VariantId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) house: Vec<HouseRuleId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clock: Option<ClockSpec>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) rated: bool,
    /// In a casual game of three, two who both say so play with the computer if nobody else waits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) computer: bool,
    /// Any other clock with minutes will do too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) any_clock: bool,
}

/// What a seeker says of themselves.
#[derive(Default, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Seeker {
    /// A guest's name.
    pub(super) name: Option<String>,
    /// A program plays. This marks an account as a bot for good.
    pub(super) bot: Option<bool>,
    /// Whether to be paired with bots; true by default.
    pub(super) bots: Option<bool>,
}

/// A seek that lasts as long as its request.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct SeekRequest {
    #[serde(flatten)]
    pub(crate) wish: Wish,
    /// Up to 11 other kinds of game that will do.
    pub(crate) also: Option<Vec<Wish>>,
    #[serde(flatten)]
    pub(crate) seeker: Seeker,
}

/// A seat in a game that has begun.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Seated {
    pub(super) id: String,
    pub(super) color: Color,
    /// The seat's token.
    pub(super) token: String,
}

/// Someone in the lobby.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayerTag {
    pub(super) name: String,
    /// The name is an account's.
    pub(super) account: bool,
    pub(super) bot: bool,
    /// An account's rating in the variant at hand.
    pub(super) rating: Option<i32>,
    pub(super) provisional: bool,
}

/// One wish of someone who waits. To take it, seek the same.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SeekView {
    /// The same for all of one person's wishes.
    pub(super) seeker: String,
    pub(super) player: PlayerTag,
    pub(super) wish: Wish,
    /// Whether they would play a bot.
    pub(super) bots: bool,
}

/// A message to the lobby's socket.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum LobbyRequest {
    /// Replaces the socket's seek, or withdraws it if there is no wish. It is answered by one
    /// `seeking` or one `error`.
    Seek {
        wishes: Vec<Wish>,
        #[serde(flatten)]
        seeker: Seeker,
    },
    Ping,
}

/// A message from the lobby's socket.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum LobbyMessage {
    /// What this socket seeks: at first, after each `seek`, and when the seek has ended elsewhere.
    Seeking {
        /// The `seeker` of one's own seeks.
        you: String,
        wishes: Vec<Wish>,
    },
    /// Who waits for what.
    Lobby {
        online: u32,
        seeks: Vec<SeekView>,
        open: Vec<ArchivedGame>,
    },
    Challenges(ChallengeLists),
    /// The seek has found a game, and is over.
    Seated(Seated),
    Pong,
    Error {
        error: Problem,
    },
}

/// A challenge to a game of two.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct NewChallenge {
    /// The name of an account.
    pub(super) to: String,
    pub(super) variant: Option<VariantId>,
    pub(super) house: Option<Vec<HouseRuleId>>,
    pub(super) clock: Option<ClockSpec>,
    pub(super) rated: Option<bool>,
    /// The challenger's seat; drawn by lot if left out.
    pub(super) color: Option<Color>,
    /// A guest's name.
    pub(super) name: Option<String>,
    /// A program plays. This marks an account as a bot for good.
    pub(super) bot: Option<bool>,
}

/// A challenge that has been sent.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ChallengeMade {
    /// Also the id of its game.
    pub(super) id: String,
    /// The token of the challenger's seat.
    pub(super) token: String,
}

/// The acceptance of a challenge.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Acceptance {
    /// A program plays. This marks the account as a bot for good.
    pub(crate) bot: Option<bool>,
}

/// Someone's challenges.
#[derive(Clone, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[schema(as = Challenges)]
#[cfg_attr(test, ts(rename = "Challenges"))]
pub(crate) struct ChallengeLists {
    /// Those that wait for an answer.
    pub(super) incoming: Vec<ChallengeView>,
    pub(super) outgoing: Vec<ChallengeView>,
}

/// A challenge.
#[derive(Clone, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ChallengeView {
    pub(super) id: String,
    pub(super) from: PlayerTag,
    pub(super) to: PlayerTag,
    pub(super) variant: VariantId,
    pub(super) house: Vec<HouseRuleId>,
    pub(super) clock: Option<ClockSpec>,
    pub(super) rated: bool,
    /// The challenger's seat, unless it is drawn by lot.
    pub(super) color: Option<Color>,
    pub(super) status: ChallengeStatus,
    #[cfg_attr(test, ts(type = "number"))]
    pub(super) expires_at: u64,
}

/// How far a challenge has got.
#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ChallengeStatus {
    Open,
    Accepted,
    Declined,
}
