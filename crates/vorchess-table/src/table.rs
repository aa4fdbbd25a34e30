//! The state of a table, and how events change it.

use serde::{Deserialize, Serialize};
use vorchess_core::{Departure, Game, Outcome, Player, Ply, Points, Reason};
use vorchess_notation::parse_move;

use crate::clock::{Banks, Stopwatch};
use crate::event::{Change, StoredTerms};
use crate::offers::Offers;
use crate::{
    BadEvent, Event, Invalid, Occupant, OfferKind, Refusal, Terms, TimeControl, Timestamp,
};

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// A seat is free.
    Waiting,
    /// The game is on.
    Playing,
    /// The game has a result.
    Finished,
    /// The game was called off, and has no result.
    Aborted,
}

/// What the table knows of a ply beyond the move itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlyNote {
    /// The event that made it.
    pub(crate) seq: u32,
    /// The clocks after it.
    pub(crate) banks: Banks,
}

/// A game being played. See the [crate] for an example.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) terms: Terms,
    pub(crate) game: Game,
    pub(crate) opened_at: Timestamp,
    pub(crate) seats: [Option<Occupant>; 3],
    pub(crate) departures: [Option<Departure>; 3],
    pub(crate) arrived: [bool; 3],
    pub(crate) seq: u32,
    /// The last event that changed the board or who is playing. Offers do not, so that one cannot
    /// make the opponent's move stale.
    pub(crate) board_seq: u32,
    /// The last event at which a player left or went out.
    pub(crate) players_seq: u32,
    pub(crate) notes: Vec<PlyNote>,
    pub(crate) banks: Banks,
    pub(crate) watch: Stopwatch,
    pub(crate) offers: Offers,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) aborted: bool,
    pub(crate) rematch_agreed: bool,
    pub(crate) next_game: Option<String>,
}

impl Table {
    /// A table with every seat free, and the first event of its log.
    pub fn open(terms: Terms, now: Timestamp) -> (Table, Event) {
        let event = Event::new(now, Change::Opened(StoredTerms::new(&terms)));
        (Table::from_terms(terms, now), event)
    }

    /// A table with these seats taken, and its log.
    pub fn with_seats(
        terms: Terms,
        seats: impl IntoIterator<Item = (Player, Occupant)>,
        now: Timestamp,
    ) -> Result<(Table, Vec<Event>), Refusal> {
        let (mut table, opened) = Table::open(terms, now);
        let mut log = vec![opened];
        for (player, occupant) in seats {
            let (_, seated) = table.join(Some(player), occupant, now)?;
            table.apply(&seated).map_err(Invalid::Event)?;
            log.push(seated);
        }
        Ok((table, log))
    }

    fn from_terms(terms: Terms, now: Timestamp) -> Table {
        let game = Game::from_position(terms.start.clone());
        Table {
            outcome: game.outcome(),
            game,
            opened_at: now,
            seats: [None, None, None],
            departures: [None; 3],
            arrived: [false; 3],
            seq: 1,
            board_seq: 1,
            players_seq: 1,
            notes: Vec::new(),
            banks: [terms.clock.initial_ms().unwrap_or(0); 3],
            watch: Stopwatch::start(now),
            offers: Offers::default(),
            aborted: false,
            rematch_agreed: false,
            next_game: None,
            terms,
        }
    }

