//! The first connections, which settle whether to encrypt and find what would fail obscurely later.

use rustls::CertificateError;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{ConnectOptions, Connection, PgConnection, Row};

use super::address::Address;
use crate::store::connection::in_time;
use crate::store::error::{StoreError, StoreResult};

/// What `pg_hba.conf` answers to a connection that is encrypted, or is not, against its rules.
const NOT_AUTHORISED: &str = "28000";

impl Address {
    /// Connects, and keeps the way that worked for all later connections.
    pub(in crate::store) async fn probe(&mut self) -> StoreResult<()> {
        for name in &self.unused {
            tracing::warn!("the connection parameter {name} has no effect");
        }
        let connected = tokio::time::timeout(self.connect_timeout, self.negotiate()).await;
        let first = connected.map_err(|_| StoreError::failed("it does not answer"))??;
        in_time(require_sessions(first, &self.options)).await
    }

    async fn negotiate(&mut self) -> StoreResult<PgConnection> {
        let error = match self.options.connect().await {
            Ok(connection) => return Ok(connection),
            Err(error) => error,
        };
        let fallback = self.fallback.take().filter(|_| depends_on_tls(&error));
        let why = explain(error);
        let Some(mode) = fallback else { return Err(StoreError::Failed(why)) };
        self.options = self.options.clone().ssl_mode(mode);
        match self.options.connect().await.map_err(explain) {
            Ok(connection) => {
                if matches!(mode, PgSslMode::Disable) {
                    tracing::warn!("the connection to PostgreSQL is not encrypted: {why}");
                }
                Ok(connection)
            }
            Err(again) if again == why => Err(StoreError::Failed(why)),
            Err(again) => Err(StoreError::Failed(format!("{why}; and on a second try, {again}"))),
        }
    }
}

fn tls_error(error: &sqlx::Error) -> Option<&rustls::Error> {
    let sqlx::Error::Io(error) = error else { return None };
    error.get_ref()?.downcast_ref()
}

fn depends_on_tls(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Database(error) => error.code().is_some_and(|code| code == NOT_AUTHORISED),
        sqlx::Error::Tls(_) => true,
        _ => tls_error(error).is_some(),
    }
}

fn explain(error: sqlx::Error) -> String {
    use CertificateError::{BadSignature, NotValidForName, NotValidForNameContext, UnknownIssuer};
    if let sqlx::Error::Tls(cause) = &error
        && let Some(rustls::Error::InvalidCertificate(_)) = cause.downcast_ref()
    {
        return "the certificates in sslcert and sslrootcert must be well formed, and that in \
                sslcert of X.509 version 3"
            .to_owned();
    }
    let Some(rustls::Error::InvalidCertificate(fault)) = tls_error(&error) else {
        return StoreError::from(error).to_string();
    };
    match fault {
        UnknownIssuer | BadSignature => {
            "its certificate is not signed by a trusted authority; see sslrootcert".to_owned()
        }
        NotValidForName | NotValidForNameContext { .. } => {
            "its certificate does not have this host in its subjectAltName".to_owned()
        }
        CertificateError::Other(cause) => format!(
            "its certificate cannot be used ({cause}); issue one of X.509 version 3, with a \
             subjectAltName and CA:FALSE"
        ),
        _ => format!("its certificate cannot be used: {fault}"),
    }
}

/// Refuses a pooler in transaction mode, under which locks and `LISTEN` would go astray. It lends
/// the session that `first` has just used to `second`, or else gives `first` another next time.
async fn require_sessions(mut first: PgConnection, options: &PgConnectOptions) -> StoreResult<()> {
    let mut second = options.connect().await?;
    let own = session(&mut first).await?;
    sqlx::raw_sql("BEGIN").execute(&mut second).await?;
    let is_shared = session(&mut second).await? == own || session(&mut first).await? != own;
    sqlx::raw_sql("ROLLBACK").execute(&mut second).await?;
    first.close().await?;
    second.close().await?;
    if is_shared {
        let why = "a pooler shares its sessions; give PgBouncer pool_mode = session, or connect \
                   to PostgreSQL itself";
        return Err(StoreError::failed(why));
    }
    Ok(())
}

/// Not a prepared statement, which such a pooler would lose.
async fn session(connection: &mut PgConnection) -> StoreResult<i32> {
    Ok(sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(connection).await?.try_get(0)?)
}

/// Refuses to set up a database in which some names, or our tables, could not be stored.
pub(super) async fn require_suitable(on: &mut PgConnection, is_new: bool) -> StoreResult<()> {
    let sql = "SELECT current_setting('server_encoding'),
                      coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)";
    let (encoding, may_create): (String, bool) = sqlx::query_as(sql).fetch_one(on).await?;
    // SQL_ASCII keeps whatever bytes it is given.
    if !matches!(&*encoding, "UTF8" | "SQL_ASCII") {
        let why = format!(
            "its encoding {encoding} cannot hold every name; use a database made with \
             `createdb -E UTF8 -T template0`"
        );
        if is_new {
            return Err(StoreError::Failed(why));
        }
        // Its games must still open.
        tracing::warn!("the database is unsuitable: {why}");
    }
    if is_new && !may_create {
        let why = "this user may not create tables in it; make the user its owner, as \
                   `createdb -O USER` does";
        return Err(StoreError::failed(why));
    }
    Ok(())
}
