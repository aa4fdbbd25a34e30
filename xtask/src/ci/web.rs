//! The page's checks: formatting, ESLint, types, and the tests in a real browser.

use std::fs;
use std::process::Command;
use std::thread;

use anyhow::Result;

use super::step::Done;
use super::tools::{install_packages, skipped};
use crate::shell::{self, cargo, command, root, run, succeeds, target_dir};
use crate::site;

const FOLDER: &str = "apps/server/web-tests";
const HEADLESS_SHELL: &str = "chromium-headless-shell";
const BROWSER_TESTS: &str = "the tests in a browser";

pub(super) fn check() -> Result<Done> {
    if !succeeds(&mut npm(&["--version"])) {
        return skipped("all checks of the page", "npm is missing; install Node.js 20 or later");
    }
    install_node_packages()?;
    // The linters use the core that installing and linking leave idle.
    thread::scope(|scope| {
        let linted = scope.spawn(lint);
        let tested = test();
        linted.join().expect("the linters' thread does not panic").and(tested)
    })
}

fn lint() -> Result<()> {
    ["format:check", "lint", "types"]
        .into_iter()
        .try_for_each(|script| run(&mut npm(&["run", "--silent", script])))
}

fn test() -> Result<Done> {
    if !get_chromium() {
        return skipped(BROWSER_TESTS, "Chromium is missing; get it from your package manager");
    }
    if !site::has_target() {
        return skipped(BROWSER_TESTS, site::NO_TARGET);
    }
    // The same build as the test step's, which includes every program, so nothing is compiled twice.
    run(&mut cargo(&["test", "--workspace", "--locked", "--no-run", "--quiet"]))?;
    site::assemble("site")?;
    site::pack()?;
    run(npm(&["test", "--silent"]).env("CARGO_TARGET_DIR", target_dir()))?;
    Ok(Done::Passed)
}

fn npm(args: &[&str]) -> Command {
    let mut npm = shell::npm(args);
    npm.current_dir(root().join(FOLDER));
    npm
}

/// Installs the locked packages, unless that very lock file has been installed already.
fn install_node_packages() -> Result<()> {
    let folder = root().join(FOLDER);
    let lock = fs::read(folder.join("package-lock.json"))?;
    let installed = folder.join("node_modules/.installed-lock");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        run(&mut npm(&["ci", "--no-audit", "--no-fund", "--ignore-scripts"]))?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

fn has_chromium() -> bool {
    succeeds(&mut npm(&["run", "chromium"]))
}

/// The headless shell is the quickest, so it is worth installing beside a whole browser. The system's
/// packages bring their libraries but need root, and Playwright's download is the last resort.
fn get_chromium() -> bool {
    let download = ["exec", "--", "playwright-core", "install", "--no-shell", "chromium"];
    let install = |package| install_packages(&[package, "fonts-liberation"]);
    if !succeeds(&mut command(HEADLESS_SHELL, &["--version"])) {
        install(HEADLESS_SHELL);
    }
    has_chromium()
        || (install("chromium") && has_chromium())
        || (run(&mut npm(&download)).is_ok() && has_chromium())
}
