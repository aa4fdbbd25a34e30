//! The part of `cargo xtask site` and `cargo xtask npm` that needs heavy libraries.

mod files;
mod npm;
mod preview;
mod scripts;
mod site;

use std::path::PathBuf;

use anyhow::Result;

#[derive(clap::Parser)]
enum Task {
    /// Write the static site
    Site { module: PathBuf, folder: PathBuf },
    /// Write the files of the npm package
    Npm { module: PathBuf, folder: PathBuf },
    /// Serve a folder on this computer
    Preview { folder: PathBuf, port: u16 },
}

fn main() -> Result<()> {
    match <Task as clap::Parser>::parse() {
        Task::Site { module, folder } => site::write(&module, &folder),
        Task::Npm { module, folder } => npm::write(&module, &folder),
        Task::Preview { folder, port } => preview::serve(folder, port),
    }
}
