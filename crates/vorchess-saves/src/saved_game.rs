//! The record of a game, and the file that it is kept in.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use vorchess_core::Position;
use vorchess_notation::pgn::Record;
use vorchess_table::Timestamp;

use crate::game_file::GameFile;
use crate::new_game::casual_record;
use crate::{AskedRules, Error, Games};

/// A record with its tags and comments, and its file once it has one.
#[derive(Debug)]
pub struct SavedGame {
    /// What the file holds, or will when it is next written.
    pub record: Record,
    file: GameFile,
}

fn moment(now: Timestamp) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(now)
}

impl SavedGame {
    /// A game that gets a file when it is first written.
    pub fn new(start: Position, now: Timestamp) -> SavedGame {
        SavedGame { record: casual_record(start, moment(now)), file: GameFile::default() }
    }

    /// The last game of the file at `path`. It goes on there unless there are `others` before it.
    pub fn last_of(
        path: &Path,
        others: usize,
        record: Record,
        asked: AskedRules,
    ) -> Result<SavedGame, Error> {
        let found = record.start().ruleset();
        let asked = asked.or(found).unwrap_or(asked.variant.unwrap_or(found.variant()).into());
        if asked != found {
            return Err(Error::OtherRules { path: path.to_owned(), found, asked });
        }
        let own = (others == 0 && path != "-" && path.is_file()).then(|| GameFile::adopt(path));
        Ok(SavedGame { record, file: own.transpose()?.unwrap_or_default() })
    }

    /// Where the game is kept.
    pub fn path(&self) -> Option<&Path> {
        self.file.path()
    }

    /// Whether `path` leads to its file.
    pub fn is_at(&self, path: &Path) -> bool {
        self.file.is_at(path)
    }

    /// Goes on in a file that is missing or empty, unless that is its own.
    pub fn move_to(&mut self, path: &Path) -> Result<(), Error> {
        if !self.is_at(path) {
            self.file = GameFile::create(path, &self.record)?;
        }
        Ok(())
    }

    /// Lets go of a file that something else has written to, and gives its path. Call it before
    /// each [`SavedGame::write`].
    pub fn give_up_if_changed(&mut self) -> Option<PathBuf> {
        self.file.give_up_if_changed()
    }

    /// Saves to its own file, or else to a new one among `games`.
    pub fn write(&mut self, games: &Games, now: Timestamp) -> Result<(), Error> {
        if !self.file.rewrite(&self.record)? {
            self.file = games.add(&self.record, moment(now))?;
        }
        Ok(())
    }
}
