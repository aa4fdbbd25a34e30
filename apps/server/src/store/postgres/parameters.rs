//! libpq's connection parameters, read from a `postgres://` address and the `PG*` variables.
//!
//! sqlx skips what it does not know, which would leave a connection weaker than it was asked to be.

use std::collections::BTreeMap;
use std::net::IpAddr;

use percent_encoding::percent_decode_str;

/// No message holds a value, since a mistyped address can have its password in any of them.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AddressError {
    #[error(
        "it is not of the form postgres://user:password@host:port/database?name=value&name=value; \
         inside a part, write @ as %40, / as %2F, ? as %3F, & as %26 and = as %3D"
    )]
    Malformed,
    #[error("{0} is not a connection parameter")]
    Unknown(String),
    #[error("{0} is not supported; leave it out")]
    Unsupported(&'static str),
    #[error("{name} is supported only as {}", .values.join(" or "))]
    UnsupportedValue { name: &'static str, values: &'static [&'static str] },
    #[error("{name} must be {expected}")]
    Invalid { name: &'static str, expected: &'static str },
    #[error("several hosts are not supported; give one")]
    SeveralHosts,
    #[error("sslmode=verify-ca needs sslrootcert; for a public authority, use verify-full")]
    NoRoots,
    #[error("sslrootcert=system needs sslmode=verify-full")]
    WeakSystemRoots,
    #[error("the file that {0} names cannot be read: {1}")]
    Unreadable(&'static str, std::io::ErrorKind),
    #[error("revocation lists are not supported, and root.crl in libpq's folder is one")]
    RevocationList,
}

#[derive(Clone, Copy)]
enum Support {
    Any,
    Checked(&'static str, fn(&str) -> bool),
    /// Any other value asks for something that we cannot do.
    Only(&'static [&'static str]),
    /// It tunes what the server does in its own way, and weakens nothing if it is left unused.
    Unused,
    Refused,
}
use Support::{Any, Checked, Only, Refused, Unused};

const SSL_MODES: &[&str] = &["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];

/// Each with its environment variable. sqlx reads `PGOPTIONS` and `PGPASSFILE` itself.
const PARAMETERS: &[(&str, Option<&str>, Support)] = &[
    ("host", Some("PGHOST"), Any),
    ("hostaddr", Some("PGHOSTADDR"), Checked("an IP address", parses::<IpAddr>)),
    ("port", Some("PGPORT"), Checked("a number up to 65535", parses::<u16>)),
    ("dbname", Some("PGDATABASE"), Any),
    ("user", Some("PGUSER"), Any),
    ("password", Some("PGPASSWORD"), Any),
    ("options", None, Any),
    ("application_name", Some("PGAPPNAME"), Any),
    ("fallback_application_name", None, Any),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT"), Checked("a number of seconds", parses::<i32>)),
    ("statement-cache-capacity", None, Checked("a number", parses::<usize>)),
    ("sslmode", Some("PGSSLMODE"), Only(SSL_MODES)),
    ("sslrootcert", Some("PGSSLROOTCERT"), Any),
    ("sslcert", Some("PGSSLCERT"), Any),
    ("sslkey", Some("PGSSLKEY"), Any),
    ("channel_binding", Some("PGCHANNELBINDING"), Only(&["disable", "prefer"])),
    ("gssencmode", Some("PGGSSENCMODE"), Only(&["disable", "prefer"])),
    ("requiressl", Some("PGREQUIRESSL"), Only(&["0"])),
    ("sslcertmode", Some("PGSSLCERTMODE"), Only(&["allow"])),
    ("sslnegotiation", Some("PGSSLNEGOTIATION"), Only(&["postgres"])),
    ("sslsni", Some("PGSSLSNI"), Only(&["1"])),
    (
        "ssl_min_protocol_version",
        Some("PGSSLMINPROTOCOLVERSION"),
        Only(&["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION"), Only(&["TLSv1.3"])),
    ("min_protocol_version", Some("PGMINPROTOCOLVERSION"), Only(&["3.0"])),
    // Starting fails on a database that cannot be written to.
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS"), Only(&["any", "read-write", "primary"])),
    ("client_encoding", None, Unused),
    ("gssdelegation", None, Unused),
    ("gsslib", None, Unused),
    ("keepalives", None, Unused),
    ("keepalives_count", None, Unused),
    ("keepalives_idle", None, Unused),
    ("keepalives_interval", None, Unused),
    ("krbsrvname", None, Unused),
    ("load_balance_hosts", None, Unused),
    ("max_protocol_version", None, Unused),
    ("sslcompression", None, Unused),
    ("tcp_user_timeout", None, Unused),
    ("passfile", None, Refused),
    ("replication", None, Refused),
    ("require_auth", Some("PGREQUIREAUTH"), Refused),
    ("requirepeer", Some("PGREQUIREPEER"), Refused),
    ("service", Some("PGSERVICE"), Refused),
    ("sslcrl", Some("PGSSLCRL"), Refused),
    ("sslcrldir", Some("PGSSLCRLDIR"), Refused),
    ("sslpassword", None, Refused),
];

fn parses<T: std::str::FromStr>(text: &str) -> bool {
    text.parse::<T>().is_ok()
}

pub(in crate::store) fn is_parameter(name: &str) -> bool {
    PARAMETERS.iter().any(|(known, ..)| known.eq_ignore_ascii_case(name))
}

/// The parameters that are set, by their names in libpq.
#[derive(Default)]
pub(super) struct Parameters {
    values: BTreeMap<&'static str, String>,
    /// Settings of the session, in sqlx's form `options[name]=value`.
    pub(super) session: Vec<(String, String)>,
    pub(super) unused: Vec<&'static str>,
}

impl Parameters {
    /// Reads what follows `postgres://`, and takes what that leaves out from the environment.
    pub(super) fn read(
        address: &str,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Parameters, AddressError> {
        let (mut parameters, mut given) = (Parameters::default(), BTreeMap::new());
        for (name, value) in split(address)? {
            let (name, value) = (decode(name)?, decode(&spaced(name, value))?);
            let (name, value) = match &*name {
                "ssl" if value == "true" => ("sslmode", "require".to_owned()),
                "ssl-mode" => ("sslmode", value),
                "ssl-root-cert" | "ssl-ca" => ("sslrootcert", value),
                "ssl-cert" => ("sslcert", value),
                "ssl-key" => ("sslkey", value),
                name => (name, value),
            };
            if let Some(setting) = name.strip_prefix("options[").and_then(|it| it.strip_suffix(']'))
            {
                parameters.session.push((setting.to_owned(), value));
            } else if !PARAMETERS.iter().any(|&(known, ..)| known == name) {
                return Err(AddressError::Unknown(name.to_owned()));
            } else if !value.is_empty() {
                given.insert(name.to_owned(), value);
            }
        }
        for &(name, variable_name, support) in PARAMETERS {
            let inherited = || variable_name.and_then(|source| Some((source, variable(source)?)));
            let found = given.remove(name).map(|value| (name, value)).or_else(inherited);
            let Some((source, value)) = found.filter(|(_, value)| !value.is_empty()) else {
                continue;
            };
            if name == "host" && value.contains(',') {
                return Err(AddressError::SeveralHosts);
            }
            support.check(source, &value)?;
            parameters.unused.extend(matches!(support, Unused).then_some(name));
            parameters.values.insert(name, value);
        }
        Ok(parameters)
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }
}

impl Support {
    fn check(self, name: &'static str, value: &str) -> Result<(), AddressError> {
        match self {
            Checked(expected, is_valid) if !is_valid(value) => {
                Err(AddressError::Invalid { name, expected })
            }
            Only(values) if !values.iter().any(|known| known.eq_ignore_ascii_case(value)) => {
                Err(AddressError::UnsupportedValue { name, values })
            }
            Refused => Err(AddressError::Unsupported(name)),
            _ => Ok(()),
        }
    }
}

/// The parts of an address as names and values, still encoded. A later one overrides an earlier.
fn split(address: &str) -> Result<Vec<(&str, &str)>, AddressError> {
    let (address, query) = address.split_once('?').unwrap_or((address, ""));
    let (authority, dbname) = address.split_once('/').unwrap_or((address, ""));
    let (account, server) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = account.split_once(':').unwrap_or((account, ""));
    // The host and the database are shown in messages, so no stray password may end up in them.
    if server.contains('=') || dbname.contains(['@', '=']) {
        return Err(AddressError::Malformed);
    }
    if server.contains(',') {
        return Err(AddressError::SeveralHosts);
    }
    let (host, port) = match server.strip_prefix('[').and_then(|ipv6| ipv6.split_once(']')) {
        Some((host, port)) => (host, port.trim_start_matches(':')),
        None => server.split_once(':').unwrap_or((server, "")),
    };
    if !port.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(AddressError::Malformed);
    }
    let parts = [("user", user), ("password", password), ("host", host), ("port", port)];
    let pairs = query.split('&').filter(|pair| !pair.is_empty());
    let pairs = pairs.map(|pair| pair.split_once('=').ok_or(AddressError::Malformed));
    parts.into_iter().chain([("dbname", dbname)]).map(Ok).chain(pairs).collect()
}

/// libpq takes `+` as itself. Between options, where that would mean nothing, it is a space.
fn spaced(name: &str, value: &str) -> String {
    if name.starts_with("options") { value.replace('+', " ") } else { value.to_owned() }
}

fn decode(text: &str) -> Result<String, AddressError> {
    Ok(percent_decode_str(text).decode_utf8().map_err(|_| AddressError::Malformed)?.into_owned())
}
