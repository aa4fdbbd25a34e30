//! The app's own files: preferences, the game to continue, and the tokens of online seats.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use vorchess_table::{Event, Table, Timestamp};

use crate::state::Preferences;
use crate::{Error, Link};

const VERSION: u32 = 1;
const SEATS_KEPT: usize = 200;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// The game last played, with what its PGN file cannot hold: the clocks and the running score.
#[derive(Serialize, Deserialize)]
pub(crate) struct Session {
    pub(crate) file: PathBuf,
    pub(crate) left_at: Timestamp,
    pub(crate) events: Vec<Event>,
}

#[derive(Default, Serialize, Deserialize)]
struct Seats {
    /// Public links and their tokens, oldest first.
    seats: Vec<(String, String)>,
}

pub(crate) struct Store {
    preferences: PathBuf,
    session: PathBuf,
    seats: PathBuf,
    /// Shared with `vorchess play`.
    pub(super) games: PathBuf,
}

impl Store {
    pub(crate) fn new(config: PathBuf, data: PathBuf) -> Store {
        Store {
            preferences: config.join("tui.json"),
            session: data.join("tui-game.json"),
            seats: data.join("tui-seats.json"),
            games: data.join("games"),
        }
    }

    pub(crate) fn preferences(&self) -> Result<Preferences, Error> {
        read(&self.preferences).map(Option::unwrap_or_default)
    }

    pub(crate) fn keep_preferences(&self, preferences: &Preferences) -> Result<(), Error> {
        // A file that cannot be read may be a newer version's, or hold a slip in the user's edit.
        self.preferences()?;
        write(&self.preferences, preferences)
    }

    pub(crate) fn session(&self) -> Result<Option<(Table, Session)>, Error> {
        let Some(session) = read::<Session>(&self.session)? else { return Ok(None) };
        let table = Table::replay(&session.events);
        Ok(Some((table.map_err(|why| Error::cannot("read", &self.session, why))?, session)))
    }

    pub(crate) fn keep_session(&self, session: &Session) -> Result<(), Error> {
        write(&self.session, session)
    }

    pub(crate) fn seat(&self, link: &Link) -> Option<String> {
        let mut seats = read::<Seats>(&self.seats).ok()??.seats.into_iter();
        seats.find(|(game, _)| *game == link.public()).map(|(_, token)| token)
    }

    pub(crate) fn keep_seat(&self, link: &Link) -> Result<(), Error> {
        let Some(token) = link.token.clone() else { return Ok(()) };
        let Seats { mut seats } = read(&self.seats)?.unwrap_or_default();
        seats.retain(|(game, _)| *game != link.public());
        seats.drain(..seats.len().saturating_sub(SEATS_KEPT));
        seats.push((link.public(), token));
        write(&self.seats, Seats { seats })
    }

    /// The game in the data folder that was written last.
    pub(crate) fn latest_game(&self) -> Result<PathBuf, Error> {
        let files = self.games.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let games = files.filter(|path| path.extension().is_some_and(|ending| ending == "pgn"));
        let latest = games.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        latest.ok_or_else(|| Error::new(format!("no game is saved in {}", self.games.display())))
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Error> {
    let text = match fs::read(path) {
        Ok(bytes) => vorchess_notation::text::decode(&bytes),
        Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(why) => return Err(Error::cannot("read", path, why)),
    };
    let damaged = |why| Error::cannot("read", path, why);
    if serde_json::from_str::<Versioned<()>>(&text).map_err(damaged)?.version > VERSION {
        return Err(Error::cannot("read", path, "a newer version of vorchess wrote it"));
    }
    serde_json::from_str(&text).map(Some).map_err(damaged)
}

fn write(path: &Path, contents: impl Serialize) -> Result<(), Error> {
    let write = || {
        let text = serde_json::to_string_pretty(&Versioned { version: VERSION, contents })?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        replace(path, text.as_bytes())
    };
    write().map_err(|why| Error::cannot("write", path, why))
}

/// Replaces a file in one step. A new one is readable by its owner alone.
pub(super) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A link is followed, and a device written to, rather than replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return fs::write(path, contents);
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(contents)?;
    existing.map_or(Ok(()), |found| draft.as_file().set_permissions(found.permissions()))?;
    draft.as_file().sync_data()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
