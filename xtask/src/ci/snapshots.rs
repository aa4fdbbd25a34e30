//! Finds the snapshots that no test reads, and those still waiting for review.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// Fails if a snapshot under `root` is not among `references`, which has one path a line.
pub(super) fn check(root: &Path, references: &str) -> Result<()> {
    let root = root.canonicalize()?;
    let used: BTreeSet<PathBuf> =
        references.lines().filter_map(|path| fs::canonicalize(path).ok()).collect();
    let mut found = BTreeSet::new();
    collect(&root, &mut found)?;
    let stale: String = found
        .difference(&used)
        .map(|path| format!("\n  {}", path.strip_prefix(&root).unwrap_or(path).display()))
        .collect();
    ensure!(stale.is_empty(), "no test reads these snapshots, so delete them:{stale}");
    Ok(())
}

fn collect(folder: &Path, found: &mut BTreeSet<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            if !(name.starts_with('.') || name == "target" || name == "node_modules") {
                collect(&entry.path(), found)?;
            }
        } else if [".snap", ".snap.new", ".pending-snap"].iter().any(|end| name.ends_with(end)) {
            found.insert(entry.path());
        }
    }
    Ok(())
}

#[test]
fn names_exactly_the_unread_and_unreviewed() -> Result<()> {
    let root = tempfile::tempdir()?;
    for name in ["a/used.snap", "a/old.snap", "a/used.snap.new", "a/lib.rs", "target/copy.snap"] {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().expect("each has a folder"))?;
        fs::write(path, "")?;
    }
    let used = root.path().join("a/../a/used.snap").display().to_string();
    let message = check(root.path(), &used).unwrap_err().to_string().replace('\\', "/");
    assert!(message.ends_with(":\n  a/old.snap\n  a/used.snap.new"), "{message}");

    fs::remove_file(root.path().join("a/old.snap"))?;
    fs::remove_file(root.path().join("a/used.snap.new"))?;
    check(root.path(), &used)
}
