//! Rust's standard library for another target, built from its source where rustup cannot fetch it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::cross::{Cross, folder};
use crate::ci::tools::install_from_conda_forge;
use crate::shell::{command, read, run};

const SOURCE: &str = "lib/rustlib/src/rust/library";

/// Where the library for this compiler and `target` is, once it has been built.
pub(super) fn sysroot(target: &str) -> Result<PathBuf> {
    Ok(folder().join(format!("std-{}-{target}", rust_version()?)))
}

pub(super) fn build(cross: &Cross, sysroot: &Path) -> Result<()> {
    let (target, work) = (cross.target(), folder().join("std-build"));
    let mut cargo = cross.cargo(&["build", "--release"]);
    cargo.arg("--manifest-path").arg(source()?.join("sysroot/Cargo.toml"));
    // Only the library is built with unstable features. The program is built as its users build it.
    cargo
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", "-Zforce-unstable-if-unmarked");
    run(cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1").arg("--target-dir").arg(&work))?;

    let draft = work.join("sysroot");
    let libraries = draft.join(format!("lib/rustlib/{target}/lib"));
    fs::create_dir_all(&libraries)?;
    for entry in fs::read_dir(work.join(target).join("release/deps"))? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "rlib") {
            fs::copy(entry.path(), libraries.join(entry.file_name()))?;
        }
    }
    fs::rename(draft, sysroot)?;
    Ok(fs::remove_dir_all(work)?)
}

/// The toolchain's own, or else conda-forge's for the same release.
fn source() -> Result<PathBuf> {
    let own = Path::new(read(&mut command("rustc", &["--print", "sysroot"]))?.trim()).join(SOURCE);
    if own.is_dir() {
        return Ok(own);
    }
    let version = rust_version()?;
    let prefix = folder().join(format!("rust-src-{version}"));
    let install =
        || install_from_conda_forge(&prefix, &["--no-deps", &format!("rust-src={version}")]);
    ensure!(prefix.join(SOURCE).is_dir() || install(), "its source is missing too");
    Ok(prefix.join(SOURCE))
}

fn rust_version() -> Result<String> {
    let line = read(&mut command("rustc", &["--version"]))?;
    Ok(line.split(' ').nth(1).context("rustc gives no version")?.to_owned())
}
