//! Turning what players and hosts want into events. Nothing here changes a table but `act`.

use vorchess_core::Player;
use vorchess_protocol::colors;

use crate::event::{Change, How};
use crate::{Action, Event, Invalid, NotAllowed, Occupant, Refusal, Status, Table, Timestamp};
use vorchess_notation::{long, parse_move};
use vorchess_protocol::Color;

impl Table {
    /// Decides to seat `occupant` in `seat`, or in the first free one in the order of play.
    pub fn join(
        &self,
        seat: Option<Player>,
        occupant: Occupant,
        now: Timestamp,
    ) -> Result<(Player, Event), Refusal> {
        if self.aborted {
            return Err(Refusal::Over);
        }
        let player = match seat {
            None => self.free_seats().next().ok_or(Refusal::Full)?,
            Some(player) if !self.players().contains(&player) => {
                return Err(Invalid::NoSuchSeat(player).into());
            }
            Some(player) if self.occupant(player).is_some() => {
                return Err(Refusal::SeatTaken(player));
            }
            Some(player) => player,
        };
        if self.terms.rated {
            let account = occupant.account().ok_or(NotAllowed::RatedWithoutAccount)?;
            if !self.seats_of_account(&account.id).is_empty() {
                return Err(NotAllowed::RatedAgainstOneself.into());
            }
        }
        Ok((player, Event::new(now, Change::Seated { color: Color(player), occupant })))
    }

    /// Decides an action of the person who holds `seats`, which are several when people share a
    /// device. The host stores the event and then [applies](Table::apply) it.
    pub fn decide(
        &self,
        seats: &[Player],
        action: &Action,
        now: Timestamp,
    ) -> Result<Event, Refusal> {
        if seats.is_empty() || seats.iter().any(|&seat| self.occupant(seat).is_none()) {
            return Err(Refusal::NotSeated);
        }
        if self.expire(now).is_some() {
            return Err(Refusal::OutOfTime(self.turn()));
        }
        let change = match *action {
            Action::Move { ref text, seq } => self.decide_move(seats, text, seq),
            Action::Offer { offer, seq } => self.decide_offer(seats, offer, seq),
            Action::Accept { offer, seq } => self.decide_accept(seats, offer, seq),
            Action::Decline { offer, seq } => self.decide_decline(seats, offer, seq),
            Action::Resign { seq } => self.decide_resign(seats, seq),
            Action::Abort => self.decide_abort(seats),
        }?;
        Ok(Event::new(now, change))
    }

    /// [Decides](Table::decide) and applies at once, for a host that need not store first.
    pub fn act(
        &mut self,
        seats: &[Player],
        action: &Action,
        now: Timestamp,
    ) -> Result<Event, Refusal> {
        let event = self.decide(seats, action, now)?;
        self.apply(&event).map_err(Invalid::Event)?;
        Ok(event)
    }

    /// The fall of a flag, or what follows a missing first move, if the [deadline](Table::deadline)
    /// has come. The event carries the time of the deadline, however late the host asks.
    pub fn expire(&self, now: Timestamp) -> Option<Event> {
        let deadline = self.deadline().filter(|&deadline| deadline <= now)?;
        if self.call_off_allowance().is_some() {
            return Some(Event::new(deadline, Change::Aborted));
        }
        let how = if self.running_clock().is_some() { How::Time } else { How::Forfeit };
        Some(Event::new(deadline, Change::Left { color: Color(self.turn()), how }))
    }

    /// Charges nobody for the time from `since` to `now`, when the host was not running.
    ///
    /// There is no event if no time was being counted.
    pub fn interruption(&self, since: Timestamp, now: Timestamp) -> Option<Event> {
        self.deadline().map(|_| Event::new(now, Change::Interrupted { since }))
    }

