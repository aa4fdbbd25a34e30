//! The stored form of a game. Whatever a release wrote must load for ever.

use serde::{Deserialize, Serialize};
use vorchess_core::{Departure, Points, Scoring};
use vorchess_notation::fen;
use vorchess_protocol::{HouseRuleId, house_ids, ruleset};

use crate::{Occupant, OfferKind, Terms, TimeControl, Timestamp};
use vorchess_protocol::{Color, VariantId};

/// The latest format of events that this release reads.
pub const FORMAT_VERSION: u32 = 3;

/// One entry in the log of a table. Store it with serde; [`Table::replay`](crate::Table::replay)
/// rebuilds the table from its events. The first has `seq` 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    #[serde(rename = "v")]
    pub(crate) version: u32,
    pub(crate) at: Timestamp,
    #[serde(flatten)]
    pub(crate) change: Change,
}

impl Event {
    pub(crate) fn new(at: Timestamp, change: Change) -> Event {
        Event { version: change.lowest_version(), at, change }
    }

    /// Takes up to `lag_ms` of a move's time off its player's clock. Other events stay as they are.
    #[must_use]
    pub fn allowing_for_lag(self, lag_ms: u32) -> Event {
        match self.change {
            Change::Moved { long, .. } if lag_ms > 0 => {
                Event::new(self.at, Change::Moved { long, lag_ms: Some(lag_ms) })
            }
            _ => self,
        }
    }

    /// Whether it changes who sits at the table, or what they are called.
    pub fn changes_a_seat(&self) -> bool {
        matches!(self.change, Change::Seated { .. } | Change::Renamed { .. })
    }

    /// When it happened.
    pub fn at(&self) -> Timestamp {
        self.at
    }

    /// Whether it is a move.
    pub fn is_move(&self) -> bool {
        matches!(self.change, Change::Moved { .. })
    }

    pub(crate) fn check_version(&self) -> Result<(), BadEvent> {
        match self.version {
            ..=FORMAT_VERSION => Ok(()),
            newer => Err(BadEvent::Newer(newer)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(crate) enum Change {
    Opened(StoredTerms),
    Seated {
        color: Color,
        occupant: Occupant,
    },
    Renamed {
        color: Color,
        occupant: Occupant,
    },
    Arrived {
        seats: Vec<Color>,
    },
    Moved {
        long: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lag_ms: Option<u32>,
    },
    Left {
        color: Color,
        how: How,
    },
    Offered {
        offer: OfferKind,
        by: Vec<Color>,
    },
    Consented {
        offer: OfferKind,
        by: Vec<Color>,
    },
    // Early logs do not say who declined.
    Declined {
        offer: OfferKind,
        by: Option<Color>,
    },
    DrawAgreed,
    TookBack {
        to_ply: u32,
    },
    RematchAgreed,
    Continued {
        game: String,
    },
    Aborted,
    Interrupted {
        since: Timestamp,
    },
}

impl Change {
    /// Format 2 adds house rules, and 3 accounts, lag and more terms. Whatever has none of that stays
    /// readable by earlier releases.
    fn lowest_version(&self) -> u32 {
        match self {
            Change::Opened(terms)
                if terms.rated || terms.keep_seats || terms.call_off_ms.is_some() =>
            {
                3
            }
            Change::Opened(terms) if !terms.house.is_empty() => 2,
            Change::Seated { occupant, .. } | Change::Renamed { occupant, .. }
                if occupant.account().is_some() || occupant.is_bot() =>
            {
                3
            }
            Change::Moved { lag_ms: Some(_), .. } => 3,
            _ => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum How {
    Resignation,
    Time,
    Forfeit,
}

impl From<How> for Departure {
    fn from(how: How) -> Departure {
        match how {
            How::Resignation => Departure::Resignation,
            How::Time => Departure::Time,
            How::Forfeit => Departure::Forfeit,
        }
    }
}

impl From<Departure> for How {
    fn from(departure: Departure) -> How {
        match departure {
            Departure::Time => How::Time,
            Departure::Forfeit => How::Forfeit,
            _ => How::Resignation,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredTerms {
    variant: VariantId,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    house: Vec<HouseRuleId>,
    fen: String,
    clock: TimeControl,
    two_one_zero: bool,
    strict: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    computer_resigns: bool,
    first_move_ms: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    call_off_ms: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    rated: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keep_seats: bool,
    games_before: u32,
    half_points_before: [u32; 3],
}

impl StoredTerms {
    pub(crate) fn new(terms: &Terms) -> StoredTerms {
        StoredTerms {
            variant: VariantId(terms.start.variant()),
            house: house_ids(terms.start.house_rules()),
            fen: fen::write(&terms.start),
            clock: terms.clock,
            two_one_zero: terms.scoring == Scoring::TwoOneZero,
            strict: terms.strict,
            computer_resigns: terms.computer_resigns,
            first_move_ms: terms.first_move_ms,
            call_off_ms: terms.call_off_ms,
            rated: terms.rated,
            keep_seats: terms.keep_seats,
            games_before: terms.games_before,
            half_points_before: terms.score_before.map(Points::halves),
        }
    }

    pub(crate) fn terms(&self) -> Result<Terms, BadEvent> {
        let ruleset = ruleset(Some(self.variant), &self.house).map_err(BadEvent::unfit)?;
        Ok(Terms {
            start: fen::parse_under(ruleset, &self.fen).map_err(BadEvent::unfit)?,
            clock: self.clock,
            scoring: if self.two_one_zero { Scoring::TwoOneZero } else { Scoring::OneHalfZero },
            strict: self.strict,
            computer_resigns: self.computer_resigns,
            first_move_ms: self.first_move_ms,
            call_off_ms: self.call_off_ms,
            rated: self.rated,
            keep_seats: self.keep_seats,
            games_before: self.games_before,
            score_before: self.half_points_before.map(Points::from_halves),
        })
    }
}

/// An event that cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadEvent {
    /// It was written in this later format.
    #[error("the game was saved by a newer version of vorchess (format {0})")]
    Newer(u32),
    /// It does not follow from the events before it.
    #[error("the record of the game is damaged: {0}")]
    Unfit(String),
}

impl BadEvent {
    pub(crate) fn unfit(why: impl ToString) -> BadEvent {
        BadEvent::Unfit(why.to_string())
    }
}
