use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Player, Position, Variant};
use vorchess_notation::fen;
use vorchess_protocol::{HouseRuleId, VariantId, ruleset};

use crate::Invalid;
use crate::clock::{DAY_MS, MAX_DAYS, MAX_INCREMENT_MS};
use crate::{Event, Occupant, Refusal, Table, Terms, TimeControl, Timestamp};
use vorchess_protocol::Color;

const DEFAULT_LEVEL: u8 = 3;

/// A time control: `initial_ms` with or without `increment_ms`, or else `days` for each move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Copy, Default)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ClockSpec {
    /// What each player starts with, up to a day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub initial_ms: Option<u32>,
    /// What each move adds, up to an hour.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub increment_ms: Option<u32>,
    /// Days for each move, from 1 to 14.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
}

impl ClockSpec {
    /// The wire form of a time control; `None` for a game without clocks.
    pub fn new(clock: TimeControl) -> Option<ClockSpec> {
        let (initial_ms, increment_ms, days) = match clock {
            TimeControl::Unlimited => return None,
            TimeControl::Increment { initial_ms, increment_ms } => {
                (Some(initial_ms), Some(increment_ms), None)
            }
            TimeControl::DaysPerMove { days } => (None, None, Some(days)),
        };
        Some(ClockSpec { initial_ms, increment_ms, days })
    }

    /// The time control, if the numbers make sense.
    pub fn time_control(self) -> Result<TimeControl, Refusal> {
        let why = match (self.initial_ms, self.increment_ms, self.days) {
            (Some(initial_ms @ 1..=DAY_MS), None | Some(..=MAX_INCREMENT_MS), None) => {
                let increment_ms = self.increment_ms.unwrap_or(0);
                return Ok(TimeControl::Increment { initial_ms, increment_ms });
            }
            (None, None, Some(days @ 1..=MAX_DAYS)) => {
                return Ok(TimeControl::DaysPerMove { days });
            }
            (Some(1..=DAY_MS), _, None) => Invalid::Increment,
            (Some(_), _, None) => Invalid::InitialTime,
            (None, None, Some(_)) => Invalid::Days,
            _ => Invalid::MixedClock,
        };
        Err(Refusal::Invalid(why))
    }
}

/// A request for a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Default)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NewGame {
    /// The game to play; `vorchess` by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<VariantId>,
    /// The house rules; none by default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house: Vec<HouseRuleId>,
    /// The first position. Without it, the order of play of `vorchess3` is drawn from the bag.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The time control; none by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<ClockSpec>,
    /// The seats to fill now. The others stay free for whoever joins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<SeatRequest>,
    /// List the game for anyone to join or watch. Otherwise only its link leads to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
    /// Let the computer resign a hopeless game against a person. Otherwise it plays to the end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub computer_resigns: bool,
    /// The result counts for ratings. It needs accounts, a clock and the usual start, and rules
    /// out house rules and the computer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// Everyone keeps their seat in a rematch, as a game at odds needs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep_seats: bool,
}

/// A seat to fill: by the computer if it has a `level` or says `computer`, or else by a person on
/// the device that asks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Default)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeatRequest {
    /// The seat; drawn by lot if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// The person's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The computer plays, at level 3 unless `level` says otherwise.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub computer: bool,
    /// The computer's level, from 1 to 8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
}

impl SeatRequest {
    fn level(&self) -> Option<u8> {
        self.level.or(self.computer.then_some(DEFAULT_LEVEL))
    }
}

impl NewGame {
    /// Opens the table, and gives its log. `luck` is a random number that draws the order of play
    /// and the seats. People get `key` as [their key](Occupant::with_key).
    pub fn open(
        &self,
        luck: u32,
        key: &str,
        now: Timestamp,
    ) -> Result<(Table, Vec<Event>), Refusal> {
        let terms = self.terms(luck)?;
        let seats = self.occupants(&terms.start, luck, key)?;
        Table::with_seats(terms, seats, now)
    }

    /// What it asks for, without the seats.
    pub fn terms(&self, luck: u32) -> Result<Terms, Refusal> {
        let clock = self.clock.map_or(Ok(TimeControl::Unlimited), ClockSpec::time_control)?;
        let start = self.start(luck as usize % Player::ORDERS.len())?;
        let has_computer = self.seats.iter().any(|seat| seat.level().is_some());
        let is_usual = self.house.is_empty() && self.fen.is_none() && self.clock.is_some();
        if self.rated && (has_computer || !is_usual) {
            return Err(Invalid::RatedTerms.into());
        }
        let NewGame { computer_resigns, rated, keep_seats, .. } = *self;
        Ok(Terms { computer_resigns, rated, keep_seats, ..Terms::new(start, clock) })
    }

    /// Who takes which seat of a game from `start`, in the order of the request.
    pub fn occupants(
        &self,
        start: &Position,
        luck: u32,
        key: &str,
    ) -> Result<Vec<(Player, Occupant)>, Refusal> {
        if self.seats.len() > start.players().len() {
            return Err(Invalid::TooManySeats(start.players().len()).into());
        }
        let is_chosen = |player| self.seats.iter().any(|seat| seat.color == Some(Color(player)));
        let lots = Player::ORDERS[luck as usize / Player::ORDERS.len() % Player::ORDERS.len()];
        let mut lots = lots.into_iter().filter(|&lot| start.is_in(lot) && !is_chosen(lot));
        let people = self.seats.iter().filter(|seat| seat.level().is_none()).count();
        let mut seats = Vec::new();
        for (index, seat) in self.seats.iter().enumerate() {
            let unnamed =
                if people == 1 { "Anonymous".to_owned() } else { format!("Player {}", index + 1) };
            let occupant = match seat.level() {
                Some(level) => Occupant::computer(level)?,
                None => Occupant::human(seat.name.as_deref().unwrap_or(&unnamed))?.with_key(key),
            };
            let player = seat.color.map(|color| color.0).or_else(|| lots.next());
            let player = player.ok_or(Refusal::Full)?;
            if seats.iter().any(|&(taken, _)| taken == player) {
                return Err(Invalid::SeatTwice(player).into());
            }
            seats.push((player, occupant));
        }
        Ok(seats)
    }

    fn start(&self, order: usize) -> Result<Position, Invalid> {
        let ruleset = ruleset(self.variant, &self.house)?;
        let start = match (ruleset.variant(), &self.fen) {
            (_, Some(text)) => fen::parse_under(ruleset, text)?,
            (Variant::VorChess3, None) => Position::with_order(Player::ORDERS[order])?
                .with_house_rules(ruleset.house_rules())?,
            (_, None) => Position::start(ruleset),
        };
        match Game::from_position(start.clone()).outcome() {
            Some(end) => Err(Invalid::FinishedPosition(end)),
            None => Ok(start),
        }
    }
}
