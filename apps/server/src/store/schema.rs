//! The versions of the schema. Both databases have the same ones.

use sqlx::SqlSafeStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

use super::connection::{Connection, run};
use super::error::{StoreError, StoreResult};

/// In order, from version 1. A released migration never changes: databases hold its checksum.
pub(super) type Migrations = [(&'static str, &'static str); VERSION];

const VERSION: usize = 2;
const HISTORY: &str = "_sqlx_migrations";
pub(super) const READ_VERSION: &str = "SELECT coalesce(max(version), 0) FROM _sqlx_migrations";

pub(super) fn migrator(migrations: Migrations) -> Migrator {
    let migrations = (1..).zip(migrations).map(|(version, (name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect())
}

/// Whether [`READ_VERSION`] can be asked of a database with these tables.
pub(super) fn has_version(tables: &[String]) -> bool {
    tables.iter().any(|name| name == HISTORY)
}

/// Whether the database has exactly this version's schema.
pub(super) async fn is_current(connection: &mut Connection) -> bool {
    let version: StoreResult<i64> =
        run!(*connection, |on| sqlx::query_scalar(READ_VERSION).fetch_one(on));
    version.is_ok_and(|version| version == VERSION as i64)
}

/// Refuses a database of another program or of a newer version.
pub(super) fn require_ours(tables: &[String], version: i64) -> StoreResult<()> {
    if version > VERSION as i64 {
        let why = format!("a newer vorchess wrote it (format {version}; this one reads {VERSION})");
        return Err(StoreError::Failed(why));
    }
    if version == 0 && tables.iter().any(|name| name != HISTORY) {
        return Err(StoreError::failed("it belongs to another program"));
    }
    Ok(())
}
