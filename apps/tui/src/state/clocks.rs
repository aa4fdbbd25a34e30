//! The clocks of a game, which run on between one view and the next.

use vorchess_saves::Clock;
use vorchess_table::{SeatView, Timestamp};

use super::play::Play;

impl Play {
    fn time_left_ms(&self, seat: &SeatView, now: Timestamp) -> Option<u32> {
        let is_running = self.view.as_ref()?.running == Some(seat.color);
        let spent = if is_running { now.saturating_sub(self.viewed_at) } else { 0 };
        Some(u64::from(seat.time_ms?).saturating_sub(spent) as u32)
    }

    pub(super) fn is_against_the_clock(&self) -> bool {
        self.view.as_ref().and_then(|view| view.clock?.initial_ms).is_some()
    }

    /// What a seat's clock reads.
    pub(crate) fn clock(&self, seat: &SeatView, now: Timestamp) -> Option<String> {
        self.time_left_ms(seat, now).map(Clock::reading)
    }

    /// When a clock or the wait for a claim next reads otherwise.
    pub(super) fn next_tick(&self, now: Timestamp) -> Option<Timestamp> {
        let claim =
            self.claim_in_ms(now).filter(|&left| left > 0).map(|left| now + left % 1000 + 1);
        self.next_clock_tick(now).into_iter().chain(claim).min()
    }

    /// When the running clock next reads otherwise, or its flag falls.
    fn next_clock_tick(&self, now: Timestamp) -> Option<Timestamp> {
        let view = self.view.as_ref()?;
        let seat = view.seats.iter().find(|seat| Some(seat.color) == view.running)?;
        let left = self.time_left_ms(seat, now).filter(|&left| left > 0)?;
        Some(now + u64::from(left % if left < Clock::HURRY_MS { 100 } else { 1000 }) + 1)
    }
}
