//! A table on this machine, which is saved whenever it changes.

use std::path::Path;

use vorchess_core::{Game, Player, Ply};
use vorchess_engine::Level;
use vorchess_saves::{Seats, Wishes, drawn_start};
use vorchess_table::{Action, ComputerTask, Event, Occupant, Refusal, Status};
use vorchess_table::{Table, Terms, TimeControl};

use super::shared::Shared;
use crate::error::Error;
use crate::options::GameOptions;
use crate::store::{SavedGame, Session};
use crate::task::{Job, Ticket};

pub(super) struct Local {
    pub(super) table: Table,
    log: Vec<Event>,
    saved: SavedGame,
    thinking: Option<(Ticket, ComputerTask)>,
}

impl Local {
    /// The game that the menu describes.
    pub(super) fn preferred(shared: &mut Shared) -> Result<Local, Error> {
        shared.seed = fastrand::Rng::with_seed(shared.seed).u64(..);
        let chosen = &shared.preferences;
        let saved = SavedGame::new(drawn_start(chosen.variant.0, shared.seed), shared.now);
        let seats = Seats::new(|player| Level::new(chosen.levels[player.index()]));
        Local::seat(saved, seats, chosen.clock, shared)
    }

    pub(super) fn asked_for(asked: &GameOptions, shared: &Shared) -> Result<Local, Error> {
        let usual = || drawn_start(asked.variant.unwrap_or_default(), shared.seed);
        let saved = SavedGame::new(asked.position.clone().unwrap_or_else(usual), shared.now);
        let seats = Seats::assign(&saved.record, asked.wishes);
        Local::seat(saved, seats, asked.clock.unwrap_or_default().0, shared)?.saved_as(asked)
    }

    pub(super) fn resume(
        path: Option<&Path>,
        asked: &GameOptions,
        shared: &Shared,
    ) -> Result<Local, Error> {
        let latest = || shared.store.games.latest().map_err(Error::new);
        let path = path.map_or_else(latest, |path| Ok(path.to_owned()))?;
        let saved = SavedGame::open(&path, asked.variant)?;
        let is_as_before = asked.wishes == Wishes::default() && asked.clock.is_none();
        // Only the log knows the clocks and the score, but the file may have been played on since.
        let log = shared.store.session().ok().flatten().filter(|(table, session)| {
            is_as_before
                && saved.file.is_at(&session.file)
                && *table.game() == saved.record.to_game()
        });
        let local = match log {
            Some((table, session)) => Local::from_log(table, session, saved, shared),
            None => {
                let seats = Seats::assign(&saved.record, asked.wishes);
                Local::seat(saved, seats, asked.clock.unwrap_or_default().0, shared)?
            }
        };
        local.saved_as(asked)
    }

    /// The game that the menu offers.
    pub(super) fn unfinished(shared: &Shared) -> Result<Local, Error> {
        let (table, session) = shared.store.session()?.ok_or(Error::new("no game is saved"))?;
        let saved = match SavedGame::open(&session.file, None) {
            Ok(saved) if saved.record.to_game() == *table.game() => saved,
            // `vorchess play` has gone on with it.
            Ok(_) => return Local::resume(Some(&session.file), &GameOptions::default(), shared),
            Err(_) => SavedGame::new(table.game().start().clone(), shared.now),
        };
        Ok(Local::from_log(table, session, saved, shared))
    }

    fn from_log(table: Table, session: Session, saved: SavedGame, shared: &Shared) -> Local {
        let mut local = Local { table, log: session.events, saved, thinking: None };
        local.apply(local.table.interruption(session.left_at, shared.now));
        local
    }

    fn saved_as(mut self, asked: &GameOptions) -> Result<Local, Error> {
        if let Some(path) = asked.save.as_deref().filter(|path| !self.saved.file.is_at(path)) {
            self.saved.follow(&self.table);
            self.saved.move_to(path)?;
        }
        Ok(self)
    }

    /// Opens a table, and plays the moves that the file has.
    fn seat(
        saved: SavedGame,
        seats: Seats,
        clock: TimeControl,
        shared: &Shared,
    ) -> Result<Local, Error> {
        let game = saved.record.to_game();
        let players = game.start().players();
        let is_alone = players.iter().filter(|&&player| seats.is_human(player)).count() == 1;
        let occupant = |player: Player| {
            let named = saved.record.tags().get(player.id());
            let named = named.filter(|&name| name != "?" && !name.starts_with("Computer level "));
            let unnamed = format!("Player {}", player.index() + 1);
            match (seats.level(player), named.map(Occupant::human)) {
                (None, Some(Ok(named))) => Ok(named),
                (None, _) => Occupant::human(if is_alone { "Human" } else { &unnamed }),
                (Some(level), _) => Occupant::computer(level.number()),
            }
        };
        let open = || {
            let seats = players.iter().map(|&player| Ok((player, occupant(player)?)));
            let seats = seats.collect::<Result<Vec<_>, Refusal>>()?;
            Table::with_seats(Terms::new(game.start().clone(), clock), seats, shared.now)
        };
        let (table, log) = open().map_err(Error::new)?;
        let mut local = Local { table, log, saved, thinking: None };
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
                Ply::Leave(player, _) => (player, Action::Resign { seq: None }),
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
            let saved = SavedGame::new(table.game().start().clone(), shared.now);
            *self = Local { table, log, saved, thinking: None };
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
        if self.table.game().plies().is_empty() && self.saved.file.path().is_none() {
            return None;
        }
        if let Some(path) = self.saved.file.give_up_if_changed() {
            shared.tell(format!(
                "Something else has changed {}, so the game goes on in a new file.",
                path.display()
            ));
        }
        self.saved.follow(&self.table);
        let written = self.saved.write(&shared.store.games, shared.now);
        shared.report(written)?;
        let path = self.saved.file.path()?;
        let file = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let session = Session { file, left_at: shared.now, events: self.log.clone() };
        let kept = shared.store.keep_session(&session);
        shared.report(kept);
        Some(path)
    }
}
