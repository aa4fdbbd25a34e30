//! The page in other browsers than Chromium, and the checks of it that are too slow for `ci`.

use std::path::PathBuf;

use anyhow::Result;

use super::cross::folder;
use crate::ci::step::Done;
use crate::ci::tools::{install_from_conda_forge, install_packages, skipped};
use crate::ci::web;
use crate::shell::{cargo, command, run, succeeds};
use crate::site;

/// The oldest that the manual names.
const OLD_FIREFOX: &str = "firefox=115";
const WEBKIT_PACKAGES: [&str; 4] = ["webkit2gtk-driver", "xvfb", "xauth", "fonts-liberation"];

/// The variables that tell a test where its programs are, or what is missing.
type Programs = Result<Vec<(&'static str, PathBuf)>, String>;

pub(super) fn firefox() -> Result<Done> {
    let is_there = || ["firefox", "firefox-esr"].iter().any(|it| answers(it, "--version"));
    let programs = if is_there() || install_packages(&["firefox-esr"]) {
        geckodriver().map(|driver| vec![driver])
    } else {
        Err("Firefox is missing; get it from your package manager".to_owned())
    };
    test("the page in Firefox", &["engines", "--", "firefox"], programs)
}

pub(super) fn old_firefox() -> Result<Done> {
    let programs = geckodriver().and_then(|driver| {
        let path = from_conda_forge(OLD_FIREFOX, "FirefoxApp/firefox")?;
        let works = || answers(&path.to_string_lossy(), "--version");
        let libraries = ["libgtk-3-0", "libdbus-glib-1-2", "libasound2"];
        if works() || install_packages(&libraries) && works() {
            return Ok(vec![driver, ("FIREFOX", path)]);
        }
        Err(format!("it does not start; on Debian, install {}", libraries.join(", ")))
    });
    test("the page in the oldest Firefox", &["engines", "--", "firefox"], programs)
}

pub(super) fn webkit() -> Result<Done> {
    let is_there = ["WebKitWebDriver", "xvfb-run"].iter().all(|it| answers(it, "--help"));
    let programs = (is_there || install_packages(&WEBKIT_PACKAGES))
        .then(Vec::new)
        .ok_or(format!("it is missing; on Debian, install {}", WEBKIT_PACKAGES.join(", ")));
    test("the page in WebKit", &["engines", "--", "webkit"], programs)
}

pub(super) fn screens() -> Result<Done> {
    let what = "axe on every screen";
    if web::get_node_packages()? && !web::get_chromium() {
        return skipped(what, web::NO_CHROMIUM);
    }
    test(what, &["spec", "--", "every-screen"], Ok(Vec::new()))
}

fn test(what: &str, script: &[&str], programs: Programs) -> Result<Done> {
    let programs = match programs {
        Ok(programs) => programs,
        Err(why) => return skipped(what, &why),
    };
    if !web::get_node_packages()? {
        return skipped(what, web::NO_NPM);
    }
    if !site::has_target() {
        return skipped(what, site::NO_TARGET);
    }
    run(&mut cargo(&["build", "--workspace", "--locked"]))?;
    site::assemble("site")?;
    run(web::npm(&["run", "--silent"]).args(script).envs(programs))?;
    Ok(Done::Passed)
}

/// Debian has none.
fn geckodriver() -> Result<(&'static str, PathBuf), String> {
    let name = "geckodriver";
    let path = if answers(name, "--version") { name.into() } else { from_conda_forge(name, name)? };
    Ok(("GECKODRIVER", path))
}

fn from_conda_forge(package: &str, program: &str) -> Result<PathBuf, String> {
    let prefix = folder().join(package.replace('=', "-"));
    let path = prefix.join("bin").join(program);
    if path.exists() || install_from_conda_forge(&prefix, &["--no-deps", package]) && path.exists()
    {
        return Ok(path);
    }
    Err(format!("{package} is missing; install micromamba, which then gets it from conda-forge"))
}

fn answers(program: &str, flag: &str) -> bool {
    succeeds(&mut command(program, &[flag]))
}
