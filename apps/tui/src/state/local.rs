//! A table on this machine, which is saved whenever it changes.

use std::path::Path;

use vorchess_core::{Game, Player, Ply, Position, Variant};
use vorchess_notation::pgn::Record;
use vorchess_table::{Action, ComputerTask, Event, Occupant, Refusal, Status};
use vorchess_table::{Table, Terms, TimeControl};

use super::preferences::DEFAULT_LEVEL;
use super::{Job, Shared, Ticket};
use crate::host::{GameFile, Session};
use crate::{Error, GameOptions, Seat};

pub(super) struct Local {
    pub(super) table: Table,
    log: Vec<Event>,
    file: GameFile,
    thinking: Option<(Ticket, ComputerTask)>,
}

fn start_of(variant: Variant, shared: &Shared) -> Result<Position, Error> {
    if variant != Variant::VorChess3 {
        return Ok(Position::new(variant));
    }
    // T2: the bag draw.
    let order = fastrand::Rng::with_seed(shared.seed).u8(..Player::ORDERS.len() as u8);
    Position::with_order(Player::ORDERS[usize::from(order)]).map_err(Error::new)
}

/// The computer's level in each seat, or 0: as asked for, or else as the record says.
fn levels(asked: &GameOptions, record: &Record) -> [u8; 3] {
    let tags = record.tags();
    Player::ALL.map(|player| {
        let saved = tags.get(&format!("{player}Type")).map(|kind| kind == "program");
        let asked_for = asked.seats[player.index()].map(|seat| seat == Seat::Computer);
        let named = tags.get(player.id()).and_then(|name| name.strip_prefix("Computer level "));
        let saved_level = named.or(tags.get("ComputerLevel")).and_then(|text| text.parse().ok());
        let is_computer = asked_for.or(saved).unwrap_or(player != Player::White);
        if is_computer { asked.level.or(saved_level).unwrap_or(DEFAULT_LEVEL) } else { 0 }
    })
}

impl Local {
    /// The game that the menu describes.
    pub(super) fn preferred(shared: &mut Shared) -> Result<Local, Error> {
        shared.seed = fastrand::Rng::with_seed(shared.seed).u64(..);
        let chosen = &shared.preferences;
        let file = GameFile::new(Record::new(start_of(chosen.variant.0, shared)?));
        Local::seat(file, chosen.levels, chosen.clock, shared)
    }

    pub(super) fn asked_for(asked: &GameOptions, shared: &Shared) -> Result<Local, Error> {
        let usual = || start_of(asked.variant.unwrap_or_default(), shared);
        let record = Record::new(asked.position.clone().map_or_else(usual, Ok)?);
        let levels = levels(asked, &record);
        Local::seat(GameFile::new(record), levels, asked.clock.unwrap_or_default().0, shared)?
            .saved_as(asked, shared)
    }

    pub(super) fn resume(
        path: Option<&Path>,
        asked: &GameOptions,
        shared: &Shared,
    ) -> Result<Local, Error> {
        let path = path.map_or_else(|| shared.store.latest_game(), |path| Ok(path.to_owned()))?;
        let file = GameFile::open(&path, asked.variant)?;
        let is_as_before =
            asked.seats == [None; 3] && asked.level.is_none() && asked.clock.is_none();
        // Only the log knows the clocks and the score, but the file may have been played on since.
        let log = shared.store.session().ok().flatten().filter(|(table, session)| {
            is_as_before && file.is_at(&session.file) && *table.game() == file.record.to_game()
        });
        let local = match log {
            Some((table, session)) => Local::from_log(table, session, file, shared),
            None => {
                let levels = levels(asked, &file.record);
                Local::seat(file, levels, asked.clock.unwrap_or_default().0, shared)?
            }
        };
        local.saved_as(asked, shared)
    }

    /// The game that the menu offers.
    pub(super) fn unfinished(shared: &Shared) -> Result<Local, Error> {
        let (table, session) = shared.store.session()?.ok_or(Error::new("no game is saved"))?;
        let file = match GameFile::open(&session.file, None) {
            Ok(file) if file.record.to_game() == *table.game() => file,
            // `vorchess play` has gone on with it.
            Ok(_) => return Local::resume(Some(&session.file), &GameOptions::default(), shared),
            Err(_) => GameFile::new(Record::new(table.game().start().clone())),
        };
        Ok(Local::from_log(table, session, file, shared))
    }

    fn from_log(table: Table, session: Session, file: GameFile, shared: &Shared) -> Local {
        let mut local = Local { table, log: session.events, file, thinking: None };
        local.apply(local.table.interruption(session.left_at, shared.now));
        local
    }

    fn saved_as(mut self, asked: &GameOptions, shared: &Shared) -> Result<Local, Error> {
        if let Some(path) = asked.save.as_deref().filter(|path| !self.file.is_at(path)) {
            self.file.follow(&self.table, shared.now);
            self.file.move_to(path)?;
        }
        Ok(self)
    }

