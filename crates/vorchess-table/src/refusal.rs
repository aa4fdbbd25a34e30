use vorchess_core::Player;

use crate::{OfferKind, Problem};

/// Why a table does not do what was asked. It prints as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A name, level, clock or position is not acceptable.
    #[error("{0}")]
    Invalid(String),
    /// The text is no legal move.
    #[error("{0}")]
    IllegalMove(String),
    /// The action answers a state that has passed. The table is at this `seq`.
    #[error("the game has moved on: it is now at seq {0}")]
    Stale(u32),
    /// The one asking holds no seat.
    #[error("only a player at this table can do that")]
    NotSeated,
    /// This seat is taken.
    #[error("{0}'s seat is taken")]
    SeatTaken(Player),
    /// Every seat is taken.
    #[error("every seat is taken")]
    Full,
    /// A seat is still free.
    #[error("the game starts when every seat is taken")]
    NotStarted,
    /// The game has a result or was aborted.
    #[error("the game is over")]
    Over,
    /// It is this other player's turn.
    #[error("it is {0}'s turn")]
    NotYourTurn(Player),
    /// This player's flag has fallen, and the host has yet to record it.
    #[error("{0} has run out of time")]
    OutOfTime(Player),
    /// No such offer stands.
    #[error("no {0} offer is waiting for your answer")]
    NoOffer(OfferKind),
    /// The action does not apply now, for this reason.
    #[error("{0}")]
    NotAllowed(&'static str),
}

impl Refusal {
    /// The id that programs test for, such as `not-your-turn`.
    pub fn code(&self) -> &'static str {
        match self {
            Refusal::Invalid(_) => "invalid",
            Refusal::IllegalMove(_) => "illegal-move",
            Refusal::Stale(_) => "stale",
            Refusal::NotSeated => "not-seated",
            Refusal::SeatTaken(_) | Refusal::Full => "seat-taken",
            Refusal::NotStarted => "not-started",
            Refusal::Over => "game-over",
            Refusal::NotYourTurn(_) => "not-your-turn",
            Refusal::OutOfTime(_) => "out-of-time",
            Refusal::NoOffer(_) => "no-offer",
            Refusal::NotAllowed(_) => "not-allowed",
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Problem {
        Problem::new(refusal.code(), refusal.to_string())
    }
}
