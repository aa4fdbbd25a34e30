use std::time::Duration;

use vorchess_core::{Game, Ply};
use vorchess_notation::long;
use vorchess_notation::pgn::Record;
use vorchess_protocol::Color;

use crate::clock::DAY_MS;
use crate::event::Change;
use crate::{BadEvent, Event, Table, TimeControl, Timestamp};

impl Table {
    /// Brings a new table to where a recorded `game` stands, and gives the events of that.
    pub fn catch_up(&mut self, game: &Game, now: Timestamp) -> Result<Vec<Event>, BadEvent> {
        let leaving = game.leaving().map(|(player, how)| Ply::Leave(player, how));
        let changes = game.plies().iter().copied().chain(leaving).map(|ply| match ply {
            Ply::Move(mv) => Change::Moved { long: long::write(mv), lag_ms: None },
            Ply::Leave(player, how) => Change::Left { color: Color(player), how: how.into() },
        });
        let events: Vec<Event> = changes.map(|change| Event::new(now, change)).collect();
        events.iter().try_for_each(|event| self.apply(event))?;
        Ok(events)
    }

    /// The game as a PGN record, with the players' names and clocks. The host adds the date.
    pub fn record(&self) -> Record {
        let mut record = Record::from_game(&self.game);
        let tags = record.tags_mut();
        for &player in self.players() {
            tags.set(player.id(), self.occupant(player).map_or("?", |occupant| occupant.name()));
        }
        if self.aborted {
            tags.set("Termination", "abandoned");
        }
        let Some(control) = self.terms.clock.pgn_tag() else { return record };
        tags.set("TimeControl", control);
        let nodes: Vec<_> = record.main_line().collect();
        for ((node, note), before) in nodes.into_iter().zip(&self.notes).zip(self.game.positions())
        {
            let left_ms = note.banks[before.turn().index()];
            record.notes_mut(node).clock = Some(Duration::from_millis(left_ms.into()));
        }
        record
    }
}

impl TimeControl {
    /// The value of PGN's `TimeControl` tag, if there is a clock.
    pub fn pgn_tag(self) -> Option<String> {
        let seconds = |ms: u32| f64::from(ms) / 1000.0;
        match self {
            TimeControl::Unlimited => None,
            TimeControl::Increment { initial_ms, increment_ms } => {
                Some(format!("{}+{}", seconds(initial_ms), seconds(increment_ms)))
            }
            TimeControl::DaysPerMove { days } => {
                Some(format!("1/{}", f64::from(days) * seconds(DAY_MS)))
            }
        }
    }
}