    /// Notes that the holder of `seats` has come to a game in which a no-show forfeits, so that a
    /// win by forfeit can be told from a table that nobody came to.
    pub fn arrival(&self, seats: &[Player], now: Timestamp) -> Option<Event> {
        let matters = self.terms.first_move_ms.is_some() && self.status() == Status::Playing;
        (matters && seats.iter().any(|&seat| !self.has_come(seat)))
            .then(|| Event::new(now, Change::Arrived { seats: colors(seats) }))
    }

    /// Corrects a name on the host's authority. There is no event if the seat has it already.
    pub fn rename(
        &self,
        player: Player,
        name: &str,
        now: Timestamp,
    ) -> Result<Option<Event>, Refusal> {
        let renamed = self.occupant(player).map(|occupant| occupant.clone().named(name));
        Ok(renamed.transpose()?.and_then(|occupant| self.reseat(player, occupant, now)))
    }

    /// Corrects who has a seat on the host's authority. There is no event if nothing changes.
    pub fn reseat(&self, player: Player, occupant: Occupant, now: Timestamp) -> Option<Event> {
        (*self.occupant(player)? != occupant)
            .then(|| Event::new(now, Change::Renamed { color: Color(player), occupant }))
    }

    /// Calls off an unfinished game on the host's authority, as when an organiser enters its result.
    pub fn cancel(&self, now: Timestamp) -> Option<Event> {
        let unfinished = matches!(self.status(), Status::Waiting | Status::Playing);
        unfinished.then(|| Event::new(now, Change::Aborted))
    }

    /// Refuses a `seq` from before `oldest` or from the future.
    pub(crate) fn require_current(&self, seq: Option<u32>, oldest: u32) -> Result<(), Refusal> {
        match seq {
            Some(seq) if !(oldest..=self.seq).contains(&seq) => Err(Refusal::Stale(self.seq)),
            _ => Ok(()),
        }
    }

    pub(crate) fn require_playing(&self) -> Result<(), Refusal> {
        match self.status() {
            Status::Playing => Ok(()),
            Status::Waiting => Err(Refusal::NotStarted),
            Status::Finished | Status::Aborted => Err(Refusal::Over),
        }
    }

    pub(crate) fn require_turn(&self, seats: &[Player]) -> Result<(), Refusal> {
        self.require_playing()?;
        if seats.contains(&self.turn()) { Ok(()) } else { Err(Refusal::NotYourTurn(self.turn())) }
    }

    /// The seat that acts for the holder of `seats`: the one to move, or else any still playing.
    pub(crate) fn acting_seat(&self, seats: &[Player]) -> Result<Player, Refusal> {
        let playing = seats.iter().copied().filter(|&seat| self.is_playing(seat));
        playing.min_by_key(|&seat| seat != self.turn()).ok_or(NotAllowed::PlayerIsOut.into())
    }

    fn decide_move(
        &self,
        seats: &[Player],
        text: &str,
        seq: Option<u32>,
    ) -> Result<Change, Refusal> {
        self.require_current(seq, self.board_seq)?;
        self.require_turn(seats)?;
        Ok(Change::Moved {
            long: long::write(parse_move(self.game.position(), text)?),
            lag_ms: None,
        })
    }

    pub(crate) fn decide_resign(
        &self,
        seats: &[Player],
        seq: Option<u32>,
    ) -> Result<Change, Refusal> {
        self.require_playing()?;
        // On a shared device the turn decides who resigns.
        let turn_seq = if seats.len() > 1 { self.board_seq } else { 0 };
        self.require_current(seq, turn_seq.max(self.players_seq))?;
        Ok(Change::Left { color: Color(self.acting_seat(seats)?), how: How::Resignation })
    }

    pub(crate) fn decide_abort(&self, seats: &[Player]) -> Result<Change, Refusal> {
        if self.status() != Status::Waiting {
            self.require_playing()?;
        }
        self.acting_seat(seats)?;
        if self.terms.strict {
            Err(NotAllowed::AbortInTournament.into())
        } else if self.everyone_has_moved() {
            Err(NotAllowed::LateAbort.into())
        } else {
            Ok(Change::Aborted)
        }
    }
}
