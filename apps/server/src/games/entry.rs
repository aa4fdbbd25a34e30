//! A game as lists show it, without replaying it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use vorchess_core::Player;
use vorchess_protocol::{Color, HouseRuleId, OutcomeView, VariantId, house_ids};
use vorchess_table::{ClockSpec, Status, Table, TimeControl};

use crate::fault::Fault;
use crate::store::Archived;
use crate::store::site::archive::ListedRow;
use crate::store::site::body;

/// A game in the archive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ArchivedGame {
    pub(crate) id: String,
    variant: VariantId,
    house: Vec<HouseRuleId>,
    clock: Option<ClockSpec>,
    rated: bool,
    pub(crate) status: Status,
    #[cfg_attr(test, ts(type = "number"))]
    pub(crate) opened_at: u64,
    /// In the order of play.
    seats: Vec<ArchivedSeat>,
    outcome: Option<OutcomeView>,
    outcome_text: Option<String>,
    /// How long the game was, once it has a result.
    plies: Option<u32>,
    /// In a player's list, their seat.
    color: Option<Color>,
    /// In a player's list, their rating before a game that has been counted.
    rating: Option<i32>,
    rating_change: Option<i32>,
}

/// A seat of a game in the archive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ArchivedSeat {
    color: Color,
    /// Null while the seat is free.
    name: Option<String>,
    /// The level, if the computer has it.
    level: Option<u8>,
    /// The name of the player's account.
    account: Option<String>,
    bot: bool,
}

impl ArchivedGame {
    pub(crate) fn read(row: ListedRow) -> Result<ArchivedGame, Fault> {
        let game: ArchivedGame = body::read(&row.body)?;
        Ok(ArchivedGame {
            id: row.game,
            outcome_text: game.outcome.as_ref().map(|view| view.outcome().to_string()),
            color: row.color,
            rating: row.rating_before,
            rating_change: row.rating_after.zip(row.rating_before).map(|(new, old)| new - old),
            ..game
        })
    }
}

/// The id of each account at the table, with its first seat.
pub(crate) fn account_seats(table: &Table) -> Vec<(String, Player)> {
    let mut seats: Vec<(String, Player)> = Vec::new();
    for &player in table.players() {
        let account = table.occupant(player).and_then(|occupant| occupant.account());
        let unlisted = account.filter(|account| seats.iter().all(|(id, _)| *id != account.id));
        seats.extend(unlisted.map(|account| (account.id.clone(), player)));
    }
    seats
}

pub(crate) fn archived(id: &str, table: &Table) -> Result<Archived, Fault> {
    let (terms, opened_at) = (table.terms(), table.opened_at());
    let seats = table.seat_views(opened_at).into_iter().map(|seat| ArchivedSeat {
        color: seat.color,
        name: seat.name,
        level: seat.level,
        account: seat.account,
        bot: seat.bot,
    });
    let game = ArchivedGame {
        id: id.to_owned(),
        variant: VariantId(terms.start.variant()),
        house: house_ids(terms.start.house_rules()),
        clock: ClockSpec::new(terms.clock),
        rated: terms.rated,
        status: table.status(),
        opened_at,
        seats: seats.collect(),
        outcome: table.outcome_view(),
        outcome_text: None,
        plies: table.outcome().map(|_| table.game().plies().len() as u32),
        color: None,
        rating: None,
        rating_change: None,
    };
    Ok(Archived {
        game: id.to_owned(),
        seq: table.seq(),
        status: table.status(),
        opened_at,
        slow: matches!(terms.clock, TimeControl::DaysPerMove { .. }),
        accounts: account_seats(table),
        body: body::write(&game)?,
    })
}
