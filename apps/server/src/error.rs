use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

/// Why the server could not start or go on, or its data could not be copied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An address cannot be listened on.
    #[error("cannot listen on {address}: {cause}; choose another address with --listen")]
    #[non_exhaustive]
    Listen {
        /// The address.
        address: SocketAddr,
        /// What the operating system said.
        cause: io::Error,
    },
    /// A database cannot be used.
    #[error("cannot use the database {database}: {cause}")]
    #[non_exhaustive]
    Database {
        /// Its file or address, without any password.
        database: String,
        /// Why not, in words.
        cause: String,
    },
    /// A backup cannot be written.
    #[error("cannot write the backup {file}: {cause}")]
    #[non_exhaustive]
    Backup {
        /// Where it was to go.
        file: PathBuf,
        /// Why not, in words.
        cause: String,
    },
    /// No account has a name.
    #[error("there is no account named {name}; sign up on the server's page first")]
    #[non_exhaustive]
    NoAccount {
        /// The name.
        name: String,
    },
    /// The operating system refused something.
    #[error(transparent)]
    System(#[from] io::Error),
}
