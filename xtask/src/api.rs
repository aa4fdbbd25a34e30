//! `cargo xtask api`: holds the five libraries against the last release, with cargo-semver-checks.

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, command, run, succeeds, target_dir};

/// The commit of the last release.
const RELEASED: &str = "54670bebaf91946f0a5b719ca36022d85471d87a";

/// It must be able to read the JSON of our Rust's rustdoc, whose format changes often.
const TOOL: &str = "cargo-semver-checks@0.51.0";

/// Each with the flags for its promised features. The engine has none.
const LIBRARIES: [(&str, &[&str]); 5] = [
    ("vorchess-core", &[]),
    ("vorchess-notation", &[]),
    ("vorchess-engine", &[]),
    ("vorchess-diagram", &["--features", "serde"]),
    ("vorchess-tournament", &[]),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The commit or tag to compare with
    #[arg(long, value_name = "REV", default_value = RELEASED)]
    against: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let commit = format!("{}^{{commit}}", self.against);
        ensure!(
            succeeds(&mut command("git", &["rev-parse", "--verify", &commit])),
            "Git does not find {}; this needs a whole clone, which `git fetch --unshallow` makes",
            self.against
        );
        let tool = find_or_install()?;
        let mut failed = Vec::new();
        for (library, features) in LIBRARIES {
            let mut check = command(&tool, &["semver-checks", "--package", library]);
            // As a minor release whatever the versions say, since a new major one excuses any break.
            check.args(["--baseline-rev", &self.against, "--release-type", "minor"]);
            if run(check.arg("--default-features").args(features)).is_err() {
                failed.push(library);
            }
        }
        ensure!(failed.is_empty(), "these did not pass: {}", failed.join(", "));
        Ok(())
    }
}

/// Takes the one on PATH, or builds one in the target folder, unoptimised since it runs seldom.
fn find_or_install() -> Result<String> {
    let folder = target_dir().join("cargo-semver-checks");
    let own = folder.join("bin/cargo-semver-checks").display().to_string();
    for program in ["cargo-semver-checks", &own] {
        if succeeds(&mut command(program, &["semver-checks", "--version"])) {
            return Ok(program.to_owned());
        }
    }
    run(cargo(&["install", "--debug", "--locked", TOOL, "--root"]).arg(&folder))
        .context("cargo-semver-checks is missing and cannot be built; put it on PATH")?;
    Ok(own)
}
