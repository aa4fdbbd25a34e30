//! Naming a server's administrators.

use miette::IntoDiagnostic;

use crate::output::outln;

#[derive(clap::Subcommand)]
pub(crate) enum Admin {
    /// Make an account an administrator, also while the server is running
    Add(Account),
    /// Make an administrator an ordinary account again
    Remove(Account),
    /// List the administrators
    List(Database),
}

#[derive(clap::Args)]
pub(crate) struct Account {
    /// The name that it signed up with
    name: String,
    #[command(flatten)]
    server: Database,
}

#[derive(clap::Args)]
pub(crate) struct Database {
    /// The server's SQLite file or postgres:// address; by default the file in the user's data folder
    #[arg(long, env = "VORCHESS_DATABASE", value_name = "FILE|URL", hide_env_values = true)]
    database: Option<String>,
}

impl Account {
    fn set(&self, is_admin: bool) -> miette::Result<String> {
        vorchess_server::set_administrator(self.server.database.as_deref(), &self.name, is_admin)
            .into_diagnostic()
    }
}

impl Admin {
    pub(super) fn run(self) -> miette::Result<()> {
        match self {
            Admin::Add(account) => outln!("{} is an administrator", account.set(true)?),
            Admin::Remove(account) => outln!("{} is not an administrator", account.set(false)?),
            Admin::List(Database { database }) => {
                for name in
                    vorchess_server::administrators(database.as_deref()).into_diagnostic()?
                {
                    outln!("{name}");
                }
            }
        }
        Ok(())
    }
}
