//! `cargo xtask site` and `cargo xtask npm`: the wasm module, and what is made of it.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{self, build_tool, cargo, command, run, target_dir, tool};

const ASSEMBLER: &str = "xtask-site";
const TARGET: &str = "wasm32-unknown-unknown";
pub(crate) const PACKAGE: [&str; 5] =
    ["--package", "vorchess-wasm", "--target", TARGET, "--locked"];
pub(crate) const NO_TARGET: &str =
    "the wasm target is missing; get it with `rustup target add wasm32-unknown-unknown`";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Then serve it on this computer
    #[arg(long)]
    serve: bool,
    /// The port to serve on
    #[arg(long, default_value_t = 8082, requires = "serve")]
    port: u16,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        build_assembler()?;
        let site = assemble("site")?;
        if self.serve {
            run(assembler().arg("preview").arg(site).arg(self.port.to_string()))?;
        }
        Ok(())
    }
}

pub(crate) fn npm() -> Result<()> {
    build_npm_package().map(|archive| println!("{}", archive.display()))
}

pub(crate) fn build_npm_package() -> Result<PathBuf> {
    build_assembler()?;
    pack()
}

/// Packs the library, and gives the archive.
pub(crate) fn pack() -> Result<PathBuf> {
    let folder = assemble("npm")?;
    run(shell::npm(&["pack", "--loglevel", "warn"]).current_dir(&folder))?;
    Ok(folder.join(concat!("vorchess-", env!("CARGO_PKG_VERSION"), ".tgz")))
}

/// Builds the module, has `site` or `npm` made of it, and gives that folder.
pub(crate) fn assemble(what: &str) -> Result<PathBuf> {
    ensure!(has_target(), NO_TARGET);
    run(cargo(&["build", "--profile", "wasm"]).args(PACKAGE))?;
    let module = target_dir().join(TARGET).join("wasm/vorchess_wasm.wasm");
    let folder = target_dir().join(what);
    run(assembler().arg(what).args([&module, &folder]))?;
    Ok(folder)
}

/// Whether the standard library for wasm is there, or could be added.
pub(crate) fn has_target() -> bool {
    shell::add_target(TARGET)
}

fn build_assembler() -> Result<()> {
    build_tool(ASSEMBLER).map(drop)
}

fn assembler() -> Command {
    command(&tool(ASSEMBLER), &[])
}
