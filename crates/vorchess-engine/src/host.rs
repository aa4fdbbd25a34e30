use std::time::Duration;

use crate::Report;

/// Whoever runs a search. The engine asks it every thousand nodes or so, on the calling thread.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// struct Stopwatch(Instant);
///
/// impl vorchess_engine::Host for Stopwatch {
///     fn elapsed(&self) -> Duration {
///         self.0.elapsed()
///     }
/// }
/// ```
pub trait Host {
    /// The time since the search began.
    fn elapsed(&self) -> Duration;

    /// Whether to stop now. The search still returns a move.
    fn should_stop(&self) -> bool {
        false
    }

    /// Receives the result of each depth.
    fn report(&mut self, _report: &Report) {}
}

/// A host without a clock, for searches that depth or nodes limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Untimed;

impl Host for Untimed {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}
