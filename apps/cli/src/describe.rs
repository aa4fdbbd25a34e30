//! The command describing itself: shell completions and man pages.

use std::fs;
use std::path::PathBuf;

use clap::CommandFactory;
use miette::{Context, IntoDiagnostic, Result};

use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print the script that lets a shell complete these commands
    #[command(after_help = "Example:\n  source <(vorchess completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write a man page for every command
    ManPages {
        /// Where to, such as ~/.local/share/man/man1
        folder: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let mut whole = crate::Command::command();
        match self {
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut whole, "vorchess", &mut script);
                output::raw(&String::from_utf8_lossy(&script));
                Ok(())
            }
            Command::ManPages { folder } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(whole, &folder))
                .into_diagnostic()
                .wrap_err_with(|| format!("cannot write to {}", folder.display())),
        }
    }
}
