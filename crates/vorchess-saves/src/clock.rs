//! Clocks as people write and read them.

use std::str::FromStr;

use vorchess_table::{ClockSpec, TimeControl};

use crate::Error;

/// A time control, written as minutes for each player and seconds added by each move.
///
/// ```
/// use vorchess_saves::Clock;
///
/// assert_eq!("0.5".parse::<Clock>().ok(), "0.5+0".parse().ok());
/// assert_eq!("3+2".parse().ok(), Some(Clock::BLITZ));
/// assert!("0+3".parse::<Clock>().is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock(pub TimeControl);

impl Clock {
    /// 3+2.
    pub const BLITZ: Clock =
        Clock(TimeControl::Increment { initial_ms: 180_000, increment_ms: 2000 });
    /// Below this a clock shows tenths of a second.
    pub const HURRY_MS: u32 = 10_000;

    /// What a clock reads with so much left.
    pub fn reading(left_ms: u32) -> String {
        let (minutes, seconds) = (left_ms / 60_000, left_ms / 1000 % 60);
        match minutes {
            _ if left_ms < Clock::HURRY_MS => format!("0:{seconds:02}.{}", left_ms / 100 % 10),
            ..60 => format!("{minutes}:{seconds:02}"),
            60..1440 => format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60),
            _ => format!("{}d {}h", minutes / 1440, minutes / 60 % 24),
        }
    }
}

impl FromStr for Clock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Clock, Error> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let millis = |number: &str, unit: f64| {
            let number = number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
            number.map(|number| (number * unit).round() as u32).ok_or(Error::BadClock)
        };
        let mut spec = ClockSpec::default();
        spec.initial_ms = Some(millis(minutes, 60_000.0)?);
        spec.increment_ms = Some(millis(seconds, 1000.0)?);
        spec.time_control().map(Clock).map_err(|_| Error::BadClock)
    }
}
