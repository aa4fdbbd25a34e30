//! The server, and looking after its database.

mod admin;
pub(crate) mod double_click;

use std::path::PathBuf;

use miette::IntoDiagnostic;

use crate::output::outln;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Serve the web page and the API, to play in a browser
    Serve(vorchess_server::Settings),
    /// Back up or restore the server's database, or move it to PostgreSQL
    #[command(subcommand)]
    Db(Db),
    /// Name the accounts that keep order on a server
    #[command(subcommand)]
    Admin(admin::Admin),
}

#[derive(clap::Subcommand)]
pub(crate) enum Db {
    /// Copy the SQLite file safely, even while the server is running
    Backup {
        #[command(flatten)]
        source: ServerFile,
        /// The file to write, which must not exist
        #[arg(value_name = "BACKUP")]
        to: PathBuf,
    },
    /// Put a backup in the place of a stopped server's SQLite file, which is kept under another name
    Restore {
        #[command(flatten)]
        target: ServerFile,
        /// A file that `vorchess db backup` wrote
        #[arg(value_name = "BACKUP")]
        from: PathBuf,
    },
    /// Copy every game, tournament and account of a stopped server to an empty PostgreSQL database
    Copy {
        #[command(flatten)]
        source: ServerFile,
        /// Such as postgres://user@host/database; a password may be given in PGPASSWORD
        url: String,
    },
}

#[derive(clap::Args)]
pub(crate) struct ServerFile {
    /// The server's SQLite file; by default the one in the user's data folder
    #[arg(long, env = "VORCHESS_DATABASE", value_name = "FILE", hide_env_values = true)]
    database: Option<String>,
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {
            Command::Serve(settings) => vorchess_server::run(settings).into_diagnostic()?,
            Command::Admin(command) => command.run()?,
            Command::Db(Db::Backup { source, to }) => {
                vorchess_server::backup(source.database.as_deref(), &to).into_diagnostic()?;
                outln!("Backed up to {}", to.display());
            }
            Command::Db(Db::Restore { target, from }) => {
                let kept = vorchess_server::restore(target.database.as_deref(), &from)
                    .into_diagnostic()?;
                outln!("Restored {}", from.display());
                if let Some(kept) = kept {
                    outln!("The database that it replaces is kept as {}", kept.display());
                }
            }
            Command::Db(Db::Copy { source, url }) => {
                let copied =
                    vorchess_server::copy(source.database.as_deref(), &url).into_diagnostic()?;
                outln!(
                    "Games copied: {}\nTournaments copied: {}",
                    copied.games,
                    copied.tournaments
                );
            }
        }
        Ok(())
    }
}
