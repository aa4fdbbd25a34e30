//! Naming administrators from the command line, whether or not a server is running.

use super::connection::Pool;
use super::error::{StoreError, StoreResult};
use super::location::Location;
use super::site::accounts::{self, AccountRow};
use super::statement::Select;
use super::transfer::{block_on, existing_file};
use super::{postgres, schema, sqlite};
use crate::error::Error;

/// The names of the administrators. `database` is as in [`Settings`](crate::Settings).
pub fn administrators(database: Option<&str>) -> Result<Vec<String>, Error> {
    Ok(run(database, accounts::administrators())?.into_iter().map(|row| row.name).collect())
}

/// Makes an account an administrator, or an ordinary one again. Gives its name as it is spelled.
pub fn set_administrator(database: Option<&str>, name: &str, is: bool) -> Result<String, Error> {
    let account = run(database, accounts::set_admin(name, is))?.pop();
    account.map(|row| row.name).ok_or_else(|| Error::NoAccount { name: name.to_owned() })
}

fn run(database: Option<&str>, select: Select<AccountRow>) -> Result<Vec<AccountRow>, Error> {
    let mut location = Location::parse(database)?;
    location.restrict_trust()?;
    block_on(async {
        location.probe().await?;
        let pool = match &location {
            Location::Postgres(address) => Ok(Pool::Postgres(postgres::pool(&address.options, 1))),
            file => sqlite::open_beside_server(existing_file(file, "")?).await.map(Pool::Sqlite),
        };
        let rows = async { run_on(pool?, select).await };
        rows.await.map_err(|error| location.unusable(error))
    })
}

async fn run_on(pool: Pool, select: Select<AccountRow>) -> StoreResult<Vec<AccountRow>> {
    let mut connection = pool.acquire().await?;
    let rows = match schema::is_current(&mut connection).await {
        true => select.run(&mut connection).await,
        false => Err(StoreError::failed("this version of `vorchess serve` has not run on it")),
    };
    drop(connection);
    pool.close().await;
    rows
}
