use vorchess_core::{Outcome, Player, Reason};

use crate::round::check_outcome;
use crate::{Entrant, Error, Format, Round, Settings, Standing, Table, name, pairing, standings};

/// The names at each table of a round that is still to come.
pub(crate) type Lineup = Vec<Vec<String>>;

/// A tournament: its players, pairings and results.
///
/// Its serde form is the stored format. That carries a version and is checked as it is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub(crate) settings: Settings,
    pub(crate) players: Vec<Entrant>,
    pub(crate) rounds: Vec<Round>,
    /// The rest of a round robin that has begun. It is stored, so that an event outlives a change
    /// in how schedules are found.
    pub(crate) planned: Vec<Lineup>,
}

impl Event {
    /// An event without players.
    pub fn new(mut settings: Settings) -> Result<Event, Error> {
        settings.title = name::tidy(&settings.title);
        if settings.title.chars().count() > Settings::MAX_TITLE_LENGTH
            || settings.title.contains(char::is_control)
        {
            return Err(Error::BadTitle);
        }
        settings.ruleset()?;
        let rounds = settings.rounds;
        let mut event = Event { settings, players: vec![], rounds: vec![], planned: vec![] };
        rounds.map_or(Ok(()), |rounds| event.set_rounds(rounds))?;
        Ok(event)
    }

    /// The organiser's choices.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The players in order of entry, with those who have withdrawn.
    pub fn players(&self) -> &[Entrant] {
        &self.players
    }

    /// The rounds paired so far. The last is the current one.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// A round that has been paired.
    pub fn round(&self, round: u32) -> Result<&Round, Error> {
        self.rounds.iter().find(|r| r.number == round).ok_or(Error::NoSuchRound(round))
    }

    /// A table of a round that has been paired.
    pub fn table(&self, round: u32, table: u32) -> Result<&Table, Error> {
        let tables = &self.round(round)?.tables;
        tables.iter().find(|t| t.number == table).ok_or(Error::NoSuchTable { round, table })
    }

    /// How many rounds the event will have, if the field stays as it is.
    ///
    /// A round robin has no answer before it starts; [`upcoming`](Event::upcoming) works one out.
    pub fn total_rounds(&self) -> Option<u32> {
        let limit = self.settings.rounds;
        if self.settings.format == Format::Swiss {
            let field = self.rounds.first().map_or(self.present(), |first| first.names().count());
            let halvings = field.max(2).next_power_of_two().ilog2();
            return Some(limit.unwrap_or(halvings.max(self.paired())));
        }
        let all = (self.rounds.len() + self.planned.len()) as u32;
        (!self.rounds.is_empty()).then(|| all.min(limit.unwrap_or(all)))
    }

    /// Whether a round is still to be paired.
    pub fn has_round_left(&self) -> bool {
        self.total_rounds().is_none_or(|total| self.paired() < total)
    }

    /// Whether the last round has been paired, and every round has all its results.
    pub fn is_finished(&self) -> bool {
        !self.has_round_left() && self.rounds.iter().all(Round::is_complete)
    }

    /// The standings, best first, worked out from the results.
    pub fn standings(&self) -> Vec<Standing> {
        standings::compute(self)
    }

    /// Sets the number of rounds, to lengthen a Swiss or to end any event early.
    pub fn set_rounds(&mut self, rounds: u32) -> Result<(), Error> {
        let least = self.paired().max(1);
        if !(least..=Settings::MAX_ROUNDS).contains(&rounds) {
            return Err(Error::BadRoundCount { least });
        }
        self.settings.rounds = Some(rounds);
        Ok(())
    }

    /// Pairs the next round, once the current one has all its results.
    ///
    /// A table against a player who has withdrawn comes with its result, so the games to play are
    /// [`Round::pending`]. The largest fields keep a core busy for a good part of a second.
    pub fn pair(&mut self) -> Result<&Round, Error> {
        self.check_pair()?;
        let lineup = if self.settings.format == Format::Swiss {
            pairing::swiss_round(self)
        } else {
            if self.rounds.is_empty() {
                self.planned = pairing::round_robin_plan(self);
            }
            self.planned.remove(0)
        };
        let index = self.rounds.len();
        self.rounds.push(self.seat(self.paired() + 1, lineup));
        Ok(&self.rounds[index])
    }

    /// Whether [`pair`](Event::pair) would succeed.
    pub fn can_pair(&self) -> bool {
        self.check_pair().is_ok()
    }

