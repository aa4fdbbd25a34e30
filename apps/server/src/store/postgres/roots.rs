//! Letting `sslrootcert` replace the system's authorities, as it does in libpq.
//!
//! sqlx adds it to those that the environment names, and takes no verifier of ours. A running
//! program cannot safely change its environment, so it starts again with one that names none.

use std::process::Command;
use std::{env, io};

const EMPTY_FILE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

/// Call it before anything is printed or changed: it may run the program again from the start.
pub(in crate::store) fn forget_system_roots() -> io::Result<()> {
    let is_done = env::var_os("SSL_CERT_FILE").is_some_and(|file| file == EMPTY_FILE);
    if is_done && env::var_os("SSL_CERT_DIR").is_none() {
        return Ok(());
    }
    let mut again = Command::new(env::current_exe()?);
    again.args(env::args_os().skip(1)).env("SSL_CERT_FILE", EMPTY_FILE).env_remove("SSL_CERT_DIR");
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut again));
    #[cfg(not(unix))]
    std::process::exit(again.status()?.code().unwrap_or(1))
}
