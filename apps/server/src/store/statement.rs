//! SQL with its values, which either database can run.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Column, PgConnection, Row, SqliteConnection, TypeInfo, ValueRef};

use super::connection::{Connection, in_time};
use super::error::{StoreError, StoreResult};

/// Stands for a table of one column, `value`, with the texts of the list that is bound first.
const LIST: &str = "LIST($1)";

pub(crate) struct Statement {
    sql: &'static str,
    values: Vec<Value>,
    /// If it changes any other number of rows, another write came first.
    expected_rows: Option<u64>,
    /// Whether it must wait for the other servers' such statements, with which it could deadlock.
    pub(super) takes_turns: bool,
}

/// A statement whose rows each make a `T`, by the names of their columns.
pub(crate) struct Select<T>(Statement, PhantomData<fn() -> T>);

pub(super) enum Value {
    Text(Option<String>),
    Integer(Option<i64>),
    Real(f64),
    Boolean(bool),
}

macro_rules! values {
    ($($from:ty => |$it:ident| $value:expr;)*) => {$(
        impl From<$from> for Value {
            fn from($it: $from) -> Value {
                $value
            }
        }
    )*};
}

values! {
    // PostgreSQL would fail on a NUL, and with it the whole group of writes.
    Option<&str> => |text| Value::Text(text.map(|text| text.replace('\0', "\u{fffd}")));
    &str => |text| Some(text).into();
    &String => |text| text.as_str().into();
    &[String] => |list| Json::from(list).to_string().as_str().into();
    Option<u64> => |number| Value::Integer(number.map(|it| i64::try_from(it).unwrap_or(i64::MAX)));
    u64 => |number| Some(number).into();
    u32 => |number| Value::Integer(Some(number.into()));
    i32 => |number| Value::Integer(Some(number.into()));
    f64 => |number| Value::Real(number);
    bool => |truth| Value::Boolean(truth);
}

/// A [`Statement`] from SQL and the values of `$1`, `$2` and so on.
macro_rules! sql {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        $crate::store::statement::Statement::new($sql, vec![$($value.into()),*])
    };
}
pub(super) use sql;

macro_rules! bound {
    ($statement:expr, $list:literal) => {{
        let query = sqlx::query(AssertSqlSafe($statement.sql.replace(LIST, $list)));
        $statement.values.iter().fold(query, |query, value| match value {
            Value::Text(text) => query.bind(text.as_deref()),
            Value::Integer(number) => query.bind(*number),
            Value::Real(number) => query.bind(*number),
            Value::Boolean(truth) => query.bind(*truth),
        })
    }};
}

impl Statement {
    pub(super) fn new(sql: &'static str, values: Vec<Value>) -> Statement {
        Statement { sql, values, expected_rows: None, takes_turns: false }
    }

    pub(super) fn changing(self, rows: usize) -> Statement {
        Statement { expected_rows: Some(rows as u64), ..self }
    }

    pub(super) fn in_turn(self) -> Statement {
        Statement { takes_turns: true, ..self }
    }

    pub(super) fn rows<T>(self) -> Select<T> {
        Select(self, PhantomData)
    }

    async fn on_sqlite(&self, on: &mut SqliteConnection) -> sqlx::Result<Vec<SqliteRow>> {
        bound!(self, "json_each($1)").fetch_all(on).await
    }

    async fn on_postgres(&self, on: &mut PgConnection) -> sqlx::Result<Vec<PgRow>> {
        bound!(self, "json_array_elements_text($1::json)").fetch_all(on).await
    }

    pub(super) async fn change_sqlite(&self, on: &mut SqliteConnection) -> StoreResult<()> {
        self.judge(bound!(self, "json_each($1)").execute(on).await?.rows_affected())
    }

    pub(super) async fn change_postgres(&self, on: &mut PgConnection) -> StoreResult<()> {
        let query = bound!(self, "json_array_elements_text($1::json)");
        self.judge(query.execute(on).await?.rows_affected())
    }

    fn judge(&self, changed: u64) -> StoreResult<()> {
        match self.expected_rows {
            Some(expected) if expected != changed => Err(StoreError::Conflict),
            _ => Ok(()),
        }
    }

    /// Runs it, and gives any rows as JSON objects.
    pub(super) async fn run(&self, connection: &mut Connection) -> StoreResult<Vec<Json>> {
        let rows: sqlx::Result<_> = match connection {
            Connection::Sqlite(on) => self.on_sqlite(on).await?.iter().map(from_sqlite).collect(),
            Connection::Postgres(on) => {
                let rows = in_time(self.on_postgres(on)).await;
                // The pool would wait for a dead connection to answer.
                rows.inspect_err(|_| on.close_on_drop())?.iter().map(from_postgres).collect()
            }
        };
        Ok(rows?)
    }
}

impl<T: DeserializeOwned> Select<T> {
    pub(super) async fn run(&self, connection: &mut Connection) -> StoreResult<Vec<T>> {
        serde_json::from_value(self.0.run(connection).await?.into()).map_err(StoreError::failed)
    }
}

macro_rules! row_readers {
    ($($name:ident($row:ty)),*) => {$(
        fn $name(row: &$row) -> sqlx::Result<Json> {
            let mut object = Map::new();
            for (place, column) in row.columns().iter().enumerate() {
                let raw = row.try_get_raw(place)?;
                // In SQLite only the column knows a truth from a number, and only the value the rest.
                let value = match (column.type_info().name(), raw.type_info().name()) {
                    _ if raw.is_null() => Json::Null,
                    ("BOOLEAN" | "BOOL", _) => row.try_get_unchecked::<bool, _>(place)?.into(),
                    (_, "INTEGER" | "INT8") => row.try_get_unchecked::<i64, _>(place)?.into(),
                    (_, "REAL" | "FLOAT8") => row.try_get_unchecked::<f64, _>(place)?.into(),
                    _ => row.try_get::<String, _>(place)?.into(),
                };
                object.insert(column.name().to_owned(), value);
            }
            Ok(object.into())
        }
    )*};
}

row_readers!(from_sqlite(SqliteRow), from_postgres(PgRow));
