//! Creating and changing a tournament.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use vorchess_core::{Outcome, Position, Reason, Scoring};
use vorchess_table::{ClockSpec, Occupant, Refusal, Table, Terms, TimeControl};
use vorchess_tournament::{Event, Format, Round, Settings};

use super::wire::{NewTournament, OrganiserAction, ScoringId};
use super::{Consequences, FORMAT_VERSION, GameLink, Tournament};
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::secret;
use crate::store::{Append, Listing};

const DAY_MS: u32 = 86_400_000;
const DEFAULT_NO_SHOW_MS: u32 = 5 * 60_000;
const NO_SHOW_MS: RangeInclusive<u32> = 1_000..=14 * DAY_MS;
/// One event must not fill the queue for the engines.
const MOST_COMPUTERS: usize = 32;

impl Tournament {
    pub(crate) fn new(id: &str, organiser_key: &str, new: NewTournament) -> ApiResult<Tournament> {
        let variant = new.variant.map(|id| id.0).unwrap_or_default();
        let mut settings = Settings::new(variant, new.format.unwrap_or(Format::Swiss));
        settings.title = new.title.unwrap_or_default();
        settings.rounds = new.rounds;
        settings.seed = new.seed.unwrap_or_else(secret::luck).into();
        match new.scoring {
            Some(ScoringId::TwoOneZero) if !variant.is_round() => {
                return Err(ApiError::invalid("the 2-1-0 scoring is for the round boards"));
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
            return Err(ApiError::invalid(format!("no_show_ms is {least} to {most}")));
        }
        Ok(Tournament {
            version: FORMAT_VERSION,
            id: id.to_owned(),
            seq: 0,
            organiser_key: organiser_key.to_owned(),
            clock,
            online: new.online.unwrap_or(true),
            no_show_ms,
            entries_open: true,
            occupants: BTreeMap::new(),
            games: Vec::new(),
            event: Event::new(settings)?,
        })
    }

    /// Enters a person who holds the token with `key`.
    pub(crate) fn join(&mut self, name: &str, key: &str) -> ApiResult<()> {
        if !self.entries_open || self.event.is_finished() {
            return Err(Refusal::NotAllowed("entries are closed; ask the organiser").into());
        }
        self.enter(Occupant::human(name)?.with_key(key))
    }

    fn enter(&mut self, occupant: Occupant) -> ApiResult<()> {
        let name = self.event.add_player(occupant.name())?.name.clone();
        let occupant = occupant.named(&name)?;
        self.occupants.insert(name, occupant);
        Ok(())
    }

    pub(crate) fn organise(
        &mut self,
        action: OrganiserAction,
        app: &App,
    ) -> ApiResult<Consequences> {
        use OrganiserAction as A;
        let mut consequences = Consequences::default();
        match action {
            A::AddPlayer { name } => drop(self.event.add_player(&name)?),
            A::AddComputer { level, name } => self.add_computer(level, name.as_deref())?,
            A::Rename { name, new_name } => self.rename(&name, &new_name)?,
            A::Withdraw { name } => {
                self.event.withdraw(&name)?;
                self.occupants.retain(|name, _| self.event.player(name).is_ok());
            }
            A::Reinstate { name } => self.event.reinstate(&name)?,
            A::SetEntries { open } => self.entries_open = open,
            A::SetRounds { rounds } => self.event.set_rounds(rounds)?,
            A::StartRound { round } => consequences.created = self.start_round(round, app)?,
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

    fn add_computer(&mut self, level: u8, name: Option<&str>) -> ApiResult<()> {
        if self.occupants.values().filter_map(Occupant::level).count() >= MOST_COMPUTERS {
            return Err(ApiError::invalid(format!("an event takes {MOST_COMPUTERS} computers")));
        }
        let computer = Occupant::computer(level)?;
        let mut name = name.unwrap_or(computer.name()).to_owned();
        let base = name.clone();
        for number in 2.. {
            if self.event.player(&name).is_err() {
                break;
            }
            name = format!("{base} ({number})");
        }
        self.enter(computer.named(&name)?)
    }

    fn rename(&mut self, name: &str, new_name: &str) -> ApiResult<()> {
        let old_name = self.event.player(name)?.name.clone();
        self.event.rename(name, new_name)?;
        if let Some(occupant) = self.occupants.remove(&old_name) {
            let new_name = &self.event.player(new_name)?.name;
            self.occupants.insert(new_name.clone(), occupant.named(new_name)?);
        }
        Ok(())
    }

    fn outcome(
        &self,
        round: u32,
        table: u32,
        winner: Option<&str>,
        reason: Option<Reason>,
    ) -> ApiResult<Outcome> {
        let seats = self.event.table(round, table)?;
        let Some(name) = winner else {
            return Ok(Outcome::draw(reason.unwrap_or(Reason::Agreement)));
        };
        let stranger = || ApiError::invalid(format!("{name} does not play at table {table}"));
        let unsaid = || ApiError::invalid("a win needs its reason, which decides the points");
        Ok(Outcome::win(seats.color_of(name).ok_or_else(stranger)?, reason.ok_or_else(unsaid)?))
    }

    fn start_round(&mut self, expected: Option<u32>, app: &App) -> ApiResult<Vec<Append>> {
        let next = self.event.rounds().len() as u32 + 1;
        if expected.is_some_and(|round| round != next) {
            return Err(Refusal::Stale(self.seq).into());
        }
        let round = self.event.pair()?.clone();
        self.create_games(&round, app)
    }

    /// A game for each table whose players can all play here. The rest use a wooden board.
    fn create_games(&mut self, round: &Round, app: &App) -> ApiResult<Vec<Append>> {
        let settings = self.event.settings();
        let mut terms = Terms::new(Position::new(settings.variant), self.clock);
        (terms.scoring, terms.strict) = (settings.scoring, true);
        terms.first_move_ms = Some(self.no_show_ms);
        let listing = Listing { public: false, tournament: Some(self.id.clone()) };
        let mut created = Vec::new();
        for table in round.pending() {
            let seat = |(player, name)| Some((player, self.occupants.get(name)?.clone()));
            let Some(seats) = table.seats().map(seat).collect::<Option<Vec<_>>>() else { continue };
            // Nobody sets up a wooden board to play the computer.
            if !self.online && seats.iter().all(|(_, occupant)| occupant.level().is_none()) {
                continue;
            }
            let (game, (opened, log)) =
                (secret::new_id(), Table::with_seats(terms.clone(), seats, app.now())?);
            created.push(app.append(&game, &listing, &opened, &log)?);
            let (round, table) = (round.number, table.number);
            self.games.push(GameLink { round, table, game, settled: false });
        }
        Ok(created)
    }
}
