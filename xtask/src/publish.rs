//! `cargo xtask publish`: the crates and the npm package, as a dry run unless told otherwise.

use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Result, bail, ensure};
use serde_json::json;

use crate::metadata::{self, items, name};
use crate::shell::{cargo, npm, run, succeeds, target_dir};
use crate::site;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// After its first five, crates.io takes one new crate in this time.
const TURN: Duration = Duration::from_secs(10 * 60);
/// Refusals in a row after which waiting is given up.
const MOST_REFUSALS: u32 = 3;
/// crates.io refuses a larger crate, which a dry run does not find out.
const LARGEST_CRATE: u64 = 10 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Publish to this registry alone
    registry: Option<Registry>,
    /// Upload what is not there yet. This cannot be undone
    #[arg(long)]
    for_real: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Registry {
    Crates,
    Npm,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        if self.registry != Some(Registry::Npm) {
            let crates = public_crates()?;
            rehearse(&crates)?;
            if self.for_real {
                upload_in_turns(&crates, is_published, upload, || thread::sleep(TURN))?;
            }
        }
        if self.registry != Some(Registry::Crates) {
            let package = site::build_npm_package()?;
            let mut publish = npm(&["publish", "--loglevel", "warn"]);
            publish.args((!self.for_real).then_some("--dry-run"));
            // Only a workflow can prove where a package was built.
            let is_workflow = self.for_real && env::var_os("GITHUB_ACTIONS").is_some();
            run(publish.args(is_workflow.then_some("--provenance")).arg(package))?;
        }
        Ok(())
    }
}

fn public_crates() -> Result<Vec<String>> {
    let metadata = metadata::read(&["--no-deps"])?;
    let public = items(&metadata["packages"]).iter().filter(|it| it["publish"] != json!([]));
    Ok(public.map(|package| name(package).to_owned()).collect())
}

/// CI's package step builds the crates as they are packaged, so cargo need not.
fn publish(crates: &[String]) -> Command {
    let mut publish = cargo(&["publish", "--locked", "--no-verify"]);
    publish.args(crates.iter().flat_map(|name| ["--package", name]));
    publish
}

fn rehearse(crates: &[String]) -> Result<()> {
    run(publish(crates).arg("--dry-run"))?;
    for name in crates {
        let file = target_dir().join(format!("package/tmp-crate/{name}-{VERSION}.crate"));
        let size = file.metadata()?.len();
        ensure!(size <= LARGEST_CRATE, "{name} has {size} bytes, more than crates.io takes");
    }
    Ok(())
}

fn is_published(name: &str) -> bool {
    succeeds(&mut cargo(&["info", "--registry", "crates-io", &format!("{name}@{VERSION}")]))
}

/// Gives cargo's complaint if it could not upload them all.
fn upload(crates: &[String]) -> Result<Option<String>> {
    let output = publish(crates).output()?;
    let log = String::from_utf8_lossy(&output.stderr).into_owned();
    eprint!("{log}");
    Ok((!output.status.success()).then_some(log))
}

/// Cargo stops at the first crate that the registry turns away, and will not start again while any
/// of those named is there already.
fn upload_in_turns(
    crates: &[String],
    is_published: impl Fn(&str) -> bool,
    upload: impl Fn(&[String]) -> Result<Option<String>>,
    wait: impl Fn(),
) -> Result<()> {
    let (mut left, mut refusals) = (crates.to_vec(), 0);
    loop {
        let before = left.len();
        left.retain(|name| !is_published(name));
        refusals = if left.len() < before { 0 } else { refusals + 1 };
        ensure!(refusals <= MOST_REFUSALS, "crates.io still refuses {}", left.join(", "));
        if left.is_empty() {
            return Ok(());
        }
        match upload(&left)? {
            None => return Ok(()),
            Some(complaint) if complaint.contains("429 Too Many Requests") => {
                eprintln!("Waiting {} minutes for the next turn.", TURN.as_secs() / 60);
                wait();
            }
            Some(_) => bail!("not all crates were published; run this again to go on"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;

    /// Publishes thirteen crates to a registry that takes five at once, and `per_turn` after each
    /// wait. Gives whether that succeeded, how many it has, and the number of waits.
    fn publish_thirteen(per_turn: u32, complaint: &str) -> (bool, usize, u32) {
        let crates: Vec<String> = (0..13).map(|number| number.to_string()).collect();
        let (taken, allowed, waits) = (RefCell::new(Vec::new()), Cell::new(5), Cell::new(0));
        let is_published = |name: &str| taken.borrow().iter().any(|it| it == name);
        let upload = |crates: &[String]| {
            for name in crates {
                ensure!(!is_published(name), "{name} exists already");
                let Some(rest) = u32::checked_sub(allowed.get(), 1) else {
                    return Ok(Some(complaint.to_owned()));
                };
                allowed.set(rest);
                taken.borrow_mut().push(name.clone());
            }
            Ok(None)
        };
        let wait = || {
            allowed.set(per_turn);
            waits.set(waits.get() + 1);
        };
        let result = upload_in_turns(&crates, is_published, upload, wait);
        (result.is_ok(), taken.take().len(), waits.get())
    }

    #[test]
    fn only_the_limit_on_new_crates_is_waited_out_and_not_for_ever() {
        assert_eq!(publish_thirteen(1, "(status 429 Too Many Requests)"), (true, 13, 8));
        assert_eq!(publish_thirteen(1, "(status 403 Forbidden)"), (false, 5, 0));
        assert_eq!(publish_thirteen(0, "(status 429 Too Many Requests)"), (false, 5, 5));
    }
}
