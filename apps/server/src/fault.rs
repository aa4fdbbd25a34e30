//! What can go wrong in any part, however sound the request.

use vorchess_protocol::Code;

const MOST_LOST_RACES: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("another change came first")]
    LostRace,
    #[error("the server is overloaded; try again")]
    Overloaded,
    #[error("the database cannot be used just now; try again")]
    NoDatabase,
    #[error("the server failed; its log says why")]
    Internal,
}

impl Fault {
    /// Logs the cause, which is not for the client's eyes.
    pub(crate) fn internal(cause: impl std::fmt::Display) -> Fault {
        tracing::error!(%cause, "internal error");
        Fault::Internal
    }

    pub(crate) fn code(self) -> Code {
        match self {
            Fault::LostRace => Code::Stale,
            Fault::Overloaded | Fault::NoDatabase => Code::Unavailable,
            Fault::Internal => Code::Internal,
        }
    }
}

/// For a commit that can lose a race for one reason only, which `error` gives.
pub(crate) fn lost_race_as<E: From<Fault>>(error: E) -> impl FnOnce(Fault) -> E {
    |fault| if fault == Fault::LostRace { error } else { fault.into() }
}

/// Counts the races that one change has lost to other servers.
#[derive(Default)]
pub(crate) struct LostRaces(u32);

impl LostRaces {
    /// Whether to read and decide again, having lost one more.
    pub(crate) fn may_retry(&mut self) -> bool {
        self.0 += 1;
        self.0 <= MOST_LOST_RACES
    }
}
