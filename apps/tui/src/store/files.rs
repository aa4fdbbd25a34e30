//! The app's own files: preferences, the game to continue, progress, and tokens for servers.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vorchess_client::{Account, Link, Server};
use vorchess_saves::{Games, atomic};
use vorchess_study::Progress;
use vorchess_table::{Event, FORMAT_VERSION, Table, Timestamp};

use super::preferences::Preferences;
use crate::error::Error;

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

/// The account that is signed in on each server.
pub(crate) type Accounts = BTreeMap<String, Account>;

#[derive(Default, Serialize, Deserialize)]
struct SignedIn {
    accounts: Accounts,
}

pub(crate) struct Store {
    preferences: PathBuf,
    session: PathBuf,
    seats: PathBuf,
    accounts: PathBuf,
    /// In the form that the page exports.
    progress: PathBuf,
    /// Shared with `vorchess play`.
    pub(crate) games: Games,
}

impl Store {
    pub(crate) fn new(config: PathBuf, data: PathBuf) -> Store {
        Store {
            preferences: config.join("tui.json"),
            session: data.join("tui-game.json"),
            seats: data.join("tui-seats.json"),
            accounts: data.join("tui-accounts.json"),
            progress: data.join("progress.json"),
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

    fn all_seats(&self) -> Vec<(String, String)> {
        read::<Seats>(&self.seats, VERSION).ok().flatten().unwrap_or_default().seats
    }

    /// The tokens that this computer has for a game's or a tournament's public `link`. The one used
    /// last comes last.
    pub(crate) fn seats(&self, link: &str) -> Vec<String> {
        self.all_seats().into_iter().filter(|(kept, _)| kept == link).map(|seat| seat.1).collect()
    }

    /// The games on a server in which this computer has a seat, the latest first.
    pub(crate) fn seats_on(&self, server: &Server) -> Vec<Link> {
        let games = self.all_seats().into_iter().rev().filter_map(|(link, _)| link.parse().ok());
        games.filter(|link: &Link| link.server == *server).collect()
    }

    pub(crate) fn keep_seat(&self, link: &str, token: &str) -> Result<(), Error> {
        let Seats { mut seats } = read(&self.seats, VERSION)?.unwrap_or_default();
        let seat = (link.to_owned(), token.to_owned());
        seats.retain(|kept| *kept != seat);
        seats.drain(..seats.len().saturating_sub(SEATS_KEPT));
        seats.push(seat);
        write(&self.seats, VERSION, Seats { seats })
    }

    pub(crate) fn accounts(&self) -> Result<Accounts, Error> {
        Ok(read::<SignedIn>(&self.accounts, VERSION)?.unwrap_or_default().accounts)
    }

    /// Keeps or forgets a server's account, and gives them all.
    pub(crate) fn keep_account(
        &self,
        server: &Server,
        account: Option<Account>,
    ) -> Result<Accounts, Error> {
        let mut file = SignedIn { accounts: self.accounts()? };
        file.accounts.remove(&server.to_string());
        file.accounts.extend(account.map(|account| (server.to_string(), account)));
        write(&self.accounts, VERSION, &file).map(|()| file.accounts)
    }

    pub(crate) fn progress(&self) -> Result<Progress, Error> {
        let Some(text) = read_text(&self.progress)? else { return Ok(Progress::default()) };
        Progress::read(&text).map_err(|why| Error::cannot("read", &self.progress, why))
    }

    pub(crate) fn keep_progress(&self, progress: &Progress) -> Result<(), Error> {
        write_json(&self.progress, progress)
    }

    /// Copies the progress to a new file.
    pub(crate) fn export_progress(&self, path: &Path) -> Result<(), Error> {
        let text = serde_json::to_vec(&self.progress()?).map_err(Error::new)?;
        create(path, &text)
    }
}

/// Writes a file whose name is free.
pub(crate) fn create(path: &Path, contents: &[u8]) -> Result<(), Error> {
    match atomic::create(path, contents).map_err(|why| Error::cannot("write", path, why))? {
        true => Ok(()),
        false => Err(Error::new(format!("{} exists already; choose a new name", path.display()))),
    }
}

/// A file in any encoding, if there is one.
pub(crate) fn read_text(path: &Path) -> Result<Option<String>, Error> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(vorchess_notation::text::decode(&bytes))),
        Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(why) => Err(Error::cannot("read", path, why)),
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
    let Some(text) = read_text(path)? else { return Ok(None) };
    if is_newer(&text, latest) {
        return Err(Error::cannot("read", path, "a newer version of vorchess wrote it"));
    }
    let file = serde_json::from_str(&text).map_err(|why| Error::cannot("read", path, why));
    file.map(|Versioned { contents, .. }| Some(contents))
}

fn write(path: &Path, version: u32, contents: impl Serialize) -> Result<(), Error> {
    write_json(path, &Versioned { version, contents })
}

fn write_json(path: &Path, contents: &impl Serialize) -> Result<(), Error> {
    let write = || {
        let text = serde_json::to_string_pretty(contents)?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        atomic::replace_private(path, text.as_bytes())
    };
    write().map_err(|why| Error::cannot("write", path, why))
}
