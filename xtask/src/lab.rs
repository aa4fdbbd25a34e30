//! Hands `bench` and `tune` to the package in `lab/`, which is built with optimisations.

use anyhow::Result;

use crate::shell::{cargo, run};

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub(crate) struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

impl Args {
    pub(crate) fn run(self, task: &str) -> Result<()> {
        run(cargo(&["run", "--release", "--package", "xtask-lab", "--", task]).args(self.words))
    }
}
