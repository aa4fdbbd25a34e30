//! A game on this machine, which is saved whenever it changes.

use std::fs::File;
use std::path::Path;

use vorchess_core::{Player, Position};
use vorchess_engine::Level;
use vorchess_notation::pgn::Record;
use vorchess_protocol::VariantId;
use vorchess_saves::{AskedRules, LocalGame, SavedGame, Seats, Wishes, drawn_start};
use vorchess_study::{GameResult, ProgressEvent};
use vorchess_table::{Action, ComputerTask, Status, Table, TimeControl};

use super::shared::Shared;
use crate::error::Error;
use crate::options::GameOptions;
use crate::store::Session;
use crate::task::{Job, Ticket};

pub(super) struct Local {
    game: LocalGame,
    thinking: Option<(Ticket, ComputerTask)>,
}

/// The last game of a file.
fn open(path: &Path, asked: AskedRules) -> Result<SavedGame, Error> {
    let failed = |why: &dyn std::fmt::Display| Error::cannot("read", path, why);
    let games = asked.games(Box::new(File::open(path).map_err(|why| failed(&why))?));
    let (others, last) = games.enumerate().last().ok_or_else(|| failed(&"it holds no game"))?;
    SavedGame::last_of(path, others, last.map_err(|why| failed(&why))?, asked).map_err(Error::new)
}

impl Local {
    /// The game that the menu describes.
    pub(super) fn preferred(shared: &mut Shared) -> Result<Local, Error> {
        let seed = shared.next_seed();
        let usual = || drawn_start(shared.preferences.ruleset(), seed);
        Local::preferred_from(shared.start_at_odds()?.unwrap_or_else(usual), shared)
    }

    /// A game from any position, for the players and with the clock of the menu.
    pub(super) fn preferred_from(start: Position, shared: &Shared) -> Result<Local, Error> {
        let (chosen, saved) = (&shared.preferences, SavedGame::new(start, shared.now));
        let mut seats = Seats::new(|player| Level::new(chosen.levels[player.index()]));
        seats.computer_resigns = chosen.computer_resigns;
        Local::seat(saved, seats, chosen.clock, shared)
    }

    pub(super) fn asked_for(asked: &GameOptions, shared: &Shared) -> Result<Local, Error> {
        let start = match &asked.position {
            Some(position) => position.clone(),
            None => drawn_start(asked.rules.ruleset().map_err(Error::new)?, shared.seed),
        };
        Local::seat_as_asked(SavedGame::new(start, shared.now), asked, shared)?.saved_as(asked)
    }

    pub(super) fn resume(
        path: Option<&Path>,
        asked: &GameOptions,
        shared: &Shared,
    ) -> Result<Local, Error> {
        let latest = || shared.store.games.latest().map_err(Error::new);
        let path = path.map_or_else(latest, |path| Ok(path.to_owned()))?;
        let saved = open(&path, asked.rules)?;
        let is_as_before = asked.wishes == Wishes::default() && asked.clock.is_none();
        // Only the log knows the clocks and the score, but the file may have been played on since.
        let log = shared.store.session().ok().flatten().filter(|(table, session)| {
            is_as_before && saved.is_at(&session.file) && *table.game() == saved.record.to_game()
        });
        let local = match log {
            Some((table, session)) => Local::reopen(table, session, saved, shared),
            None => Local::seat_as_asked(saved, asked, shared)?,
        };
        local.saved_as(asked)
    }

    /// The game that the menu offers.
    pub(super) fn unfinished(shared: &Shared) -> Result<Local, Error> {
        let (table, session) = shared.store.session()?.ok_or(Error::new("no game is saved"))?;
        let saved = match open(&session.file, AskedRules::default()) {
            Ok(saved) if saved.record.to_game() == *table.game() => saved,
            // `vorchess play` has gone on with it.
            Ok(_) => return Local::resume(Some(&session.file), &GameOptions::default(), shared),
            Err(_) => SavedGame::new(table.game().start().clone(), shared.now),
        };
        Ok(Local::reopen(table, session, saved, shared))
    }

    fn reopen(table: Table, session: Session, saved: SavedGame, shared: &Shared) -> Local {
        let game = LocalGame::reopen(table, session.events, saved, session.left_at, shared.now);
        Local { game, thinking: None }
    }

