use serde::{Deserialize, Serialize};
use vorchess_core::Player;

/// A moment, in milliseconds from any origin that the host keeps to, such as the Unix epoch.
pub type Timestamp = u64;

pub(crate) const DAY_MS: u32 = 86_400_000;
pub(crate) const MAX_DAYS: u32 = 14;
pub(crate) const MAX_INCREMENT_MS: u32 = 3_600_000;

/// How long the players may think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TimeControl {
    /// No clocks.
    #[default]
    Unlimited,
    /// A store of time that grows with each move.
    Increment {
        /// What each player starts with.
        initial_ms: u32,
        /// What each move adds.
        increment_ms: u32,
    },
    /// The same time for every move.
    DaysPerMove {
        /// Days for one move.
        days: u32,
    },
}

impl TimeControl {
    pub(crate) fn initial_ms(self) -> Option<u32> {
        match self {
            TimeControl::Unlimited => None,
            TimeControl::Increment { initial_ms, .. } => Some(initial_ms),
            TimeControl::DaysPerMove { days } => Some(days.saturating_mul(DAY_MS)),
        }
    }

    /// What a player has after moving with `left_ms` on the clock.
    pub(crate) fn after_move(self, left_ms: u32) -> u32 {
        match self {
            TimeControl::Increment { increment_ms, .. } => left_ms.saturating_add(increment_ms),
            _ => self.initial_ms().unwrap_or(0),
        }
    }
}

/// What each player had when the turn began, by [`Player::index`].
pub(crate) type Banks = [u32; Player::ALL.len()];

/// Times the turn in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    since: Timestamp,
    /// Time used before the last interruption.
    carried_ms: u64,
}

impl Stopwatch {
    pub(crate) fn start(now: Timestamp) -> Stopwatch {
        Stopwatch { since: now, carried_ms: 0 }
    }

    fn used_ms(self, now: Timestamp) -> u64 {
        self.carried_ms + now.saturating_sub(self.since)
    }

    pub(crate) fn left_ms(self, allowance_ms: u32, now: Timestamp) -> u32 {
        allowance_ms.saturating_sub(u32::try_from(self.used_ms(now)).unwrap_or(u32::MAX))
    }

    pub(crate) fn deadline(self, allowance_ms: u32) -> Timestamp {
        self.since.saturating_add(u64::from(allowance_ms).saturating_sub(self.carried_ms))
    }

    /// Leaves the time from `stopped` to `now` uncounted.
    pub(crate) fn skip(self, stopped: Timestamp, now: Timestamp) -> Stopwatch {
        Stopwatch { since: now, carried_ms: self.used_ms(stopped.min(now)) }
    }
}
