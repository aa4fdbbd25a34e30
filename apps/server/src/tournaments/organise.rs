//! Creating and changing a tournament.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use vorchess_core::{Outcome, Reason, Scoring};
use vorchess_protocol::house_rules;
use vorchess_table::{ClockSpec, Refusal, TimeControl, Timestamp};
use vorchess_tournament::{Event, Format, Settings};

use super::document::{Consequences, FORMAT_VERSION, GameLink, Tournament};
use super::error::Error;
use super::wire::{NewTournament, OrganiserAction, ScoringId};
use crate::games::Opening;
use crate::secret;

const DAY_MS: u32 = 86_400_000;
const DEFAULT_NO_SHOW_MS: u32 = 5 * 60_000;
const NO_SHOW_MS: RangeInclusive<u32> = 1_000..=14 * DAY_MS;

impl Tournament {
    pub(super) fn new(
        id: &str,
        organiser_key: &str,
        new: NewTournament,
    ) -> Result<Tournament, Error> {
        let variant = new.variant.map(|id| id.0).unwrap_or_default();
        let mut settings = Settings::new(variant, new.format.unwrap_or(Format::Swiss));
        settings.title = new.title.unwrap_or_default();
        settings.house_rules = house_rules(&new.house.unwrap_or_default());
        settings.rounds = new.rounds;
        settings.seed = new.seed.unwrap_or_else(secret::luck).into();
        match new.scoring {
            Some(ScoringId::TwoOneZero) if !variant.is_round() => {
                return Err(Error::ForeignScoring);
            }
            Some(ScoringId::OneHalfZero) => settings.scoring = Scoring::OneHalfZero,
            _ => {}
        }
        let clock = new.clock.map_or(Ok(TimeControl::Unlimited), ClockSpec::time_control)?;
        let no_show_ms = new.no_show_ms.unwrap_or(match clock {
            TimeControl::DaysPerMove { days } => days * DAY_MS,
            _ => DEFAULT_NO_SHOW_MS,
        });
        if !NO_SHOW_MS.contains(&no_show_ms) {
            let (least, most) = NO_SHOW_MS.into_inner();
            return Err(Error::NoShowTime { least, most });
        }
        Ok(Tournament {
            version: if settings.house_rules.is_empty() { 1 } else { FORMAT_VERSION },
            id: id.to_owned(),
            seq: 0,
            organiser_key: organiser_key.to_owned(),
            clock,
            online: new.online.unwrap_or(true),
            no_show_ms,
            entries_open: true,
            occupants: BTreeMap::new(),
            games: Vec::new(),
            changed_at: BTreeMap::new(),
            event: Event::new(settings)?,
        })
    }

    /// Carries out an action, unless what it is about has changed since the view `seen`.
    pub(super) fn organise(
        &mut self,
        action: OrganiserAction,
        seen: Option<u32>,
        now: Timestamp,
    ) -> Result<Consequences, Error> {
        use OrganiserAction as A;
        seen.map_or(Ok(()), |seq| self.require_unchanged(&action, seq))?;
        self.note_action(&action);
        let mut consequences = Consequences::default();
        match action {
            A::AddPlayer { name } => drop(self.event.add_player(&name)?),
            A::AddComputer { level, name } => self.add_computer(level, name.as_deref())?,
            A::Rename { name, new_name } => consequences.renamed = self.rename(&name, &new_name)?,
            A::Withdraw { name } => {
                self.event.withdraw(&name)?;
                self.occupants.retain(|name, _| self.event.player(name).is_ok());
            }
            A::Reinstate { name } => self.event.reinstate(&name)?,
            A::FreeName { name } => self.free_name(&name)?,
            A::SetEntries { open } => self.entries_open = open,
            A::SetRounds { rounds } => self.event.set_rounds(rounds)?,
            A::StartRound { round } => consequences.created = self.start_round(round, now)?,
            A::UndoRound => {
                self.event.unpair()?;
                let kept = self.event.rounds().len() as u32;
                let undone = self.games.extract_if(.., |link| link.round > kept);
                consequences.cancelled = undone.map(|link| link.game).collect();
            }
            A::SetResult { round, table, winner, reason } => {
                let outcome =
                    self.outcome(round, table, winner.as_deref(), reason.map(|id| id.0))?;
                self.event.record(round, table, outcome)?;
                let at_table = |link: &&mut GameLink| (link.round, link.table) == (round, table);
                if let Some(link) = self.games.iter_mut().find(at_table) {
                    link.settled = true;
                    consequences.cancelled.push(link.game.clone());
                }
            }
            A::ClearResult { round, table } => drop(self.event.clear_result(round, table)?),
        }
        Ok(consequences)
    }

    fn outcome(
        &self,
        round: u32,
        table: u32,
        winner: Option<&str>,
        reason: Option<Reason>,
    ) -> Result<Outcome, Error> {
        let seats = self.event.table(round, table)?;
        let Some(name) = winner else {
            return Ok(Outcome::draw(reason.unwrap_or(Reason::Agreement)));
        };
        let stranger = || Error::NotAtTable { name: name.to_owned(), table };
        let winner = seats.color_of(name).ok_or_else(stranger)?;
        Ok(Outcome::win(winner, reason.ok_or(Error::WinWithoutReason)?))
    }

    fn start_round(
        &mut self,
        expected: Option<u32>,
        now: Timestamp,
    ) -> Result<Vec<Opening>, Error> {
        let next = self.event.rounds().len() as u32 + 1;
        if expected.is_some_and(|round| round != next) {
            return Err(Refusal::Stale(self.seq).into());
        }
        let round = self.event.pair()?.clone();
        self.create_games(&round, now)
    }
}
