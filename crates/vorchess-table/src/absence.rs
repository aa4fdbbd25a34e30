//! What those who stay may do about a player who has gone. The host knows who has, and since when.

use vorchess_core::Player;
use vorchess_protocol::Color;

use crate::event::{Change, How};
use crate::{Event, NotAllowed, Refusal, Table, TimeControl, Timestamp};

const SHORTEST_WAIT_MS: u32 = 20_000;
const LONGEST_WAIT_MS: u32 = 180_000;

impl Table {
    /// How long `player` may be away before the others can claim the game: a tenth of the clock,
    /// within bounds. `None` where people come and go, or a tournament's rules hold.
    pub fn longest_absence_ms(&self, player: Player) -> Option<u32> {
        let TimeControl::Increment { initial_ms, .. } = self.terms.clock else { return None };
        let is_person = self.occupant(player)?.level().is_none();
        let is_under_way = self.running_clock().is_some() && !self.terms.strict;
        (is_person && is_under_way && self.is_playing(player))
            .then(|| (initial_ms / 10).clamp(SHORTEST_WAIT_MS, LONGEST_WAIT_MS))
    }

    /// Decides the claim of the holder of `seats`, given how long each player has been away. One
    /// absent player forfeits, or with `draw` the game is drawn.
    pub fn claim(
        &self,
        seats: &[Player],
        away_ms: impl Fn(Player) -> u64,
        draw: bool,
        now: Timestamp,
    ) -> Result<Event, Refusal> {
        if seats.is_empty() {
            return Err(Refusal::NotSeated);
        }
        self.require_playing()?;
        self.acting_seat(seats)?;
        let has_gone = |&player: &Player| {
            self.longest_absence_ms(player).is_some_and(|ms| away_ms(player) >= ms.into())
        };
        let players = self.players().iter().copied();
        let mut others = players.filter(|&it| self.is_playing(it) && !seats.contains(&it));
        let gone = others.clone().find(has_gone).ok_or(NotAllowed::NobodyAway)?;
        let change = match draw {
            false => Change::Left { color: Color(gone), how: How::Forfeit },
            true if others.all(|other| has_gone(&other)) => Change::DrawAgreed,
            true => return Err(NotAllowed::DrawWithOthersPresent.into()),
        };
        Ok(Event::new(now, change))
    }
}
