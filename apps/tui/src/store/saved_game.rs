//! A table's game as a PGN file, which `vorchess play` can resume too.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use vorchess_core::{Position, Variant};
use vorchess_engine::Level;
use vorchess_notation::pgn::{Reader, Record};
use vorchess_saves::{GameFile, Games, Seats, casual_record};
use vorchess_table::{Table, Timestamp};

use crate::error::Error;

pub(crate) struct SavedGame {
    pub(crate) record: Record,
    pub(crate) file: GameFile,
}

fn moment(now: Timestamp) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(now)
}

impl SavedGame {
    /// A game that gets a file in the data folder when it is first written.
    pub(crate) fn new(start: Position, now: Timestamp) -> SavedGame {
        SavedGame { record: casual_record(start, moment(now)), file: GameFile::default() }
    }

    /// The last game of a file. If there are others, it goes on in a file of its own.
    pub(crate) fn open(path: &Path, variant: Option<Variant>) -> Result<SavedGame, Error> {
        let failed = |why: &dyn std::fmt::Display| Error::cannot("read", path, why);
        let source = File::open(path).map_err(|why| failed(&why))?;
        let games = Reader::new(source).with_variant(variant.unwrap_or(Variant::Chess));
        let (others, last) = games.enumerate().last().ok_or_else(|| failed(&"it holds no game"))?;
        let record = last.map_err(|why| failed(&why))?;
        if let Some(asked) = variant.filter(|&asked| asked != record.variant()) {
            let (found, asked) = (record.variant().name(), asked.name());
            return Err(failed(&format!("it holds a game of {found}, not {asked}")));
        }
        let own = (others == 0 && path.is_file()).then(|| GameFile::adopt(path));
        Ok(SavedGame { record, file: own.transpose().map_err(Error::new)?.unwrap_or_default() })
    }

    /// Brings the record up to date, keeping its other tags and its comments.
    pub(crate) fn follow(&mut self, table: &Table) {
        self.record.follow(table.game());
        let seats = Seats::new(|player| Level::new(table.occupant(player)?.level()?));
        let name = |player| table.occupant(player).map_or("?", |occupant| occupant.name());
        seats.write_tags(&mut self.record, name);
        if let Some(control) = table.terms().clock.pgn_tag() {
            self.record.tags_mut().set("TimeControl", control);
        }
    }

    /// Goes on in a file that is missing or empty.
    pub(crate) fn move_to(&mut self, path: &Path) -> Result<(), Error> {
        self.file = GameFile::create(path, &self.record).map_err(|error| match error {
            vorchess_saves::Error::Exists(_) => {
                Error::new(format!("{error}; --resume goes on with its game"))
            }
            _ => Error::new(error),
        })?;
        Ok(())
    }

    pub(crate) fn write(&mut self, games: &Games, now: Timestamp) -> Result<(), Error> {
        let failed = |why| Error::new(format!("the game is not saved: {why}"));
        if !self.file.rewrite(&self.record).map_err(failed)? {
            self.file = games.add(&self.record, moment(now)).map_err(failed)?;
        }
        Ok(())
    }
}
