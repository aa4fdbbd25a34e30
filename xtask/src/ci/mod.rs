//! `cargo xtask ci`: every check that a change must pass.

mod postgres;
mod snapshots;

use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use crate::shell::{cargo, command, install_packages, run, succeeds, target_dir};

/// How a step that did not fail ended.
pub(crate) enum Done {
    Passed,
    /// A tool is missing and could not be installed. The text says how to get it.
    Skipped(String),
}

type Step = (&'static str, fn() -> Result<Done>);

/// The quick ones first.
const STEPS: &[Step] = &[
    ("fmt", fmt),
    ("licences", crate::licences::check),
    ("clippy", clippy),
    ("wasm", crate::site::clippy),
    ("doc", doc),
    ("tmux", tmux),
    ("test", test),
    ("postgres", postgres::check),
    ("web", crate::web::check),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only these steps
    #[arg(value_name = "STEP", value_parser = PossibleValuesParser::new(STEPS.iter().map(|step| step.0)))]
    only: Vec<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let wanted =
            |step: &&Step| self.only.is_empty() || self.only.iter().any(|name| name == step.0);
        let steps: Vec<Step> = STEPS.iter().filter(wanted).copied().collect();
        run_steps(&steps, env::var_os("CI").is_some_and(|value| !value.is_empty()))
    }
}

/// Runs every step, also after one has failed, so that one run shows all that is wrong.
fn run_steps(steps: &[Step], skips_fail: bool) -> Result<()> {
    let mut summary = String::new();
    let mut failed = Vec::new();
    for &(name, step) in steps {
        eprintln!("\n== {name}");
        let started = Instant::now();
        let (passed, verdict) = match step() {
            Ok(Done::Passed) => (true, "ok".to_owned()),
            Ok(Done::Skipped(why)) if skips_fail => {
                (false, format!("FAILED, since nothing may be skipped when CI is set: {why}"))
            }
            Ok(Done::Skipped(why)) => (true, format!("SKIPPED: {why}")),
            Err(error) => (false, format!("FAILED: {error:#}")),
        };
        summary += &format!("{name:<9}{:>4} s  {verdict}\n", started.elapsed().as_secs());
        failed.extend((!passed).then_some(name));
    }
    eprint!("\n{summary}");
    ensure!(failed.is_empty(), "these steps failed: {}", failed.join(", "));
    Ok(())
}

fn fmt() -> Result<Done> {
    with_component("rustfmt", &["fmt", "--all", "--check"])
}

fn clippy() -> Result<Done> {
    let args = ["clippy", "--workspace", "--all-targets", "--locked", "--", "-D", "warnings"];
    with_component("clippy", &args)
}

fn doc() -> Result<Done> {
    let mut doc = cargo(&["doc", "--workspace", "--no-deps", "--locked"]);
    run(doc.env("RUSTDOCFLAGS", "-D warnings"))?;
    Ok(Done::Passed)
}

/// On Linux the terminal app must also be tested in a real terminal.
fn tmux() -> Result<Done> {
    let is_there = !cfg!(target_os = "linux") || succeeds(&mut command("tmux", &["-V"]));
    if is_there || install_packages(&["tmux"]) {
        return Ok(Done::Passed);
    }
    Ok(Done::Skipped("tmux is missing; get it from your package manager".to_owned()))
}

/// Every test and doc test, the test of dependency directions among them, then stale snapshots.
fn test() -> Result<Done> {
    // insta appends the path of each snapshot that a test reads to this file.
    let references = target_dir().join("snapshot-references.txt");
    fs::create_dir_all(target_dir())?;
    fs::write(&references, "")?;
    run(cargo(&["test", "--workspace", "--locked", "--no-fail-fast"])
        .env("INSTA_UPDATE", "no")
        .env("INSTA_SNAPSHOT_REFERENCES_FILE", &references))?;
    snapshots::check(crate::shell::root(), &fs::read_to_string(&references)?)?;
    Ok(Done::Passed)
}

/// Runs a cargo subcommand that rustup provides as `component`, installing it if need be.
pub(crate) fn with_component(component: &str, args: &[&str]) -> Result<Done> {
    let is_installed = || succeeds(&mut cargo(&[args[0], "--version"]));
    let install = || run(&mut command("rustup", &["component", "add", component])).is_ok();
    if !(is_installed() || install() && is_installed()) {
        return Ok(Done::Skipped(format!(
            "{component} is missing; get it with `rustup component add {component}` or from your package manager"
        )));
    }
    run(&mut cargo(args))?;
    Ok(Done::Passed)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASSES: Step = ("passes", || Ok(Done::Passed));
    const SKIPS: Step = ("skips", || Ok(Done::Skipped("no tool".into())));
    const FAILS: Step = ("fails", || anyhow::bail!("broken"));

    #[test]
    fn a_skip_fails_only_where_ci_is_set() {
        assert!(run_steps(&[PASSES, SKIPS], false).is_ok());
        assert!(run_steps(&[PASSES, SKIPS], true).is_err());
    }

    #[test]
    fn steps_go_on_after_a_failure() {
        let error = run_steps(&[FAILS, PASSES, SKIPS], true).unwrap_err();
        assert_eq!(error.to_string(), "these steps failed: fails, skips");
    }
}
