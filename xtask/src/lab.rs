//! Hands `bench` and `tune` to the package in `lab/`, and `load` to that in `load/`. Both are
//! built with optimisations.

use anyhow::Result;

use crate::shell::{build_tool, cargo, command, run, target_dir};

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub(crate) struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

impl Args {
    pub(crate) fn run(self, task: &str) -> Result<()> {
        // The benchmarks run the command too, and one build serves both.
        let packages = ["--package", "xtask-lab", "--package", "vorchess", "--no-default-features"];
        run(cargo(&["build", "--release"]).args(packages))?;
        let lab = target_dir().join("release/xtask-lab");
        run(command(&lab.to_string_lossy(), &[task]).args(self.words))
    }

    pub(crate) fn run_load(self) -> Result<()> {
        let packages = ["--package", "xtask-load", "--package", "vorchess-server"];
        run(cargo(&["build", "--release"]).args(packages))?;
        let load = target_dir().join("release/xtask-load");
        let load = load.to_string_lossy();
        let mut load = match self.words.iter().any(|word| word == "--postgres") {
            true => command(&build_tool("xtask-postgres")?, &[&load]),
            false => command(&load, &[]),
        };
        run(load.args(self.words))
    }
}
