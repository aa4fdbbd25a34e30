//! The stored form of an event. It names players in full, so that a person can read
//! and mend it, and so nothing in it is trusted.

use std::collections::HashSet;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use vorchess_core::{HouseRules, Outcome, Reason, Scoring, Variant};

use crate::event::Lineup;
use crate::round::check_outcome;
use crate::{Entrant, Error, Event, Format, Round, Settings, Table, name};

/// Version 2 adds house rules. An event without any stays in version 1, for earlier releases.
const LATEST_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tournament")]
struct StoredEvent {
    // First, so that a later format is refused for its version and not for its new fields.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    #[serde(default)]
    title: String,
    variant: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    house: Vec<String>,
    format: Format,
    #[serde(with = "StoredScoring")]
    scoring: Scoring,
    rounds: Option<u32>,
    seed: u64,
    players: Vec<StoredEntrant>,
    pairings: Vec<StoredRound>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    planned: Vec<Lineup>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Scoring")]
#[non_exhaustive]
enum StoredScoring {
    #[serde(rename = "2-1-0")]
    TwoOneZero,
    #[serde(rename = "1-0.5-0")]
    OneHalfZero,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredEntrant {
    name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    withdrawn: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRound {
    round: u32,
    tables: Vec<StoredTable>,
    byes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTable {
    table: u32,
    players: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    result: Option<StoredResult>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredResult {
    winner: Option<String>,
    by: String,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        known @ 1..=LATEST_VERSION => Ok(known),
        other => Err(D::Error::custom(format!(
            "the event has format version {other}, and this release reads versions 1 to {LATEST_VERSION}"
        ))),
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Settings { title, variant, house_rules, format, scoring, rounds, seed } =
            self.settings.clone();
        let entrant = |Entrant { name, withdrawn }| StoredEntrant { name, withdrawn };
        StoredEvent {
            version: if house_rules.is_empty() { 1 } else { LATEST_VERSION },
            title,
            variant: variant.id().to_owned(),
            house: house_rules.iter().map(|rule| rule.id().to_owned()).collect(),
            format,
            scoring,
            rounds,
            seed,
            players: self.players.iter().cloned().map(entrant).collect(),
            pairings: self.rounds.iter().map(StoredRound::from).collect(),
            planned: self.planned.clone(),
        }
        .serialize(serializer)
    }
}

impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredRound::from(self).serialize(serializer)
    }
}

impl From<&Round> for StoredRound {
    fn from(round: &Round) -> StoredRound {
        let tables = round.tables.iter().map(|table| StoredTable {
            table: table.number,
            players: table.players.clone(),
            result: table.outcome.map(|outcome| StoredResult {
                winner: table.winner().map(str::to_owned),
                by: outcome.reason.id().to_owned(),
            }),
        });
        StoredRound { round: round.number, tables: tables.collect(), byes: round.byes.clone() }
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Event, D::Error> {
        StoredEvent::deserialize(deserializer)?.restore().map_err(D::Error::custom)
    }
}

type Checked<T> = Result<T, Box<dyn std::error::Error>>;

impl StoredEvent {
    /// The players' names are tidied as they are read, so their other mentions must be too.
    fn tidy_mentions(&mut self) {
        let in_rounds = self.pairings.iter_mut().flat_map(|round| {
            let at_tables = round.tables.iter_mut().flat_map(|table| {
                let winner = table.result.as_mut().and_then(|result| result.winner.as_mut());
                table.players.iter_mut().chain(winner)
            });
            at_tables.chain(&mut round.byes)
        });
        let mentions = in_rounds.chain(self.planned.iter_mut().flatten().flatten());
        mentions.filter(|it| !it.is_ascii()).for_each(|it| *it = name::tidy(it));
    }

    fn restore(mut self) -> Checked<Event> {
        self.tidy_mentions();
        let StoredEvent { title, format, scoring, rounds, seed, .. } = self;
        let variant: Variant = self.variant.parse()?;
        let house_rules: HouseRules = self.house.join(",").parse()?;
        let mut event =
            Event::new(Settings { title, variant, house_rules, format, scoring, rounds, seed })?;

        if self.players.len() > format.max_players() {
            return Err(Error::Full(format.max_players()).into());
        }
        let mut keys = HashSet::new();
        for StoredEntrant { name, withdrawn } in self.players {
            let name = name::checked(&name)?;
            if !keys.insert(name::key(&name)) {
                return Err(Error::DuplicateName(name).into());
            }
            event.players.push(Entrant { name, withdrawn });
        }

        let field = Field { variant, names: event.players.iter().map(|p| &p.name).collect() };
        for (number, round) in (1..).zip(self.pairings) {
            let round = field.restore_round(number, round);
            event.rounds.push(round.map_err(|error| format!("round {number}: {error}"))?);
        }
        for lineup in &self.planned {
            field.check_seating(lineup, &[]).map_err(|error| format!("planned round: {error}"))?;
        }
        if !self.planned.is_empty() && (format == Format::Swiss || event.rounds.is_empty()) {
            return Err("only a round robin that has begun has planned rounds".into());
        }
        event.planned = self.planned;
        rounds.map_or(Ok(()), |rounds| event.set_rounds(rounds))?;
        Ok(event)
    }
}

struct Field<'a> {
    variant: Variant,
    names: HashSet<&'a String>,
}

impl Field<'_> {
    fn restore_round(&self, number: u32, stored: StoredRound) -> Checked<Round> {
        if stored.round != number {
            return Err(format!("it is numbered {}", stored.round).into());
        }
        let lineup: Lineup = stored.tables.iter().map(|table| table.players.clone()).collect();
        self.check_seating(&lineup, &stored.byes)?;
        let tables = (1..).zip(stored.tables).map(|(number, table)| {
            self.restore_table(number, table).map_err(|error| format!("table {number}: {error}"))
        });
        Ok(Round { number, tables: tables.collect::<Result<_, _>>()?, byes: stored.byes })
    }

    fn restore_table(&self, number: u32, stored: StoredTable) -> Checked<Table> {
        if stored.table != number {
            return Err(format!("it is numbered {}", stored.table).into());
        }
        let mut table = Table { number, players: stored.players, outcome: None };
        if let Some(StoredResult { winner, by }) = stored.result {
            let reason = Reason::from_id(&by).ok_or(format!("no game ends by {by:?}"))?;
            let winner = winner
                .map(|name| table.color_of(&name).ok_or(format!("{name} wins but does not play")))
                .transpose()?;
            let outcome = Outcome { winner, reason };
            check_outcome(self.variant, outcome)?;
            table.outcome = Some(outcome);
        }
        Ok(table)
    }

    fn check_seating(&self, lineup: &Lineup, byes: &[String]) -> Checked<()> {
        let seats = self.variant.players().len();
        if lineup.is_empty() || lineup.iter().any(|table| table.len() != seats) {
            return Err(format!("it needs tables of {seats} players each").into());
        }
        let mut seen = HashSet::new();
        for name in lineup.iter().flatten().chain(byes) {
            if !self.names.contains(name) {
                return Err(Error::UnknownPlayer(name.clone()).into());
            }
            if !seen.insert(name) {
                return Err(format!("{name} appears twice").into());
            }
        }
        Ok(())
    }
}
