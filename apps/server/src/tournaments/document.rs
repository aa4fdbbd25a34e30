//! A tournament as one stored document.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use vorchess_core::{Outcome, Position};
use vorchess_protocol::Color;
use vorchess_table::{Occupant, TimeControl};
use vorchess_tournament::Event;

use super::error::{Error, Part};
use crate::fault::Fault;
use crate::games::Opening;

/// Version 2 adds house rules. A tournament without any stays in version 1, for earlier releases.
pub(super) const FORMAT_VERSION: u32 = 2;

/// The event of `vorchess-tournament`, with who holds its tokens and which games are its tables.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tournament {
    pub(super) version: u32,
    /// Kept beside the document, not in it.
    #[serde(skip)]
    pub(super) id: String,
    #[serde(skip)]
    pub(super) seq: u32,
    pub(super) organiser_key: String,
    pub(super) clock: TimeControl,
    pub(crate) online: bool,
    pub(super) no_show_ms: u32,
    pub(super) entries_open: bool,
    /// The entrants who can play here, by name: computers, and people who hold a token.
    pub(super) occupants: BTreeMap<String, Occupant>,
    /// In order of round and table.
    pub(super) games: Vec<GameLink>,
    /// The `seq` at which each [part](Part) last changed.
    #[serde(default)]
    pub(super) changed_at: BTreeMap<String, u32>,
    pub(crate) event: Event,
}

/// The game that is played at a table of a round.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct GameLink {
    pub(super) round: u32,
    pub(super) table: u32,
    pub(super) game: String,
    /// Its result has been taken, or the organiser has ruled: it has no more to say.
    pub(super) settled: bool,
    /// The seats of people without a device, which the organiser lends one for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) lent: Vec<Color>,
}

/// What a change of a tournament does to games.
#[derive(Default)]
pub(super) struct Consequences {
    pub(super) created: Vec<Opening>,
    pub(super) cancelled: Vec<String>,
    /// The games of a player whose name has changed.
    pub(super) renamed: Vec<String>,
}

impl Tournament {
    pub(super) fn parse(id: String, seq: u32, body: &str) -> Result<Tournament, Fault> {
        let unreadable = |why: String| Fault::internal(format_args!("tournament {id}: {why}"));
        let stored: Tournament =
            serde_json::from_str(body).map_err(|error| unreadable(error.to_string()))?;
        if stored.version > FORMAT_VERSION {
            return Err(unreadable("a newer version wrote it".to_owned()));
        }
        Ok(Tournament { id, seq, ..stored })
    }

    pub(crate) fn seq(&self) -> u32 {
        self.seq
    }

    /// The first position of every game.
    pub(super) fn start(&self) -> Position {
        Position::start(self.event.settings().ruleset().expect("an event's house rules fit"))
    }

    pub(crate) fn require_organiser(&self, key: &str) -> Result<(), Error> {
        if self.organiser_key == key { Ok(()) } else { Err(Error::NotOrganiser) }
    }

    /// The game at a table, if it is played here.
    pub(super) fn link_at(&self, round: u32, table: u32) -> Option<&GameLink> {
        let place = self.games.binary_search_by_key(&(round, table), |it| (it.round, it.table));
        place.ok().map(|place| &self.games[place])
    }

    /// The games whose result is still wanted.
    pub(super) fn unsettled_games(&self) -> impl Iterator<Item = &str> {
        self.games.iter().filter(|link| !link.settled).map(|link| &*link.game)
    }

    /// Records the results of some of the [unsettled games](Tournament::unsettled_games).
    pub(super) fn take_results(&mut self, results: Vec<(String, Outcome)>) -> Result<(), Error> {
        let (results, mut changed) = (HashMap::<_, _>::from_iter(results), Vec::new());
        for link in &mut self.games {
            let Some(&outcome) = results.get(&link.game) else { continue };
            self.event.record(link.round, link.table, outcome)?;
            link.settled = true;
            changed.push(Part::Result(link.round, link.table));
        }
        changed.iter().for_each(|part| self.note(part));
        Ok(())
    }
}
