use crate::event::Change;
use crate::{Event, Table, Timestamp};

impl Table {
    /// The next table and its log, once a rematch has been agreed and until it has been
    /// [announced](Table::continued_in).
    ///
    /// Everyone takes the next seat in the order of play, and their score along. After an aborted
    /// game, or if the terms say so, they keep their seats.
    pub fn rematch(&self, now: Timestamp) -> Option<(Table, Vec<Event>)> {
        if !self.rematch_agreed || self.next_game.is_some() {
            return None;
        }
        let played = usize::from(self.outcome.is_some());
        let mut terms = self.terms.clone();
        // An account may have been deleted since the rematch was offered.
        terms.rated &= self.seats_where(|occupant| occupant.account().is_none()).is_empty();
        terms.games_before += played as u32;
        let shift = if terms.keep_seats { 0 } else { played };
        let mut seats = Vec::new();
        for (&old, &new) in self.players().iter().zip(self.players().iter().cycle().skip(shift)) {
            terms.score_before[new.index()] = self.score(old);
            seats.push((new, self.occupant(old)?.clone()));
        }
        Table::with_seats(terms, seats, now).ok()
    }

    /// Announces the host's id of the rematch, which views then carry.
    pub fn continued_in(&self, game: &str, now: Timestamp) -> Event {
        Event::new(now, Change::Continued { game: game.to_owned() })
    }
}
