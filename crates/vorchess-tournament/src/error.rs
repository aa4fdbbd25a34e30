use vorchess_core::{HouseRuleError, Player, Reason, Variant};

use crate::Settings;
use crate::name::MAX_NAME_LENGTH;

/// Why an [`Event`](crate::Event) refused a change. The event is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name shows nothing, is too long or holds a control character.
    #[error("{0:?} cannot be a name: a name is 1 to {MAX_NAME_LENGTH} printable characters")]
    BadName(String),
    /// The title is too long or holds a control character.
    #[error("a title is one line of at most {} characters", Settings::MAX_TITLE_LENGTH)]
    BadTitle,
    /// Another player has this name, letter case aside.
    #[error("there is already a player called {0}: add an initial or a number to tell them apart")]
    DuplicateName(String),
    /// Nobody in the event has this name.
    #[error("there is no player called {0}")]
    UnknownPlayer(String),
    /// The event has as many players as its format allows, which is this number.
    #[error("an event of this format takes at most {0} players")]
    Full(usize),
    /// Too few players are present to fill a table.
    #[error("a round needs at least {needed} players, and the event has {present}")]
    TooFewPlayers {
        /// The seats at a table.
        needed: usize,
        /// The players who have not withdrawn.
        present: usize,
    },
    /// A number of rounds is out of range.
    #[error("the number of rounds must be from {least} to {}", Settings::MAX_ROUNDS)]
    BadRoundCount {
        /// The rounds paired so far, or 1.
        least: u32,
    },
    /// The next round waits for results.
    #[error("round {round} still needs a result at {}", table_list(tables))]
    ResultsMissing {
        /// The round being played.
        round: u32,
        /// Its tables without a result.
        tables: Vec<u32>,
    },
    /// Every round has been paired.
    #[error("no round is left to pair")]
    NoRoundLeft,
    /// This round has not been paired.
    #[error("round {0} has not been paired")]
    NoSuchRound(u32),
    /// The round has no such table.
    #[error("round {round} has no table {table}")]
    NoSuchTable {
        /// The round.
        round: u32,
        /// The table asked for.
        table: u32,
    },
    /// This round cannot be taken back, because it has results.
    #[error("round {0} already has results: clear them first")]
    RoundHasResults(u32),
    /// The winner's colour is not played in this variant.
    #[error("nobody plays {0} in this event")]
    NoSuchSeat(Player),
    /// No game of this variant is won in this way.
    #[error("a game of {} cannot be won by \"{}\"", .0.name(), .1.id())]
    ImpossibleWin(Variant, Reason),
    /// No game of this variant is drawn in this way.
    #[error("a game of {} cannot be drawn by \"{}\"", .0.name(), .1.id())]
    ImpossibleDraw(Variant, Reason),
    /// A player would enter after the last round has been paired.
    #[error("no round is left for a new player")]
    TooLateToEnter,
    /// A house rule is not one of the variant's.
    #[error(transparent)]
    HouseRule(#[from] HouseRuleError),
}

fn table_list(tables: &[u32]) -> String {
    let numbers: Vec<String> = tables.iter().map(u32::to_string).collect();
    format!("table{} {}", if tables.len() == 1 { "" } else { "s" }, numbers.join(", "))
}
