//! How to connect, as libpq would with the same parameters.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::parameters::{AddressError, Parameters};
use crate::store::connection::LONGEST_QUERY;

/// A PostgreSQL database. It is displayed without its password.
pub(crate) struct Address {
    pub(crate) options: PgConnectOptions,
    /// What `allow` and `prefer` try second.
    pub(super) fallback: Option<PgSslMode>,
    pub(super) connect_timeout: Duration,
    /// Whether the server is verified by roots that are to replace the system's.
    pub(in crate::store) has_own_roots: bool,
    pub(super) unused: Vec<&'static str>,
}

impl Address {
    /// Reads what follows `postgres://`.
    pub(in crate::store) fn parse(
        address: &str,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Address, AddressError> {
        let parameters = Parameters::read(address, variable)?;
        let seconds = parameters.get("connect_timeout").and_then(|text| text.parse().ok());
        let seconds = seconds.filter(|&seconds| seconds > 0);
        let address = Address {
            options: unencrypted(&parameters, variable("PGHOST").as_deref())?,
            fallback: None,
            connect_timeout: seconds.map_or(LONGEST_QUERY, Duration::from_secs),
            has_own_roots: false,
            unused: parameters.unused.clone(),
        };
        let folder = match cfg!(windows) {
            true => variable("APPDATA").map(|data| PathBuf::from(data).join("postgresql")),
            false => variable("HOME").map(|home| PathBuf::from(home).join(".postgresql")),
        };
        address.with_tls(&parameters, &|name| {
            let file = folder.as_ref()?.join(name);
            file.is_file().then(|| file.display().to_string())
        })
    }

    fn with_tls(
        mut self,
        parameters: &Parameters,
        default_file: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Address, AddressError> {
        use PgSslMode::{Allow, Disable, Prefer, Require, VerifyCa, VerifyFull};
        let given = |name| parameters.get(name).map(str::to_owned);
        let roots = given("sslrootcert").or_else(|| default_file("root.crt"));
        let asks_for_system = roots.as_deref() == Some("system");
        let mode = parameters.get("sslmode").and_then(|mode| mode.parse().ok());
        let mode = mode.unwrap_or(if asks_for_system { VerifyFull } else { Prefer });
        if matches!(mode, Disable) || self.host().starts_with('/') {
            return Ok(self);
        }

        let roots = roots.filter(|_| !asks_for_system);
        self.has_own_roots = roots.is_some();
        let (first, fallback) = match (mode, self.has_own_roots) {
            (VerifyFull, _) => (VerifyFull, None),
            _ if asks_for_system => return Err(AddressError::WeakSystemRoots),
            // Anyone can get a certificate from a public authority.
            (VerifyCa, false) => return Err(AddressError::NoRoots),
            (Allow, false) => (Disable, Some(Require)),
            (Allow, true) => (Disable, Some(VerifyCa)),
            (Prefer, false) => (Prefer, Some(Disable)),
            (Prefer, true) => (VerifyCa, Some(Disable)),
            (_, false) => (Require, None),
            (_, true) => (VerifyCa, None),
        };
        if self.has_own_roots && default_file("root.crl").is_some() {
            return Err(AddressError::RevocationList);
        }
        self.fallback = fallback;
        let roots = roots.map(|roots| pem("sslrootcert", roots)).transpose()?;
        self.options =
            self.options.ssl_mode(first).ssl_root_cert_from_pem(roots.unwrap_or_default());

        if let Some(certificate) = given("sslcert").or_else(|| default_file("postgresql.crt")) {
            let key = given("sslkey").or_else(|| default_file("postgresql.key"));
            let expected = "given with a client's certificate";
            let key = key.ok_or(AddressError::Invalid { name: "sslkey", expected })?;
            self.options = (self.options.ssl_client_cert_from_pem(pem("sslcert", certificate)?))
                .ssl_client_key_from_pem(pem("sslkey", key)?);
        }
        Ok(self)
    }

    /// A name, an IP address, or the folder of a socket.
    fn host(&self) -> &str {
        let socket = self.options.get_socket().and_then(|folder| folder.to_str());
        socket.unwrap_or(self.options.get_host())
    }
}

/// The contents of a file, or the text itself if that is PEM.
fn pem(name: &'static str, file_or_text: String) -> Result<Vec<u8>, AddressError> {
    if file_or_text.trim_start().starts_with("-----BEGIN") {
        return Ok(file_or_text.into_bytes());
    }
    std::fs::read(file_or_text).map_err(|error| AddressError::Unreadable(name, error.kind()))
}

/// Goes through an address of sqlx's own, because only then does it look in `.pgpass`.
fn unencrypted(
    parameters: &Parameters,
    pghost: Option<&str>,
) -> Result<PgConnectOptions, AddressError> {
    let get = |name| parameters.get(name);
    let socket = get("host").filter(|host| host.starts_with('/'));
    let name = get("host").filter(|_| socket.is_none()).or(get("hostaddr"));
    let special = [
        // In `.pgpass` a socket is `localhost`. sqlx can look for its folder only as `PGHOST`.
        ("host", name.or(socket.filter(|_| socket != pghost).and(Some("localhost")))),
        ("host", socket.filter(|_| name.is_none())),
        ("dbname", get("dbname").or(get("user"))),
        ("application_name", get("application_name").or(get("fallback_application_name"))),
    ];
    let plain = ["hostaddr", "port", "user", "password", "options", "statement-cache-capacity"];
    let pairs = special.into_iter().chain(plain.map(|name| (name, get(name))));
    let pairs = pairs.filter_map(|(name, value)| {
        Some(format!("&{name}={}", utf8_percent_encode(value?, NON_ALPHANUMERIC)))
    });
    let url = format!("postgres://?sslmode=disable{}", pairs.collect::<String>());
    let mut options: PgConnectOptions = url.parse().map_err(|_| AddressError::Malformed)?;
    if !parameters.session.is_empty() {
        options = options.options(parameters.session.iter().cloned());
    }
    // PgBouncer refuses a client that sets it, and we store no floats.
    Ok(options.extra_float_digits(None).disable_statement_logging())
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (host, port) = (self.host(), self.options.get_port());
        let name = self.options.get_database().unwrap_or_default();
        match host {
            _ if host.starts_with('/') => write!(f, "postgres://:{port}/{name}?host={host}"),
            _ if host.contains(':') => write!(f, "postgres://[{host}]:{port}/{name}"),
            _ => write!(f, "postgres://{host}:{port}/{name}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");

    fn parse(address: &str, variables: &[(&str, &str)]) -> Result<Address, String> {
        let variable = |name: &str| Some(variables.iter().find(|it| it.0 == name)?.1.to_owned());
        Address::parse(address, &variable).map_err(|error| error.to_string())
    }

    #[test]
    fn an_address_names_what_it_does_in_libpq() {
        let variables = [("PGPORT", "7"), ("PGUSER", "bo")];
        for (address, user, shown) in [
            ("ann:p%40ss@db:5/chess", "ann", "db:5/chess"),
            ("ann@/chess?host=/run/pg", "ann", ":7/chess?host=/run/pg"),
            ("%2Frun%2Fpg:5/chess", "bo", ":5/chess?host=/run/pg"),
            ("[::1]:5/chess", "bo", "[::1]:5/chess"),
            ("db?user=a+b@c", "a+b@c", "db:7/a+b@c"),
            ("ann@db:5/chess?host=other&port=6&dbname=go", "ann", "other:6/go"),
            ("/chess?hostaddr=127.0.0.2&channel_binding=prefer", "bo", "127.0.0.2:7/chess"),
        ] {
            let address = parse(address, &variables).unwrap();
            assert_eq!(address.to_string(), format!("postgres://{shown}"));
            assert_eq!(address.options.get_username(), user);
        }
        let tuned = parse("db?options=-c+a%3D1&options[b]=2&keepalives=1&connect_timeout=3", &[]);
        let tuned = tuned.unwrap();
        assert!(tuned.options.get_options().unwrap().ends_with("-c a=1 -c b=2"));
        assert_eq!((tuned.unused, tuned.connect_timeout.as_secs()), (vec!["keepalives"], 3));
    }

    #[test]
    fn roots_are_used_in_every_mode_that_encrypts() {
        for (query, expected) in [
            ("", "Prefer Some(Disable)"),
            ("sslmode=allow", "Disable Some(Require)"),
            ("ssl=true", "Require None"),
            ("ssl-mode=verify-full", "VerifyFull None"),
            ("sslrootcert=system", "VerifyFull None"),
            ("sslrootcert=ROOTS", "VerifyCa Some(Disable)"),
            ("sslrootcert=ROOTS&sslmode=allow", "Disable Some(VerifyCa)"),
            ("sslrootcert=ROOTS&sslmode=require", "VerifyCa None"),
            ("sslmode=verify-full&host=/run/pg", "Disable None"),
        ] {
            let address = parse(&format!("db?{}", query.replace("ROOTS", ROOTS)), &[]).unwrap();
            let modes = format!("{:?} {:?}", address.options.get_ssl_mode(), address.fallback);
            assert_eq!((&*modes, address.has_own_roots), (expected, query.contains("ROOTS")));
        }
    }

    #[test]
    fn what_cannot_be_honoured_is_refused_by_name_and_without_its_value() {
        for (address, complaint) in [
            ("db?ssl_mode=require", "ssl_mode is not a connection parameter"),
            ("db?sslmode=secret", "sslmode is supported only as disable or allow"),
            ("db?channel_binding=require", "channel_binding is supported only as disable or"),
            ("db?sslcrl=secret", "sslcrl is not supported"),
            ("db?sslmode=verify-ca", "sslmode=verify-ca needs sslrootcert"),
            ("db?sslmode=require&sslrootcert=system", "sslrootcert=system needs"),
            ("db?sslrootcert=secret", "the file that sslrootcert names cannot be read"),
            ("db:99999", "port must be a number"),
            ("a:1,b:2/chess", "several hosts"),
            ("ann:1/secret@db/chess", "it is not of the form"),
            ("ann:x?secret=@db/chess", "it is not of the form"),
            ("db/chess&password=secret", "it is not of the form"),
        ] {
            let refusal = parse(address, &[]).err().unwrap();
            assert!(refusal.starts_with(complaint) && !refusal.contains("secret"), "{refusal}");
        }
        for name in ["PGSSLMODE", "PGCHANNELBINDING", "PGSERVICE", "PGPORT"] {
            assert!(parse("db", &[(name, "requier")]).err().unwrap().starts_with(name));
        }
        assert!(parse("db?sslmode=require", &[("PGSSLMODE", "requier")]).is_ok());
    }
}
