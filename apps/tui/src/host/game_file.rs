//! The PGN file of a game, which `vorchess play` can resume too. No other game is ever overwritten.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use vorchess_core::Variant;
use vorchess_notation::pgn::{Reader, Record};
use vorchess_table::{Table, TimeControl, Timestamp};

use super::store::{Store, replace};
use crate::Error;

pub(crate) struct GameFile {
    pub(crate) record: Record,
    /// The file, and what it holds unless something else has written to it.
    home: Option<(PathBuf, Vec<u8>)>,
}

/// Such as `2026-05-03`, in UTC.
fn date(now: Timestamp) -> String {
    let moment = humantime::format_rfc3339(SystemTime::UNIX_EPOCH + Duration::from_millis(now));
    moment.to_string().chars().take_while(|&c| c != 'T').collect()
}

impl GameFile {
    /// A game that gets a file in the data folder when it is first saved.
    pub(crate) fn new(record: Record) -> GameFile {
        GameFile { record, home: None }
    }

    /// The last game of a file. If there are others, it goes on in a file of its own.
    pub(crate) fn open(path: &Path, variant: Option<Variant>) -> Result<GameFile, Error> {
        let failed = |why: &dyn std::fmt::Display| Error::cannot("read", path, why);
        let bytes = fs::read(path).map_err(|why| failed(&why))?;
        let games = Reader::new(&bytes[..]).with_variant(variant.unwrap_or(Variant::Chess));
        let (others, last) = games.enumerate().last().ok_or_else(|| failed(&"it holds no game"))?;
        let record = last.map_err(|why| failed(&why))?;
        if let Some(asked) = variant.filter(|&asked| asked != record.variant()) {
            let (found, asked) = (record.variant().name(), asked.name());
            return Err(failed(&format!("it holds a game of {found}, not {asked}")));
        }
        let home = path.canonicalize().ok().filter(|path| others == 0 && path.is_file());
        Ok(GameFile { record, home: home.map(|path| (path, bytes)) })
    }

    pub(crate) fn exists(&self) -> bool {
        self.home.is_some()
    }

    pub(crate) fn is_at(&self, path: &Path) -> bool {
        self.home.as_ref().is_some_and(|(home, _)| path.canonicalize().is_ok_and(|at| at == *home))
    }

    /// Brings the record up to date, keeping its other tags and its comments.
    pub(crate) fn follow(&mut self, table: &Table, now: Timestamp) {
        self.record.follow(table.game());
        let tags = self.record.tags_mut();
        for (tag, value) in [("Event", "Casual game"), ("Date", &date(now).replace('-', "."))] {
            if tags.get(tag).is_none_or(|old| old.starts_with('?')) {
                tags.set(tag, value);
            }
        }
        for &player in table.game().variant().players() {
            let Some(occupant) = table.occupant(player) else { continue };
            tags.set(player.id(), occupant.name());
            tags.set(&format!("{player}Type"), occupant.level().map_or("human", |_| "program"));
            occupant.level().iter().for_each(|level| tags.set("ComputerLevel", level.to_string()));
        }
        if let TimeControl::Increment { initial_ms, increment_ms } = table.terms().clock {
            tags.set("TimeControl", format!("{}+{}", initial_ms / 1000, increment_ms / 1000));
        }
    }

    /// Goes on in a file that is missing or empty.
    pub(crate) fn move_to(&mut self, path: &Path) -> Result<(), Error> {
        let is_empty = path.metadata().is_ok_and(|found| found.len() == 0);
        let claimed = if is_empty { Ok(()) } else { File::create_new(path).map(drop) };
        claimed.and_then(|()| self.write(path)).map(drop).map_err(|why| match why.kind() {
            io::ErrorKind::AlreadyExists => {
                Error::cannot("save to", path, "it exists already; --resume goes on with its game")
            }
            _ => Error::cannot("write", path, why),
        })
    }

    pub(crate) fn save(&mut self, store: &Store, now: Timestamp) -> Result<&Path, Error> {
        let has_changed = |(path, expected): &mut (PathBuf, Vec<u8>)| {
            path.is_file() && fs::read(path).is_ok_and(|found| found != *expected)
        };
        self.home.take_if(has_changed);
        let path = match &self.home {
            Some((path, _)) => path.clone(),
            None => claim(&store.games, &format!("{}-{}", date(now), self.record.variant()))
                .map_err(|why| Error::cannot("save the game in", &store.games, why))?,
        };
        self.write(&path).map_err(|why| Error::cannot("write", &path, why))
    }

    fn write(&mut self, path: &Path) -> io::Result<&Path> {
        let contents = self.record.to_string().into_bytes();
        replace(path, &contents)?;
        Ok(&self.home.insert((path.canonicalize()?, contents)).0)
    }
}

/// Makes an empty file whose name begins with `stem`.
fn claim(folder: &Path, stem: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("{stem}-{number}.pgn"));
        match File::create_new(&path) {
            Err(why) if why.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|_| path),
        }
    }
}
