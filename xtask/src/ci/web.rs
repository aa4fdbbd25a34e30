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
pub(crate) const NO_NPM: &str = "npm is missing; install Node.js 20 or later";
pub(crate) const NO_CHROMIUM: &str = "Chromium is missing; get it from your package manager";

pub(super) fn check() -> Result<Done> {
    if !get_node_packages()? {
        return skipped("all checks of the page", NO_NPM);
    }
    // The linters use the core that installing and linking leave idle.
    thread::scope(|scope| {
        let linted = scope.spawn(lint);
        let tested = test();
        linted.join().expect("the linters' thread does not panic").and(tested)
    })
}

fn lint() -> Result<()> {
    ["format:check", "lint", "types", "compatibility"]
        .into_iter()
        .try_for_each(|script| run(&mut npm(&["run", "--silent", script])))
}

fn test() -> Result<Done> {
    if !get_chromium() {
        return skipped(BROWSER_TESTS, NO_CHROMIUM);
    }
    if !site::has_target() {
        return skipped(BROWSER_TESTS, site::NO_TARGET);
    }
    // The same build as the test step's, which includes every program, so nothing is compiled twice.
    run(&mut cargo(&["test", "--workspace", "--locked", "--no-run", "--quiet"]))?;
    site::assemble("site")?;
    site::pack()?;
    run(&mut npm(&["test", "--silent"]))?;
    Ok(Done::Passed)
}

pub(crate) fn npm(args: &[&str]) -> Command {
    let mut npm = shell::npm(args);
    npm.current_dir(root().join(FOLDER)).env("CARGO_TARGET_DIR", target_dir());
    npm
}

/// Installs the locked packages, unless that very lock file has been installed already. It is false
/// without npm.
pub(crate) fn get_node_packages() -> Result<bool> {
    if !succeeds(&mut npm(&["--version"])) {
        return Ok(false);
    }
    let folder = root().join(FOLDER);
    let lock = fs::read(folder.join("package-lock.json"))?;
    let installed = folder.join("node_modules/.installed-lock");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        run(&mut npm(&["ci", "--no-audit", "--no-fund", "--ignore-scripts"]))?;
        fs::write(installed, lock)?;
    }
    Ok(true)
}

fn has_chromium() -> bool {
    succeeds(&mut npm(&["run", "chromium"]))
}

/// The headless shell is the quickest, so it is worth installing beside a whole browser. The system's
/// packages bring their libraries but need root, and Playwright's download is the last resort.
pub(crate) fn get_chromium() -> bool {
    let download = ["exec", "--", "playwright-core", "install", "--no-shell", "chromium"];
    let install = |package| install_packages(&[package, "fonts-liberation"]);
    if !succeeds(&mut command(HEADLESS_SHELL, &["--version"])) {
        install(HEADLESS_SHELL);
    }
    has_chromium()
        || (install("chromium") && has_chromium())
        || (run(&mut npm(&download)).is_ok() && has_chromium())
}
