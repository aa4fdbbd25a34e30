use vorchess_core::{Outcome, Player, Points, Reason, Scoring, Variant};

use crate::{Error, name};

/// The pairings of one round, and their results so far.
///
/// With serde it is `{"round": 1, "tables": [{"table": 1, "players": ["Ann", "Bo"]}], "byes": []}`.
/// A finished table adds `"result": {"winner": "Ann" or null, "by": "vortex"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// The round's number, from 1.
    pub number: u32,
    /// The games. In a Swiss the leaders come first.
    pub tables: Vec<Table>,
    /// The players who sit out.
    pub byes: Vec<String>,
}

impl Round {
    /// The table where this player sits, and their colour.
    pub fn seat_of(&self, name: &str) -> Option<(&Table, Player)> {
        self.tables.iter().find_map(|table| Some((table, table.color_of(name)?)))
    }

    /// The tables that have no result yet.
    pub fn pending(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter(|table| table.outcome.is_none())
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.pending().next().is_none()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.tables.iter().flat_map(|table| &table.players).chain(&self.byes)
    }
}

/// One game of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The table's number, from 1.
    pub number: u32,
    /// White, Black and, at a table of three, Red. They move in this order.
    pub players: Vec<String>,
    /// The result. No winner with [`Reason::Forfeit`] means that nobody came, and all lose.
    pub outcome: Option<Outcome>,
}

impl Table {
    /// The colour that this player has here.
    pub fn color_of(&self, name: &str) -> Option<Player> {
        let wanted = name::key(name);
        self.seats().find(|(_, name)| name::key(name) == wanted).map(|(color, _)| color)
    }

    /// Each colour with its player.
    pub fn seats(&self) -> impl Iterator<Item = (Player, &str)> {
        Player::ALL.into_iter().zip(self.players.iter().map(String::as_str))
    }

    /// The winner's name, once there is one.
    pub fn winner(&self) -> Option<&str> {
        self.players.get(self.outcome?.winner?.index()).map(String::as_str)
    }

    /// What a colour scored here, once there is a result.
    pub fn points(&self, scoring: Scoring, color: Player) -> Option<Points> {
        self.outcome.map(|outcome| match PlayerResult::of(outcome, color) {
            PlayerResult::Loss => Points::ZERO,
            _ => scoring.points(outcome, color),
        })
    }
}

/// A result from one player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerResult {
    Win,
    Draw,
    Loss,
}

impl PlayerResult {
    pub(crate) fn of(outcome: Outcome, color: Player) -> PlayerResult {
        match outcome.winner {
            Some(winner) if winner == color => PlayerResult::Win,
            None if outcome.reason != Reason::Forfeit => PlayerResult::Draw,
            _ => PlayerResult::Loss,
        }
    }
}

/// Catches a slip of the organiser's, such as a win by stalemate, before it is scored.
pub(crate) fn check_outcome(variant: Variant, outcome: Outcome) -> Result<(), Error> {
    let (wins, draws) = match outcome.reason {
        Reason::Vortex => (variant.is_round(), false),
        Reason::Checkmate | Reason::Resignation => (true, false),
        Reason::Time => (true, !variant.is_round()),
        Reason::Forfeit => (true, true),
        Reason::Material => (false, !variant.is_round()),
        _ => (false, true),
    };
    match outcome.winner {
        Some(color) if !variant.players().contains(&color) => Err(Error::NoSuchSeat(color)),
        Some(_) if !wins => Err(Error::ImpossibleWin(variant, outcome.reason)),
        None if !draws => Err(Error::ImpossibleDraw(variant, outcome.reason)),
        _ => Ok(()),
    }
}
