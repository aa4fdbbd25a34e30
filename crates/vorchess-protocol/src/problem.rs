use serde::{Deserialize, Serialize};

/// The kind of a [`Problem`], which is the same whatever carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// The request cannot be read.
    Malformed,
    /// The route does not take this method.
    WrongMethod,
    /// The request came too slowly.
    Timeout,
    /// The request is past a limit of size.
    TooLarge,
    /// A token is needed.
    NoToken,
    /// The name and the password, or recovery code, do not belong together.
    WrongPassword,
    /// The caller may not do that, or the host has switched it off.
    Forbidden,
    /// The token holds no seat at the table.
    NotSeated,
    /// The token is not the organiser's.
    NotOrganiser,
    /// The request comes from another site.
    ForeignOrigin,
    /// There is no such thing.
    NotFound,
    /// The request answers a state that has passed.
    Stale,
    /// Another player is to move.
    NotYourTurn,
    /// A seat is still free.
    NotStarted,
    /// The game has ended.
    GameOver,
    /// A flag has fallen.
    OutOfTime,
    /// The seat is not free.
    SeatTaken,
    /// No such offer stands.
    NoOffer,
    /// The action does not apply now.
    NotAllowed,
    /// Another player has the name.
    NameTaken,
    /// A table has no result yet.
    ResultsMissing,
    /// The text is no legal move.
    IllegalMove,
    /// A value is not acceptable.
    Invalid,
    /// The client asks too often.
    RateLimited,
    /// The host is busy, and may not be later.
    Unavailable,
    /// The host has failed.
    Internal,
}

impl Code {
    /// The id that programs test for, such as `not-your-turn`.
    pub fn id(self) -> &'static str {
        match self {
            Code::Malformed => "malformed",
            Code::WrongMethod => "wrong-method",
            Code::Timeout => "timeout",
            Code::TooLarge => "too-large",
            Code::NoToken => "no-token",
            Code::WrongPassword => "wrong-password",
            Code::Forbidden => "forbidden",
            Code::NotSeated => "not-seated",
            Code::NotOrganiser => "not-organiser",
            Code::ForeignOrigin => "foreign-origin",
            Code::NotFound => "not-found",
            Code::Stale => "stale",
            Code::NotYourTurn => "not-your-turn",
            Code::NotStarted => "not-started",
            Code::GameOver => "game-over",
            Code::OutOfTime => "out-of-time",
            Code::SeatTaken => "seat-taken",
            Code::NoOffer => "no-offer",
            Code::NotAllowed => "not-allowed",
            Code::NameTaken => "name-taken",
            Code::ResultsMissing => "results-missing",
            Code::IllegalMove => "illegal-move",
            Code::Invalid => "invalid",
            Code::RateLimited => "rate-limited",
            Code::Unavailable => "unavailable",
            Code::Internal => "internal",
        }
    }
}

/// Why something was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Problem {
    /// An id for programs, such as `illegal-move` or `stale`.
    pub code: String,
    /// A sentence for people.
    pub message: String,
}

impl Problem {
    /// A problem with this code and message.
    pub fn new(code: Code, message: impl Into<String>) -> Problem {
        Problem { code: code.id().to_owned(), message: message.into() }
    }
}
