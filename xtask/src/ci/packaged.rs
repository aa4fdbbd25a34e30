//! Proves the crates that `cargo package` makes, by building and trying the command from them alone.
//!
//! Cargo's own verification would compile every dependency again for each crate. Unpacked side by
//! side as one workspace, they ask for the features that the test step did, and its build serves.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use super::step::Done;
use crate::metadata::{self, items, name};
use crate::shell::{cargo, command, root, run, target_dir};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The command's own tests that play at the prompt, open the terminal app and start the server.
const TRIALS: [&str; 6] = ["--test", "games", "--test", "tui", "--test", "serve"];

pub(super) fn check() -> Result<Done> {
    let package = ["package", "--workspace", "--locked", "--no-verify", "--allow-dirty", "--quiet"];
    run(&mut cargo(&package))?;
    let folder = target_dir().join("unpacked");
    unpack(&folder)?;
    require_copy(&root().join("apps/server/web"), &folder.join("vorchess-server/web"))?;
    let mut test = cargo(&["test", "--workspace", "--offline", "--quiet", "--target-dir"]);
    run(test.arg(target_dir()).args(TRIALS).current_dir(&folder).env("INSTA_UPDATE", "no"))?;
    Ok(Done::Passed)
}

fn unpack(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    let (mut members, mut patches) = (Vec::new(), String::new());
    let metadata = metadata::read(&["--no-deps"])?;
    for package in items(&metadata["packages"]) {
        let (name, unpacked) = (name(package), folder.join(name(package)));
        // Cargo stamps every file with one date, by which a change would go unseen: hence `-m`.
        let archive = format!("../package/{name}-{VERSION}.crate");
        run(command("tar", &["-xzmf", &archive]).current_dir(folder))?;
        fs::rename(folder.join(format!("{name}-{VERSION}")), &unpacked)?;
        if package["publish"] != json!([]) {
            let readme = package["readme"].as_str().map(Path::new).and_then(Path::file_name);
            let readme = readme.and_then(|it| it.to_str()).unwrap_or("README.md");
            for file in ["LICENSE-MIT", "LICENSE-APACHE", readme] {
                ensure!(unpacked.join(file).is_file(), "the crate {name} lacks {file}");
            }
            patches += &format!("{name}.path = {name:?}\n");
        }
        members.push(name);
    }
    let manifest = format!(
        "[workspace]\nresolver = \"3\"\nmembers = {members:?}\n\
         [profile.dev]\ndebug = false\n\
         [patch.crates-io]\n{patches}"
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    Ok(())
}

/// Fails unless every file under `source` is also under `copy`.
fn require_copy(source: &Path, copy: &Path) -> Result<()> {
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        let copied = copy.join(entry.file_name());
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        ensure!(is_hidden || copied.exists(), "{} is not packaged", entry.path().display());
        if copied.is_dir() {
            require_copy(&entry.path(), &copied)?;
        }
    }
    Ok(())
}
