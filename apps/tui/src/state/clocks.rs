//! The clocks of a game, which run on between one view and the next.

use vorchess_table::{SeatView, Timestamp};

use super::play::Play;

/// Below this a clock shows tenths of a second.
const HURRY_MS: u32 = 10_000;

impl Play {
    fn time_left_ms(&self, seat: &SeatView, now: Timestamp) -> Option<u32> {
        let is_running = self.view.as_ref()?.running == Some(seat.color);
        let spent = if is_running { now.saturating_sub(self.viewed_at) } else { 0 };
        Some(u64::from(seat.time_ms?).saturating_sub(spent) as u32)
    }

    /// What a seat's clock reads.
    pub(crate) fn clock(&self, seat: &SeatView, now: Timestamp) -> Option<String> {
        let left = self.time_left_ms(seat, now)?;
        let (minutes, seconds) = (left / 60_000, left / 1000 % 60);
        Some(match minutes {
            _ if left < HURRY_MS => format!("0:{seconds:02}.{}", left / 100 % 10),
            ..60 => format!("{minutes}:{seconds:02}"),
            60..1440 => format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
            _ => format!("{}d {}h", minutes / 1440, minutes / 60 % 24),
        })
    }

    /// When the running clock next reads otherwise, or its flag falls.
    pub(super) fn next_tick(&self, now: Timestamp) -> Option<Timestamp> {
        let view = self.view.as_ref()?;
        let seat = view.seats.iter().find(|seat| Some(seat.color) == view.running)?;
        let left = self.time_left_ms(seat, now).filter(|&left| left > 0)?;
        Some(now + u64::from(left % if left < HURRY_MS { 100 } else { 1000 }) + 1)
    }
}
