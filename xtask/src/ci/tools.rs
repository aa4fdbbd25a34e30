//! The programs that the checks need beside Rust: installing them, or saying what is left undone.

use std::path::Path;

use anyhow::Result;

use super::step::Done;
use crate::shell::{command, run, succeeds};

/// On Linux the terminal app must also be tested in a real terminal.
pub(super) fn tmux() -> Result<Done> {
    let is_there = !cfg!(target_os = "linux") || succeeds(&mut command("tmux", &["-V"]));
    if is_there || install_packages(&["tmux"]) {
        return Ok(Done::Passed);
    }
    skipped("the tests in a real terminal", "tmux is missing; get it from your package manager")
}

pub(super) fn python() -> Result<Done> {
    if succeeds(&mut command("python3", &["--version"])) || install_packages(&["python3"]) {
        return Ok(Done::Passed);
    }
    skipped("the test of the example bot", "python3 is missing; get it from your package manager")
}

pub(crate) fn skipped(what: &str, why: &str) -> Result<Done> {
    Ok(Done::Skipped(format!("{what}, since {why}")))
}

/// Tries to install Debian packages, which takes root.
pub(crate) fn install_packages(packages: &[&str]) -> bool {
    let is_root = command("id", &["-u"]).output().is_ok_and(|id| id.stdout == b"0\n");
    let apt = |args: &[&str]| {
        run(command("apt-get", args).env("DEBIAN_FRONTEND", "noninteractive")).is_ok()
    };
    is_root
        && apt(&["update"])
        && apt(&[&["install", "--yes", "--no-install-recommends"], packages].concat())
}

/// Tries to have micromamba put packages under `prefix`, their programs in `bin`.
pub(crate) fn install_from_conda_forge(prefix: &Path, args: &[&str]) -> bool {
    let mut mamba = command("micromamba", &["create", "--yes", "--quiet", "--prefix"]);
    run(mamba.arg(prefix).args(["--channel", "conda-forge"]).args(args)).is_ok()
}