    fn seat_as_asked(
        saved: SavedGame,
        asked: &GameOptions,
        shared: &Shared,
    ) -> Result<Local, Error> {
        let seats = Seats::assign(&saved.record, asked.wishes);
        Local::seat(saved, seats, asked.clock.unwrap_or_default().0, shared)
    }

    fn seat(
        saved: SavedGame,
        seats: Seats,
        clock: TimeControl,
        shared: &Shared,
    ) -> Result<Local, Error> {
        let game = LocalGame::seat(saved, seats, clock, shared.now).map_err(Error::new)?;
        Ok(Local { game, thinking: None })
    }

    fn saved_as(mut self, asked: &GameOptions) -> Result<Local, Error> {
        match asked.save.as_deref().map(|path| self.game.saved.move_to(path)) {
            Some(Err(error @ vorchess_saves::Error::Exists(_))) => {
                Err(Error::new(format!("{error}; --resume goes on with its game")))
            }
            Some(Err(error)) => Err(Error::new(error)),
            _ => Ok(self),
        }
    }

    pub(super) fn table(&self) -> &Table {
        self.game.table()
    }

    /// Acts for the people at the keyboard. When they only watch, they may still ask for a rematch.
    pub(super) fn act(&mut self, action: &Action, shared: &mut Shared) {
        let mut seats = self.table().human_seats();
        if seats.is_empty() && self.table().status() != Status::Playing {
            seats = self.table().players().to_vec();
        }
        self.act_as(&seats, action, shared);
    }

    fn act_as(&mut self, seats: &[Player], action: &Action, shared: &mut Shared) {
        let Some(()) = shared.report(self.game.act(seats, action, shared.now)) else { return };
        self.record_result(shared);
        if let Some(rematch) = self.game.rematch(shared.now) {
            self.game = rematch;
            shared.seed = shared.seed.wrapping_add(1);
        }
        self.save(shared);
        self.think(shared);
    }

    /// Lets a flag fall, and tells whether one did.
    pub(super) fn expire(&mut self, shared: &mut Shared) -> bool {
        let fell = self.game.expire(shared.now);
        if fell {
            self.record_result(shared);
            self.save(shared);
            self.think(shared);
        }
        fell
    }

    /// Counts a finished game of one person against the computer, from the usual start.
    fn record_result(&self, shared: &mut Shared) {
        let (table, start) = (self.table(), self.table().game().start());
        let (Some(outcome), &[person]) = (table.outcome(), &table.human_seats()[..]) else {
            return;
        };
        let levels = table.players().iter().filter_map(|&player| table.occupant(player)?.level());
        let is_usual =
            start.to_setup().pieces == Position::start(start.ruleset()).to_setup().pieces;
        let Some(level) = levels.min().filter(|_| is_usual) else { return };
        let result = match outcome.winner {
            Some(winner) if winner == person => GameResult::Win,
            None if table.game().position().is_in(person) => GameResult::Draw,
            _ => GameResult::Loss,
        };
        let (id, variant) = (format!("tui-{}", table.opened_at()), VariantId(start.variant()));
        shared.record(&ProgressEvent::Game { id, variant, level, result });
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        self.thinking.as_ref().is_some_and(|(ticket, _)| ticket.id == task)
    }

    pub(super) fn record(&self) -> &Record {
        &self.game.saved.record
    }

    /// Sets the engine to whatever a computer seat has to do, and stops any earlier work.
    pub(super) fn think(&mut self, shared: &mut Shared) {
        self.thinking = self.table().computer_task(shared.now).map(|task| {
            let job = Job::Computer { game: self.table().game().clone(), task, seed: shared.seed };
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
        if self.table().game().plies().is_empty() && self.game.saved.path().is_none() {
            return None;
        }
        if let Some(path) = self.game.saved.give_up_if_changed() {
            shared.tell(format!(
                "Something else has changed {}, so the game goes on in a new file.",
                path.display()
            ));
        }
        let written = self.game.saved.write(&shared.store.games, shared.now);
        shared.report(written.map_err(|why| format!("the game is not saved: {why}")))?;
        let path = self.game.saved.path()?;
        let file = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let session = Session { file, left_at: shared.now, events: self.game.log().to_vec() };
        let kept = shared.store.keep_session(&session);
        shared.report(kept);
        Some(path)
    }
}
