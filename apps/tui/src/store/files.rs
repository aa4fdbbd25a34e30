//! The app's own files: preferences, the game to continue, and the tokens of online seats.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vorchess_saves::{Games, atomic};
use vorchess_table::{Event, FORMAT_VERSION, Table, Timestamp};

use super::preferences::Preferences;
use crate::error::Error;
use crate::link::Link;

const VERSION: u32 = 1;
/// Preferences with a house rule, which earlier releases would drop without a word.
const HOUSE_VERSION: u32 = 2;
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
    pub(crate) games: Games,
}

impl Store {
    pub(crate) fn new(config: PathBuf, data: PathBuf) -> Store {
        Store {
            preferences: config.join("tui.json"),
            session: data.join("tui-game.json"),
            seats: data.join("tui-seats.json"),
            games: Games::in_data_folder(&data),
        }
    }

    pub(crate) fn preferences(&self) -> Result<Preferences, Error> {
        read(&self.preferences, HOUSE_VERSION).map(Option::unwrap_or_default)
    }

    pub(crate) fn keep_preferences(&self, preferences: &Preferences) -> Result<(), Error> {
        // A file that cannot be read may be a newer version's, or hold a slip in the user's edit.
        self.preferences()?;
        let version = if preferences.house.is_empty() { VERSION } else { HOUSE_VERSION };
        write(&self.preferences, version, preferences)
    }

    pub(crate) fn session(&self) -> Result<Option<(Table, Session)>, Error> {
        let Some(session) = read::<Session>(&self.session, VERSION)? else { return Ok(None) };
        let table = Table::replay(&session.events);
        Ok(Some((table.map_err(|why| Error::cannot("read", &self.session, why))?, session)))
    }

    /// Leaves a newer version's file alone, as the menu has said. The PGN still has the moves.
    pub(crate) fn keep_session(&self, session: &Session) -> Result<(), Error> {
        let is_newer = fs::read_to_string(&self.session).is_ok_and(|text| is_newer(&text, VERSION));
        if is_newer { Ok(()) } else { write(&self.session, VERSION, session) }
    }

    /// The tokens of the seats taken in a game from this computer. The one used last comes last.
    pub(crate) fn seats(&self, link: &Link) -> Vec<String> {
        let Seats { seats } = read(&self.seats, VERSION).ok().flatten().unwrap_or_default();
        seats.into_iter().filter(|(game, _)| *game == link.public()).map(|seat| seat.1).collect()
    }

    pub(crate) fn keep_seat(&self, link: &Link) -> Result<(), Error> {
        let Some(token) = link.token.clone() else { return Ok(()) };
        let Seats { mut seats } = read(&self.seats, VERSION)?.unwrap_or_default();
        seats.retain(|(game, kept)| *game != link.public() || *kept != token);
        seats.drain(..seats.len().saturating_sub(SEATS_KEPT));
        seats.push((link.public(), token));
        write(&self.seats, VERSION, Seats { seats })
    }
}

/// Looks only at the versions, of the file and of any events in it: the rest may have any form.
fn is_newer(text: &str, latest: u32) -> bool {
    let Ok(file) = text.parse::<Value>() else { return false };
    let exceeds = |version: &Value, known: u32| version.as_u64() > Some(known.into());
    let mut events = file["events"].as_array().into_iter().flatten();
    exceeds(&file["version"], latest) || events.any(|event| exceeds(&event["v"], FORMAT_VERSION))
}

fn read<T: DeserializeOwned>(path: &Path, latest: u32) -> Result<Option<T>, Error> {
    let text = match fs::read(path) {
        Ok(bytes) => vorchess_notation::text::decode(&bytes),
        Err(why) if why.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(why) => return Err(Error::cannot("read", path, why)),
    };
    if is_newer(&text, latest) {
        return Err(Error::cannot("read", path, "a newer version of vorchess wrote it"));
    }
    let file = serde_json::from_str(&text).map_err(|why| Error::cannot("read", path, why));
    file.map(|Versioned { contents, .. }| Some(contents))
}

fn write(path: &Path, version: u32, contents: impl Serialize) -> Result<(), Error> {
    let write = || {
        let text = serde_json::to_string_pretty(&Versioned { version, contents })?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        atomic::replace_private(path, text.as_bytes())
    };
    write().map_err(|why| Error::cannot("write", path, why))
}
