//! Holds the workflows in `.github` against actionlint.

use anyhow::Result;

use super::step::Done;
use super::tools::{install_from_conda_forge, skipped};
use crate::shell::{command, run, succeeds, target_dir};

const GO_PACKAGE: &str = "github.com/rhysd/actionlint/cmd/actionlint@v1.7.12";

pub(super) fn check() -> Result<Done> {
    let Some(actionlint) = find_or_install() else {
        let why = format!(
            "actionlint is missing; get it from your package manager, or with `go install {GO_PACKAGE}`"
        );
        return skipped("the check of the workflows", &why);
    };
    // Named one by one, since actionlint finds them by itself only in a Git checkout.
    let mut lint = command(&actionlint, &[]);
    for entry in crate::shell::root().join(".github/workflows").read_dir()? {
        lint.arg(entry?.path());
    }
    run(&mut lint)?;
    Ok(Done::Passed)
}

/// Takes the one on PATH, or has micromamba or Go put one in the target folder.
fn find_or_install() -> Option<String> {
    let folder = target_dir().join("actionlint");
    let own = folder.join("bin/actionlint").display().to_string();
    let works = |program: &str| succeeds(&mut command(program, &["-version"]));
    if works("actionlint") {
        return Some("actionlint".to_owned());
    }
    let mut go = command("go", &["install", GO_PACKAGE]);
    go.env("GOBIN", folder.join("bin"));
    let is_there = works(&own)
        || install_from_conda_forge(&folder, &["actionlint"]) && works(&own)
        || run(&mut go).is_ok() && works(&own);
    is_there.then_some(own)
}
