//! A database of either kind, for one test.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection};
use tempfile::TempDir;

#[derive(Clone)]
pub(crate) struct Database {
    /// What `--database` takes.
    pub(crate) address: String,
    folder: Arc<TempDir>,
}

/// Runs each test with a new [`Database`] of each kind.
macro_rules! on_both_stores {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn sqlite() {
                super::$test(crate::database::Database::sqlite());
            }

            #[test]
            #[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
            fn postgres() {
                super::$test(crate::database::Database::postgres());
            }
        }
    )*};
}
pub(crate) use on_both_stores;

fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

impl Database {
    pub(crate) fn sqlite() -> Database {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        Database { address: folder.path().join("games.db").display().to_string(), folder }
    }

    /// In the cluster that `cargo xtask ci` has started.
    pub(crate) fn postgres() -> Database {
        let cluster = std::env::var(xtask_postgres::SHARED_CLUSTER);
        Database::in_cluster(&cluster.expect("`cargo xtask ci postgres` runs this test"))
    }

    pub(crate) fn in_cluster(url: &str) -> Database {
        let name = format!("test_{:x}", RandomState::new().hash_one(()));
        let mut database = Database { address: format!("{url}/postgres"), ..Database::sqlite() };
        database.execute(&format!("CREATE DATABASE {name}"));
        database.address = format!("{url}/{name}");
        database
    }

    pub(crate) fn is_postgres(&self) -> bool {
        self.address.starts_with("postgres://")
    }

    /// A path in the test's own folder.
    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs SQL behind a server's back.
    pub(crate) fn execute(&self, sql: &str) {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        block_on(async {
            if self.is_postgres() {
                let mut connection = PgConnection::connect(&self.address).await?;
                sql.execute(&mut connection).await?;
                return connection.close().await;
            }
            let file = SqliteConnectOptions::new().filename(&self.address).create_if_missing(true);
            let mut connection = file.connect().await?;
            sql.execute(&mut connection).await?;
            connection.close().await
        })
        .unwrap();
    }

    /// The one text that a query gives.
    pub(crate) fn ask(&self, sql: &str) -> String {
        let sql = AssertSqlSafe(sql);
        block_on(async {
            if self.is_postgres() {
                let mut connection = PgConnection::connect(&self.address).await?;
                return sqlx::query_scalar(sql).fetch_one(&mut connection).await;
            }
            let file = SqliteConnectOptions::new().filename(&self.address).read_only(true);
            sqlx::query_scalar(sql).fetch_one(&mut file.connect().await?).await
        })
        .unwrap()
    }

    /// Lets a function that a test has created stand in for one of PostgreSQL's.
    pub(crate) fn prefer_own_functions(&self) {
        let name = self.address.rsplit('/').next().unwrap();
        self.execute(&format!("ALTER DATABASE {name} SET search_path = public, pg_catalog"));
    }

    /// Makes every write to `table` fail, until [`Database::unjam`].
    pub(crate) fn jam(&self, table: &str) {
        self.execute(&if self.is_postgres() {
            format!("ALTER TABLE {table} ADD CONSTRAINT jam CHECK (false) NOT VALID")
        } else {
            let refuse = "BEGIN SELECT RAISE(FAIL, 'full'); END";
            format!(
                "CREATE TRIGGER jam_insert_{table} BEFORE INSERT ON {table} {refuse};
                 CREATE TRIGGER jam_update_{table} BEFORE UPDATE ON {table} {refuse}"
            )
        });
    }

    pub(crate) fn unjam(&self, table: &str) {
        self.execute(&if self.is_postgres() {
            format!("ALTER TABLE {table} DROP CONSTRAINT jam")
        } else {
            format!("DROP TRIGGER jam_insert_{table}; DROP TRIGGER jam_update_{table}")
        });
    }
}
