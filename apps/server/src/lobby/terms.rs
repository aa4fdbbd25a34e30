//! The games that wishes come to.

use vorchess_core::{Player, Variant};
use vorchess_protocol::{VariantId, house_ids};
use vorchess_table::{ClockSpec, NewGame, Occupant, Refusal, Table, Terms, TimeControl, Timestamp};

use super::error::Error;
use super::wire::{PlayerTag, Wish};
use crate::accounts::Person;
use crate::games::Opening;
use crate::secret;
use crate::store::Listing;
use crate::store::site::ratings::RatingRow;

/// Time for a first move, and to come back from a puzzle.
const FIRST_MOVE_MS: u32 = 45_000;
/// Whoever opened a game may have waited for long.
pub(crate) const OPEN_GAME_FIRST_MOVE_MS: u32 = 120_000;
const DAY_MS: u32 = 86_400_000;
const UNTIMED_FIRST_MOVE_DAYS: u32 = 3;

/// How long strangers wait for a first move: `quick_ms` with a clock of minutes, or else days.
pub(crate) fn call_off_ms(clock: TimeControl, quick_ms: u32) -> u32 {
    match clock {
        TimeControl::Increment { .. } => quick_ms,
        TimeControl::DaysPerMove { days } => days * DAY_MS,
        _ => UNTIMED_FIRST_MOVE_DAYS * DAY_MS,
    }
}

impl Wish {
    pub(super) fn variant(&self) -> VariantId {
        self.variant.unwrap_or(Variant::default().into())
    }

    /// Whether it is played at one sitting.
    pub(super) fn is_quick(&self) -> bool {
        self.clock.is_some_and(|clock| clock.initial_ms.is_some())
    }

    pub(super) fn terms(&self) -> Result<Terms, Refusal> {
        let mut game = NewGame::default();
        (game.variant, game.house) = (self.variant, self.house.clone());
        (game.clock, game.rated) = (self.clock, self.rated);
        let mut terms = game.terms(secret::luck())?;
        terms.call_off_ms = Some(call_off_ms(terms.clock, FIRST_MOVE_MS));
        Ok(terms)
    }

    /// The wish, if it can be granted, in the one form that all equal wishes have.
    pub(super) fn checked(&self, has_account: bool) -> Result<Wish, Error> {
        if self.rated && !has_account {
            return Err(Error::RatedWithoutAccount);
        }
        let Terms { start, clock, .. } = self.terms()?;
        if self.computer && (self.rated || start.players().len() < 3) {
            return Err(Error::NoSeatForComputer);
        }
        let (variant, house) = (Some(self.variant()), house_ids(start.house_rules()));
        Ok(Wish { variant, house, clock: ClockSpec::new(clock), ..*self })
    }
}

pub(super) fn opening(
    id: &str,
    terms: Terms,
    seats: Vec<(Player, Occupant)>,
    public: bool,
    now: Timestamp,
) -> Result<Opening, Refusal> {
    let (table, log) = Table::with_seats(terms, seats, now)?;
    Ok(Opening { id: id.to_owned(), listing: Listing { public, tournament: None }, table, log })
}

/// The seats of a variant, in an order drawn by lot.
pub(super) fn lots(variant: VariantId) -> Vec<Player> {
    let order = Player::ORDERS[secret::luck() as usize % Player::ORDERS.len()];
    order.into_iter().filter(|player| variant.0.players().contains(player)).collect()
}

impl PlayerTag {
    pub(super) fn new(person: &Person, ratings: &[RatingRow], variant: VariantId) -> PlayerTag {
        let rating = person.has_account.then(|| RatingRow::among(ratings, &person.id, variant));
        PlayerTag {
            name: person.name.clone(),
            account: person.has_account,
            bot: person.bot,
            rating: rating.as_ref().map(RatingRow::rounded),
            provisional: rating.is_some_and(|rating| rating.provisional),
        }
    }
}
