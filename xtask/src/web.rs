//! The page's checks: formatting, ESLint, types, and the tests in a real browser.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::ci::Done;
use crate::shell::{cargo, command, install_packages, root, run, succeeds, target_dir};
use crate::site;

const FOLDER: &str = "apps/server/web-tests";

pub(crate) fn check() -> Result<Done> {
    if !succeeds(&mut npm(&["--version"])) {
        return Ok(Done::Skipped("npm is missing; install Node.js 20 or later".to_owned()));
    }
    install_node_packages()?;
    for script in ["format:check", "lint", "types"] {
        run(&mut npm(&["run", "--silent", script]))?;
    }
    if !(has_chromium() || install_chromium()) {
        return Ok(Done::Skipped(
            "Chromium is missing; get it from your package manager".to_owned(),
        ));
    }
    if !site::has_target() {
        return Ok(Done::Skipped(site::NO_TARGET.to_owned()));
    }
    // The same build as the test step's, which includes every program, so nothing is compiled twice.
    run(&mut cargo(&["test", "--workspace", "--locked", "--no-run", "--quiet"]))?;
    site::assemble("site")?;
    site::pack()?;
    run(npm(&["test", "--silent"]).env("CARGO_TARGET_DIR", target_dir()))?;
    Ok(Done::Passed)
}

pub(crate) fn npm(args: &[&str]) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, args);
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

/// Tries the system's package, which brings its libraries but needs root, and then Playwright's.
fn install_chromium() -> bool {
    let download = ["exec", "--", "playwright-core", "install", "--no-shell", "chromium"];
    (install_packages(&["chromium", "fonts-liberation"]) && has_chromium())
        || (run(&mut npm(&download)).is_ok() && has_chromium())
}
