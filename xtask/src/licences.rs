//! The licences of the dependencies: refusing copyleft, and passing on the notices of the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use spdx::{Expression, ParseMode};

use crate::metadata::{self, items, name};
use crate::shell::cargo;

const PERMISSIVE: &[&str] = &[
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "MIT-0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

/// Fails if any dependency, of any platform or only of the tests, has no permissive licence.
pub(crate) fn check() -> Result<()> {
    let metadata = metadata::read(&["--all-features"])?;
    let refused: Vec<String> = items(&metadata["packages"])
        .iter()
        .filter(|package| !package["license"].as_str().is_some_and(is_permissive))
        .map(|package| format!("{} ({})", name(package), package["license"]))
        .collect();
    ensure!(refused.is_empty(), "these have no permissive licence: {}", refused.join(", "));
    Ok(())
}

fn is_permissive(licence: &str) -> bool {
    Expression::parse_mode(licence, ParseMode::LAX).is_ok_and(|expression| {
        expression
            .evaluate(|term| term.license.id().is_some_and(|id| PERMISSIVE.contains(&id.name)))
    })
}

/// The licence files of all that is linked into the command, each distinct text once.
pub(crate) fn notices() -> Result<String> {
    let tree = ["tree", "--locked", "-p", "vorchess", "-e", "normal", "--prefix", "none"];
    let tree = cargo(&tree).output()?;
    ensure!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let tree = String::from_utf8(tree.stdout)?;
    let linked: BTreeSet<_> = tree.lines().filter_map(|line| line.split(" (").next()).collect();

    let metadata = metadata::read(&[])?;
    let mut users = BTreeMap::<String, Vec<String>>::new();
    for package in items(&metadata["packages"]).iter().filter(|it| it["source"].is_string()) {
        let title = format!("{} v{}", name(package), package["version"].as_str().unwrap_or("?"));
        if linked.contains(title.as_str()) {
            for text in licence_texts(package)? {
                users.entry(text).or_default().push(title.clone());
            }
        }
    }
    let section =
        |(text, users): (String, Vec<String>)| format!("==== {}\n\n{text}\n\n", users.join(", "));
    Ok(users.into_iter().map(section).collect())
}

fn licence_texts(package: &Value) -> Result<Vec<String>> {
    let manifest = package["manifest_path"].as_str().map(Path::new);
    let folder = manifest.and_then(Path::parent).context("a package has no folder")?;
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (path, stems) = (entry?.path(), ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"]);
        let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if path.is_file() && stems.iter().any(|stem| file.starts_with(stem)) {
            texts.push(String::from_utf8_lossy(&fs::read(path)?).trim().to_owned());
        }
    }
    if texts.is_empty() {
        texts.push(format!("Licensed under {}.", package["license"]));
    }
    Ok(texts)
}

#[test]
fn copyleft_passes_only_as_one_choice_among_others() {
    for fine in ["MIT", "MIT/Apache-2.0", "MIT OR LGPL-2.1-or-later", "ISC AND (Apache-2.0 OR ISC)"]
    {
        assert!(is_permissive(fine), "{fine}");
    }
    for refused in ["GPL-3.0-or-later", "AGPL-3.0", "MIT AND GPL-2.0", "see the file", ""] {
        assert!(!is_permissive(refused), "{refused}");
    }
}
