//! A game on this machine: a table, its log, and a record that follows it.

use vorchess_core::Player;
use vorchess_engine::Level;
use vorchess_table::{Action, Event, Occupant, Refusal, Table, Terms, TimeControl, Timestamp};

use crate::seats::COMPUTER_NAME;
use crate::{Error, SavedGame, Seats};

/// A game being played here. Its frontend runs the engine, and writes [`LocalGame::saved`].
#[derive(Debug)]
pub struct LocalGame {
    table: Table,
    log: Vec<Event>,
    /// The record is up to date after every change.
    pub saved: SavedGame,
}

impl LocalGame {
    /// Opens a table, and plays the moves that the record has.
    pub fn seat(
        saved: SavedGame,
        seats: Seats,
        clock: TimeControl,
        now: Timestamp,
    ) -> Result<LocalGame, Error> {
        let game = saved.record.to_game();
        if let Some(outcome) = game.outcome() {
            return Err(Error::Over(outcome));
        }
        let players = game.start().players();
        let is_alone = players.iter().filter(|&&player| seats.is_human(player)).count() == 1;
        let occupant = |player: Player| {
            let named = saved.record.tags().get(player.id());
            let named = named.filter(|&name| name != "?" && !name.starts_with(COMPUTER_NAME));
            let unnamed = format!("Player {}", player.index() + 1);
            let occupant = match (seats.level(player), named.map(Occupant::human)) {
                (None, Some(Ok(named))) => Ok(named),
                (None, _) => Occupant::human(if is_alone { "Human" } else { &unnamed }),
                (Some(level), _) => Occupant::computer(level.number()),
            };
            occupant.map(|occupant| (player, occupant))
        };
        let occupants = players.iter().copied().map(occupant).collect::<Result<Vec<_>, _>>()?;
        let mut terms = Terms::new(game.start().clone(), clock);
        terms.computer_resigns = seats.computer_resigns;
        let (mut table, mut log) = Table::with_seats(terms, occupants, now)?;
        log.extend(table.catch_up(&game, now)?);
        Ok(LocalGame::new(table, log, saved))
    }

    /// Goes on at the table of a `log`, whose clocks have stood still since it was `left_at`.
    pub fn reopen(
        table: Table,
        log: Vec<Event>,
        saved: SavedGame,
        left_at: Timestamp,
        now: Timestamp,
    ) -> LocalGame {
        let mut game = LocalGame::new(table, log, saved);
        game.apply(game.table.interruption(left_at, now));
        game
    }

    fn new(table: Table, log: Vec<Event>, saved: SavedGame) -> LocalGame {
        let mut game = LocalGame { table, log, saved };
        let seats = Seats::new(|player| Level::new(game.table.occupant(player)?.level()?));
        let name = |player| game.table.occupant(player).map_or("?", Occupant::name);
        let record = &mut game.saved.record;
        seats.write_tags(record, name);
        if let Some(control) = game.table.terms().clock.pgn_tag() {
            record.tags_mut().set("TimeControl", control);
        }
        record.follow(game.table.game());
        game
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Every event of the table.
    pub fn log(&self) -> &[Event] {
        &self.log
    }

    /// Acts for the holder of `seats`.
    pub fn act(
        &mut self,
        seats: &[Player],
        action: &Action,
        now: Timestamp,
    ) -> Result<(), Refusal> {
        let event = self.table.act(seats, action, now)?;
        self.note(event);
        Ok(())
    }

    /// Lets a flag fall, and tells whether one did.
    pub fn expire(&mut self, now: Timestamp) -> bool {
        self.apply(self.table.expire(now))
    }

    /// The next game, once a rematch has been agreed.
    pub fn rematch(&self, now: Timestamp) -> Option<LocalGame> {
        let (table, log) = self.table.rematch(now)?;
        let saved = SavedGame::new(table.game().start().clone(), now);
        Some(LocalGame::new(table, log, saved))
    }

    fn apply(&mut self, event: Option<Event>) -> bool {
        let applied = event.filter(|event| self.table.apply(event).is_ok());
        applied.map(|event| self.note(event)).is_some()
    }

    fn note(&mut self, event: Event) {
        self.log.push(event);
        self.saved.record.follow(self.table.game());
    }
}
