//! The games that are played at a tournament's tables.

use vorchess_core::Player;
use vorchess_protocol::Color;
use vorchess_table::{MAX_NAME_CHARS, Occupant, Table, Terms, Timestamp};
use vorchess_tournament::Round;

use super::document::{GameLink, Tournament};
use super::error::Error;
use crate::games::Opening;
use crate::secret;
use crate::store::Listing;

/// An entrant's name as it fits a seat, which takes shorter names than an event does.
pub(super) fn seat_name(name: &str) -> String {
    if name.chars().count() <= MAX_NAME_CHARS {
        return name.to_owned();
    }
    name.chars().take(MAX_NAME_CHARS - 1).chain(['…']).collect()
}

impl Tournament {
    /// A game for each table that is played here. The rest use a wooden board.
    pub(super) fn create_games(
        &mut self,
        round: &Round,
        now: Timestamp,
    ) -> Result<Vec<Opening>, Error> {
        let settings = self.event.settings();
        let mut terms = Terms::new(self.start(), self.clock);
        (terms.scoring, terms.strict) = (settings.scoring, true);
        let listing = Listing { public: false, tournament: Some(self.id.clone()) };
        let mut created = Vec::new();
        for table in round.pending() {
            let occupants = || table.players.iter().map(|name| self.occupants.get(name));
            // Nobody sets up a wooden board to play the computer.
            let has_computer = occupants().flatten().any(|occupant| occupant.level().is_some());
            if !(has_computer || self.online && occupants().all(|occupant| occupant.is_some())) {
                continue;
            }
            let (game, mut seats, mut lent) = (secret::new_id(), Vec::new(), Vec::new());
            for ((player, name), occupant) in table.seats().zip(occupants()) {
                lent.extend(occupant.is_none().then_some(Color(player)));
                let occupant = occupant.cloned().map_or_else(|| self.guest(name, &game), Ok)?;
                seats.push((player, occupant));
            }
            // Finding a device takes as long as it takes, and so does waiting for an engine.
            let has_person = seats.iter().any(|(_, occupant)| occupant.level().is_none());
            terms.first_move_ms = (has_person && lent.is_empty()).then_some(self.no_show_ms);
            let (opened, log) = Table::with_seats(terms.clone(), seats, now)?;
            created.push(Opening {
                id: game.clone(),
                listing: listing.clone(),
                table: opened,
                log,
            });
            let (round, table) = (round.number, table.number);
            self.games.push(GameLink { round, table, game, settled: false, lent });
        }
        Ok(created)
    }

    fn guest(&self, name: &str, game: &str) -> Result<Occupant, Error> {
        // A stored name may be one that no seat takes, such as one that shows nothing.
        let person = Occupant::human(&seat_name(name)).or_else(|_| Occupant::human("?"))?;
        Ok(person.with_key(&secret::key_of(&self.lent_token(game))))
    }

    /// The token of a game's lent seats. It is passed on to players, so it must not be the
    /// organiser's own.
    pub(super) fn lent_token(&self, game: &str) -> String {
        secret::key_of(&format!("{}/{game}", self.organiser_key))
    }

    /// The table that a game is played at, unless its round has been undone.
    pub(super) fn table_of(&self, game: &str) -> Option<&vorchess_tournament::Table> {
        let link = self.games.iter().find(|link| link.game == game)?;
        self.event.table(link.round, link.table).ok()
    }

    /// The names that the seats of a game should have.
    pub(super) fn seat_names(&self, game: &str) -> Vec<(Player, String)> {
        let seats = self.table_of(game).into_iter().flat_map(|table| table.seats());
        seats.map(|(player, name)| (player, seat_name(name))).collect()
    }
}
