use std::path::{Path, PathBuf};
use std::{env, fmt};

use etcetera::BaseStrategy;

use super::postgres::{self, Address};
use crate::error::Error;

/// What `--database` names. It is displayed without its password.
pub(crate) enum Location {
    File(PathBuf),
    Postgres(Box<Address>),
}

impl Location {
    pub(crate) fn parse(given: Option<&str>) -> Result<Location, Error> {
        let refuse =
            |name: &str, why: &str| Error::Database { database: name.into(), cause: why.into() };
        match given {
            Some("") => Err(refuse("\"\"", "--database needs the name of a file")),
            // No more than a scheme is ever shown, because the rest may hold a password.
            Some(url) if let Some(("postgres" | "postgresql", rest)) = url.split_once("://") => {
                let address = Address::parse(rest, &|name| env::var(name).ok());
                let address = address.map_err(|why| refuse("at postgres://", &why.to_string()))?;
                Ok(Location::Postgres(Box::new(address)))
            }
            Some(text) if is_meant_for_a_server(text) => Err(refuse(
                "given",
                "give a SQLite file or a postgres:// address, such as postgres://user@host/name; \
                 if this is a file, begin its name with ./",
            )),
            Some(file) => Ok(Location::File(file.into())),
            None => match data_folder() {
                Some(folder) => Ok(Location::File(folder.join("server.db"))),
                None => Err(refuse("server.db", "there is no home folder; use --database FILE")),
            },
        }
    }

    /// Trusts no authority but those of `sslrootcert`, if it is given. To that end the program may
    /// start again, so this comes before all else.
    pub(crate) fn restrict_trust(&self) -> Result<(), Error> {
        match self {
            Location::Postgres(address) if address.has_own_roots => postgres::forget_system_roots()
                .map_err(|error| self.unusable(format!("cannot apply sslrootcert: {error}"))),
            _ => Ok(()),
        }
    }

    /// Finds out how PostgreSQL is reached. It comes before any other connection.
    pub(crate) async fn probe(&mut self) -> Result<(), Error> {
        let Location::Postgres(address) = self else { return Ok(()) };
        address.probe().await.map_err(|why| self.unusable(why))
    }

    /// Where the server keeps other files: beside a SQLite file, or else in the user's data folder.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        match self {
            Location::File(path) => path.parent().map(Path::to_owned),
            Location::Postgres(_) => data_folder(),
        }
    }

    pub(crate) fn unusable(&self, why: impl ToString) -> Error {
        Error::Database { database: self.to_string(), cause: why.to_string() }
    }
}

fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("vorchess"))
}

/// Whether this is a mistyped address or a string of keywords, whose password a file would have
/// in its name.
fn is_meant_for_a_server(text: &str) -> bool {
    if text.contains("://") {
        return true;
    }
    if Path::new(text).is_absolute() || text.starts_with("./") {
        return false;
    }
    let before_equals = text.rsplit('=').skip(1);
    let mut keywords =
        before_equals.filter_map(|text| text.trim_end().rsplit([' ', ';', '"', '\'']).next());
    let has_account = text.split_once('@').is_some_and(|(account, _)| account.contains(':'));
    has_account
        || matches!(text.split_once(':'), Some(("postgres" | "postgresql", _)))
        || keywords.any(postgres::is_parameter)
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Location::File(path) => path.display().fmt(f),
            Location::Postgres(address) => address.fmt(f),
        }
    }
}

#[test]
fn what_is_meant_for_a_server_is_neither_a_file_nor_shown() {
    for text in [
        "host=db password=secret",
        "dbname = secret",
        "password=secret://x",
        "Server=db;Password=secret",
        "\"postgres://ann:secret@db/chess\"",
        "postgres:/db/secret",
        "ann:secret@db/chess",
        "mysql://ann:secret@db/chess",
    ] {
        let refusal = Location::parse(Some(text)).err().unwrap().to_string();
        assert!(refusal.contains("postgres://user") && !refusal.contains("secret"), "{refusal}");
    }
    for file in ["club night.db", "year=2026/games.db", "ann@club.db", "./host=a", ":memory:"] {
        assert!(matches!(Location::parse(Some(file)), Ok(Location::File(_))), "{file}");
    }
}
