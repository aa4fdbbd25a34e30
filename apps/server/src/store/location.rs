use std::fmt;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;

use crate::Error;

/// What `--database` names. It is displayed without its password.
pub(crate) enum Location {
    File(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Location {
    pub(crate) fn parse(given: Option<&str>) -> Result<Location, Error> {
        let refuse =
            |name: &str, why: &str| Error::Database { database: name.into(), cause: why.into() };
        match given {
            Some("") => Err(refuse("\"\"", "--database needs the name of a file")),
            Some(url) if let Some((scheme, _)) = url.split_once("://") => {
                // Only the scheme is shown, because the rest may hold a password.
                let refuse = |why: &str| refuse(&format!("at {scheme}://"), why);
                if !matches!(scheme, "postgres" | "postgresql") {
                    return Err(refuse("give a SQLite file or a postgres:// address"));
                }
                let options = url.parse::<PgConnectOptions>();
                let options = options.map_err(|error| refuse(&error.to_string()))?;
                Ok(Location::Postgres(Box::new(options.disable_statement_logging())))
            }
            Some(file) => Ok(Location::File(file.into())),
            None => match etcetera::choose_base_strategy() {
                Ok(base) => Ok(Location::File(base.data_dir().join("vorchess").join("server.db"))),
                Err(_) => Err(refuse("server.db", "there is no home folder; use --database FILE")),
            },
        }
    }

    pub(crate) fn unusable(&self, why: impl ToString) -> Error {
        Error::Database { database: self.to_string(), cause: why.to_string() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Location::File(path) => path.display().fmt(f),
            Location::Postgres(at) => {
                let name = at.get_database().unwrap_or_default();
                write!(f, "postgres://{}:{}/{name}", at.get_host(), at.get_port())
            }
        }
    }
}