    /// Opens a table, and plays the moves that the file has.
    fn seat(
        file: GameFile,
        levels: [u8; 3],
        clock: TimeControl,
        shared: &Shared,
    ) -> Result<Local, Error> {
        let game = file.record.to_game();
        let players = game.start().players();
        let is_alone = players.iter().filter(|player| levels[player.index()] == 0).count() == 1;
        let occupant = |player: Player| {
            let named = file.record.tags().get(player.id());
            let named = named.filter(|&name| name != "?" && !name.starts_with("Computer level "));
            let unnamed = format!("Player {}", player.index() + 1);
            match (levels[player.index()], named.map(Occupant::human)) {
                (0, Some(Ok(named))) => Ok(named),
                (0, _) => Occupant::human(if is_alone { "Human" } else { &unnamed }),
                (level, _) => Occupant::computer(level),
            }
        };
        let open = || {
            let seats = players.iter().map(|&player| Ok((player, occupant(player)?)));
            let seats = seats.collect::<Result<Vec<_>, Refusal>>()?;
            Table::with_seats(Terms::new(game.start().clone(), clock), seats, shared.now)
        };
        let (table, log) = open().map_err(Error::new)?;
        let mut local = Local { table, log, file, thinking: None };
        let caught_up = local.catch_up(&game, shared);
        caught_up.map_err(|why| Error::new(format!("the game cannot be resumed: {why}")))?;
        Ok(local)
    }

    fn catch_up(&mut self, game: &Game, shared: &Shared) -> Result<(), String> {
        if let Some(outcome) = game.outcome() {
            return Err(format!("it is over ({outcome})"));
        }
        let leaving = game.leaving().map(|(player, how)| Ply::Leave(player, how));
        for ply in game.plies().iter().copied().chain(leaving) {
            let (player, action) = match ply {
                Ply::Move(mv) => {
                    (self.table.game().position().turn(), Action::play(mv, self.table.seq()))
                }
                Ply::Leave(player, _) => (player, Action::Resign),
            };
            let event = self.table.act(&[player], &action, shared.now);
            self.log.push(event.map_err(|why| why.to_string())?);
        }
        Ok(())
    }

    fn apply(&mut self, event: Option<Event>) -> bool {
        let applied = event.filter(|event| self.table.apply(event).is_ok());
        applied.map(|event| self.log.push(event)).is_some()
    }

    /// Acts for the people at the keyboard. When they only watch, they may still ask for a rematch.
    pub(super) fn act(&mut self, action: &Action, shared: &mut Shared) {
        let mut seats = self.table.human_seats();
        if seats.is_empty() && self.table.status() != Status::Playing {
            seats = self.table.players().to_vec();
        }
        self.act_as(&seats, action, shared);
    }

    fn act_as(&mut self, seats: &[Player], action: &Action, shared: &mut Shared) {
        let Some(event) = shared.report(self.table.act(seats, action, shared.now)) else { return };
        self.log.push(event);
        if let Some((table, log)) = self.table.rematch(shared.now) {
            let file = GameFile::new(Record::new(table.game().start().clone()));
            *self = Local { table, log, file, thinking: None };
            shared.seed = shared.seed.wrapping_add(1);
        }
        self.save(shared);
        self.think(shared);
    }

    /// Lets a flag fall, and tells whether one did.
    pub(super) fn expire(&mut self, shared: &mut Shared) -> bool {
        let fell = self.apply(self.table.expire(shared.now));
        if fell {
            self.save(shared);
            self.think(shared);
        }
        fell
    }

    /// Sets the engine to whatever a computer seat has to do, and stops any earlier work.
    pub(super) fn think(&mut self, shared: &mut Shared) {
        self.thinking = self.table.computer_task(shared.now).map(|task| {
            let job = Job::Computer { game: self.table.game().clone(), task, seed: shared.seed };
            (shared.tasks.start(job), task)
        });
    }

    pub(super) fn computer_acts(&mut self, id: u64, action: &Action, shared: &mut Shared) {
        if let Some((_, task)) = self.thinking.take_if(|(ticket, _)| ticket.id == id) {
            if matches!(action, Action::Decline { .. }) {
                shared.tell(format!("{} declines the draw.", task.player));
            }
            self.act_as(&[task.player], action, shared);
        }
    }

    /// Gives the file that holds the game. One without a move needs none.
    pub(super) fn save(&mut self, shared: &mut Shared) -> Option<&Path> {
        if self.table.game().plies().is_empty() && !self.file.exists() {
            return None;
        }
        self.file.follow(&self.table, shared.now);
        let saved = self.file.save(&shared.store, shared.now).and_then(|path| {
            let (file, events) = (path.to_owned(), self.log.clone());
            shared.store.keep_session(&Session { file, left_at: shared.now, events })?;
            Ok(path)
        });
        shared.report(saved)
    }
}
