//! The checks that cargo makes.

use std::fs;

use anyhow::Result;

use super::snapshots;
use super::step::Done;
use super::tools::skipped;
use crate::shell::{cargo, command, root, run, succeeds, target_dir};
use crate::site;

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

/// A build of the whole workspace unites everyone's features, and so hides one that is missing.
const ALONE: [&[&str]; 3] = [
    &["--package", "vorchess", "--no-default-features"],
    &["--package", "vorchess-tui"],
    &["--package", "vorchess-server"],
];

pub(super) fn fmt() -> Result<Done> {
    with_component("rustfmt", &["fmt", "--all", "--check"])
}

pub(super) fn clippy() -> Result<Done> {
    let args = ["clippy", "--workspace", "--all-targets", "--locked"];
    with_component("clippy", &[&args[..], &DENY_WARNINGS].concat())
}

pub(super) fn clippy_for_wasm() -> Result<Done> {
    if !site::has_target() {
        return skipped("the lints of the wasm module", site::NO_TARGET);
    }
    with_component("clippy", &[&["clippy"], &site::PACKAGE[..], &DENY_WARNINGS].concat())
}

/// Each frontend by itself, and the command without the others. The wasm step has the fourth.
pub(super) fn parts_alone() -> Result<Done> {
    for part in ALONE {
        run(cargo(&["check", "--locked"]).args(part))?;
    }
    Ok(Done::Passed)
}

/// Keeps the fuzz targets compiling, with the workspace's versions and without libFuzzer itself.
pub(super) fn fuzz_targets() -> Result<Done> {
    fs::copy(root().join("Cargo.lock"), root().join("fuzz/Cargo.lock"))?;
    let mut check =
        cargo(&["check", "--manifest-path", "fuzz/Cargo.toml", "--no-default-features"]);
    run(check.arg("--target-dir").arg(target_dir()))?;
    Ok(Done::Passed)
}

pub(super) fn doc() -> Result<Done> {
    let mut doc = cargo(&["doc", "--workspace", "--no-deps", "--locked"]);
    run(doc.env("RUSTDOCFLAGS", "-D warnings"))?;
    Ok(Done::Passed)
}

/// Every test and doc test, the test of dependency directions among them, then stale snapshots.
pub(super) fn test() -> Result<Done> {
    // insta appends the path of each snapshot that a test reads to this file.
    let references = target_dir().join("snapshot-references.txt");
    fs::create_dir_all(target_dir())?;
    fs::write(&references, "")?;
    run(cargo(&["test", "--workspace", "--locked", "--no-fail-fast"])
        .env("INSTA_UPDATE", "no")
        .env("INSTA_SNAPSHOT_REFERENCES_FILE", &references))?;
    snapshots::check(root(), &fs::read_to_string(&references)?)?;
    Ok(Done::Passed)
}

/// Runs a cargo subcommand that rustup provides as `component`, installing it if need be.
fn with_component(component: &str, args: &[&str]) -> Result<Done> {
    let is_installed = || succeeds(&mut cargo(&[args[0], "--version"]));
    let install = || run(&mut command("rustup", &["component", "add", component])).is_ok();
    if !(is_installed() || install() && is_installed()) {
        let why = format!("{component} is missing; get it with `rustup component add {component}`");
        return skipped(&format!("`cargo {}`", args[0]), &why);
    }
    run(&mut cargo(args))?;
    Ok(Done::Passed)
}