    fn check_pair(&self) -> Result<(), Error> {
        // A game of an earlier round may be made up later, so it holds up only the end.
        let passed = if self.has_round_left() { self.rounds.len().saturating_sub(1) } else { 0 };
        if let Some(round) = self.rounds[passed..].iter().rfind(|round| !round.is_complete()) {
            let tables = round.pending().map(|table| table.number).collect();
            return Err(Error::ResultsMissing { round: round.number, tables });
        }
        if !self.has_round_left() {
            return Err(Error::NoRoundLeft);
        }
        // The last player in a round robin that has begun still collects the forfeits.
        let (needed, present) = (self.settings.seats(), self.present());
        if present < needed && self.planned.is_empty() {
            return Err(Error::TooFewPlayers { needed, present });
        }
        Ok(())
    }

    /// Whether [`unpair`](Event::unpair) would succeed.
    pub fn can_unpair(&self) -> bool {
        self.round_to_unpair().is_ok()
    }

    fn round_to_unpair(&self) -> Result<&Round, Error> {
        let last = self.rounds.last().ok_or(Error::NoSuchRound(1))?;
        let entered = |t: &Table| t.outcome.is_some() && t.outcome != self.walkover(&t.players);
        if last.tables.iter().any(entered) {
            return Err(Error::RoundHasResults(last.number));
        }
        Ok(last)
    }

    /// Takes back the current round, if no result has been entered for it.
    pub fn unpair(&mut self) -> Result<(), Error> {
        let last = self.round_to_unpair()?;
        let lineup = last.tables.iter().map(|table| table.players.clone()).collect();
        let same_field = self.players.iter().all(|player| {
            let was_there = last.names().any(|name| *name == player.name);
            was_there != player.withdrawn
        });
        self.rounds.pop();
        if self.is_following_a_plan() && same_field {
            self.planned.insert(0, lineup);
        } else {
            self.plan_afresh();
        }
        Ok(())
    }

    /// The rounds of a round robin that are still to be paired, if the field stays as it is.
    /// A Swiss has none.
    pub fn upcoming(&self) -> Vec<Round> {
        let lineups = match self.settings.format {
            Format::Swiss => vec![],
            _ if self.rounds.is_empty() => pairing::round_robin_plan(self),
            _ => self.planned.clone(),
        };
        let numbers = self.paired() + 1..=self.settings.rounds.unwrap_or(u32::MAX);
        numbers.zip(lineups).map(|(number, lineup)| self.seat(number, lineup)).collect()
    }

    /// Enters or corrects a result in any round, and returns the one it replaces.
    ///
    /// `Outcome::draw(Reason::Forfeit)` says that nobody came: all lose and none scores.
    pub fn record(
        &mut self,
        round: u32,
        table: u32,
        outcome: Outcome,
    ) -> Result<Option<Outcome>, Error> {
        check_outcome(self.settings.variant, outcome)?;
        Ok(self.outcome_mut(round, table)?.replace(outcome))
    }

    /// Removes a result, and returns it.
    pub fn clear_result(&mut self, round: u32, table: u32) -> Result<Option<Outcome>, Error> {
        Ok(self.outcome_mut(round, table)?.take())
    }

    fn outcome_mut(&mut self, round: u32, table: u32) -> Result<&mut Option<Outcome>, Error> {
        self.table(round, table)?;
        Ok(&mut self.rounds[round as usize - 1].tables[table as usize - 1].outcome)
    }

    pub(crate) fn has_been_paired(&self, name: &str) -> bool {
        self.rounds.iter().flat_map(Round::names).any(|other| other == name)
    }

    fn paired(&self) -> u32 {
        self.rounds.len() as u32
    }

    fn present(&self) -> usize {
        self.players.iter().filter(|player| !player.withdrawn).count()
    }

    pub(crate) fn is_following_a_plan(&self) -> bool {
        self.settings.format != Format::Swiss && !self.rounds.is_empty()
    }

    pub(crate) fn plan_afresh(&mut self) {
        self.planned =
            if self.is_following_a_plan() { pairing::round_robin_plan(self) } else { vec![] };
    }

    /// The result of a table for two that a withdrawal decides.
    fn walkover(&self, players: &[String]) -> Option<Outcome> {
        let gone = |name: &String| self.players.iter().any(|p| p.withdrawn && p.name == *name);
        let [white, black] = players else { return None };
        match (gone(white), gone(black)) {
            (false, false) => None,
            (false, true) => Some(Outcome::win(Player::White, Reason::Forfeit)),
            (true, false) => Some(Outcome::win(Player::Black, Reason::Forfeit)),
            (true, true) => Some(Outcome::draw(Reason::Forfeit)),
        }
    }

    fn seat(&self, number: u32, lineup: Lineup) -> Round {
        let byes = (self.players.iter())
            .filter(|p| !p.withdrawn && !lineup.iter().flatten().any(|name| *name == p.name))
            .map(|player| player.name.clone())
            .collect();
        let tables = (1..)
            .zip(lineup)
            .map(|(number, players)| Table { number, outcome: self.walkover(&players), players })
            .collect();
        Round { number, tables, byes }
    }
}