    /// Rebuilds a table from its whole log.
    pub fn replay<'a>(events: impl IntoIterator<Item = &'a Event>) -> Result<Table, BadEvent> {
        let mut events = events.into_iter();
        let first = events.next().ok_or_else(|| BadEvent::unfit("it is empty"))?;
        first.check_version()?;
        let Change::Opened(stored) = &first.change else {
            return Err(BadEvent::unfit("its beginning is missing"));
        };
        let mut table = Table::from_terms(stored.terms()?, first.at);
        events.try_for_each(|event| table.apply(event))?;
        Ok(table)
    }

    /// Applies the next event. One that this table has just decided always applies.
    pub fn apply(&mut self, event: &Event) -> Result<(), BadEvent> {
        event.check_version()?;
        let at = event.at;
        let is_over = matches!(self.status(), Status::Finished | Status::Aborted);
        match &event.change {
            Change::Opened(_) => return Err(BadEvent::unfit("it begins twice")),
            Change::Offered { offer, by } => self.offers.make(*offer, by, self.seq + 1),
            Change::Consented { offer, by } => self.offers.consent(*offer, by),
            Change::Declined { offer, by } => self.offers.decline(*offer, by.map(|by| by.0)),
            Change::RematchAgreed => {
                self.offers.remove(OfferKind::Rematch);
                self.rematch_agreed = true;
            }
            Change::Arrived { seats } => {
                seats.iter().for_each(|seat| self.arrived[seat.0.index()] = true);
            }
            Change::Continued { game } => self.next_game = Some(game.clone()),
            Change::Seated { color, occupant } => {
                self.seats[color.0.index()] = Some(occupant.clone());
                self.begin_turn(at);
            }
            Change::Renamed { color, occupant } => {
                self.seats[color.0.index()] = Some(occupant.clone());
            }
            // A recorded game may go on past a draw by rule. The game refuses any other late move.
            change if is_over && (self.aborted || !matches!(change, Change::Moved { .. })) => {
                return Err(BadEvent::unfit("play goes on after the end"));
            }
            Change::Interrupted { since } => self.watch = self.watch.skip(*since, at),
            Change::Moved { long, lag_ms } => self.apply_move(long, at, lag_ms.unwrap_or(0))?,
            Change::Left { color, how } => self.apply_departure(color.0, (*how).into(), at)?,
            Change::TookBack { to_ply } => self.apply_takeback(*to_ply as usize, at),
            Change::DrawAgreed => {
                let banks = self.banks_at(at);
                self.game.agree_draw().map_err(BadEvent::unfit)?;
                self.banks = banks;
                self.begin_turn(at);
            }
            Change::Aborted => {
                self.aborted = true;
                self.begin_turn(at);
            }
        }
        self.seq += 1;
        Ok(())
    }

    fn apply_move(&mut self, long: &str, at: Timestamp, lag_ms: u32) -> Result<(), BadEvent> {
        let mv = parse_move(self.game.position(), long).map_err(BadEvent::unfit)?;
        let (mover, mut banks) = (self.turn(), self.banks_at(at.saturating_sub(lag_ms.into())));
        if self.running_clock().is_some() {
            banks[mover.index()] = self.terms.clock.after_move(banks[mover.index()]);
        }
        self.game.replay(Ply::Move(mv)).map_err(BadEvent::unfit)?;
        self.banks = banks;
        self.offers.moved(mover);
        self.begin_turn(at);
        Ok(())
    }

    fn apply_departure(
        &mut self,
        player: Player,
        departure: Departure,
        at: Timestamp,
    ) -> Result<(), BadEvent> {
        let (on_turn, banks) = (player == self.turn(), self.banks_at(at));
        self.game.leave(player, departure).map_err(BadEvent::unfit)?;
        self.departures[player.index()] = Some(departure);
        self.players_seq = self.seq + 1;
        self.offers.clear();
        // T6: otherwise the player to move thinks on, on the same clock.
        if on_turn || self.game.outcome().is_some() {
            self.banks = banks;
            self.begin_turn(at);
        }
        Ok(())
    }

    fn apply_takeback(&mut self, to_ply: usize, at: Timestamp) {
        while self.game.plies().len() > to_ply {
            self.game.undo();
        }
        self.notes.truncate(to_ply);
        let initial = [self.terms.clock.initial_ms().unwrap_or(0); 3];
        self.banks = self.notes.last().map_or(initial, |note| note.banks);
        self.offers.clear();
        self.begin_turn(at);
    }

    /// Brings everything up to date after the event being applied has changed the game.
    fn begin_turn(&mut self, at: Timestamp) {
        self.board_seq = self.seq + 1;
        let note = PlyNote { seq: self.board_seq, banks: self.banks };
        self.notes.resize(self.game.plies().len(), note);
        self.watch = Stopwatch::start(at);
        self.outcome = self.game.outcome();
        let someone_went_out = matches!(self.game.positions(),
            [.., before, after] if before.players().len() != after.players().len());
        if someone_went_out {
            self.players_seq = self.board_seq;
        }
        if self.outcome.is_some() || self.aborted || someone_went_out {
            self.offers.clear();
        }
    }

    /// How many events the log holds.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    /// When the table was opened.
    pub fn opened_at(&self) -> Timestamp {
        self.opened_at
    }

    /// What was settled before the game.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The moves and positions.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How far the game has got.
    pub fn status(&self) -> Status {
        if self.aborted {
            Status::Aborted
        } else if self.free_seats().next().is_some() {
            Status::Waiting
        } else if self.outcome.is_some() {
            Status::Finished
        } else {
            Status::Playing
        }
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The seats, in the order of play.
    pub fn players(&self) -> &[Player] {
        self.terms.start.players()
    }

    /// Who sits in a seat.
    pub fn occupant(&self, player: Player) -> Option<&Occupant> {
        self.seats[player.index()].as_ref()
    }

    /// The seats of the person whom the host knows by [this key](Occupant::with_key).
    pub fn seats_with_key(&self, key: &str) -> Vec<Player> {
        self.seats_where(|occupant| occupant.has_key(key))
    }

    /// The seats of the account with this id, and any that share a device with one of them.
    pub fn seats_of_account(&self, id: &str) -> Vec<Player> {
        let own = || self.seats.iter().flatten().filter(|occupant| occupant.has_account(id));
        self.seats_where(|it| it.has_account(id) || own().any(|own| own.shares_key_with(it)))
    }

    /// The seats that people hold: those of the viewer, when all play on one device.
    pub fn human_seats(&self) -> Vec<Player> {
        self.seats_where(|occupant| occupant.level().is_none())
    }

    pub(crate) fn seats_where(&self, test: impl Fn(&Occupant) -> bool) -> Vec<Player> {
        let players = self.players().iter().copied();
        players.filter(|&player| self.occupant(player).is_some_and(&test)).collect()
    }

    pub(crate) fn free_seats(&self) -> impl Iterator<Item = Player> {
        self.players().iter().copied().filter(|&player| self.occupant(player).is_none())
    }

    pub(crate) fn turn(&self) -> Player {
        self.game.position().turn()
    }

    /// Whether `player` is in the game and has not given up.
    pub(crate) fn is_playing(&self, player: Player) -> bool {
        self.game.position().is_in(player) && self.departures[player.index()].is_none()
    }

    /// What put `player` out, if that happened in this game.
    pub(crate) fn out_by(&self, player: Player) -> Option<Reason> {
        let positions = self.game.positions();
        let ply = positions.partition_point(|position| position.is_in(player)).checked_sub(1)?;
        Some(match *self.game.plies().get(ply)? {
            Ply::Leave(leaver, departure) if leaver == player => departure.into(),
            Ply::Move(mv) if positions[ply].put_out_by_stalemate(mv) == Some(player) => {
                Reason::Stalemate
            }
            _ => Reason::Checkmate,
        })
    }

    pub(crate) fn has_moved(&self, player: Player) -> bool {
        // Every first move is among the first plies, one for each seat.
        let opening = self.game.plies().iter().zip(self.game.positions()).take(3);
        opening
            .into_iter()
            .any(|(ply, before)| matches!(ply, Ply::Move(_)) && before.turn() == player)
    }

    /// Whether `player` is the computer, has moved or has been [seen](Table::arrival) at the table.
    pub fn has_come(&self, player: Player) -> bool {
        let is_computer = self.occupant(player).is_some_and(|occupant| occupant.level().is_some());
        is_computer || self.arrived[player.index()] || self.has_moved(player)
    }

    pub(crate) fn everyone_has_moved(&self) -> bool {
        self.players().iter().all(|&player| self.has_moved(player) || !self.is_playing(player))
    }

    /// Whose clock is running. Clocks start once every player has moved.
    pub fn running_clock(&self) -> Option<Player> {
        let timed = self.terms.clock != TimeControl::Unlimited;
        (timed && self.status() == Status::Playing && self.everyone_has_moved())
            .then(|| self.turn())
    }

    pub(crate) fn banks_at(&self, now: Timestamp) -> Banks {
        let mut banks = self.banks;
        if let Some(player) = self.running_clock() {
            banks[player.index()] = self.watch.left_ms(banks[player.index()], now);
        }
        banks
    }

    /// What the clock of `player` shows, if the game has clocks.
    pub fn time_left_ms(&self, player: Player, now: Timestamp) -> Option<u32> {
        self.terms.clock.initial_ms().map(|_| self.banks_at(now)[player.index()])
    }

    /// How long the player to move has for a first move that would forfeit if it came late.
    pub(crate) fn first_move_allowance(&self) -> Option<u32> {
        let due = self.status() == Status::Playing && !self.has_moved(self.turn());
        self.terms.first_move_ms.filter(|_| due)
    }

    /// How long the person to move has for a first move, before the game is called off.
    pub(crate) fn call_off_allowance(&self) -> Option<u32> {
        let allowance = self.terms.call_off_ms?;
        let is_person = self.occupant(self.turn())?.level().is_none();
        let due = self.status() == Status::Playing && !self.has_moved(self.turn());
        (due && is_person).then_some(allowance)
    }

    /// When the host must next call [`Table::expire`].
    pub fn deadline(&self) -> Option<Timestamp> {
        let on_clock = self.running_clock().map(|player| self.banks[player.index()]);
        let first_move = || self.call_off_allowance().or(self.first_move_allowance());
        on_clock.or_else(first_move).map(|allowance| self.watch.deadline(allowance))
    }

    /// The score of the occupant of a seat over this series of rematches, this game included.
    pub fn score(&self, player: Player) -> Points {
        let now = self.outcome.map(|outcome| self.terms.scoring.points(outcome, player));
        self.terms.score_before[player.index()] + now.unwrap_or(Points::ZERO)
    }
}
