//! Slimming the page's scripts. Both steps go by lines, which Prettier keeps regular.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use crate::files::Files;

/// The scripts that `entries` import, however indirectly, and the entries themselves.
pub(crate) fn reachable(site: &Files, entries: &[&str]) -> Result<BTreeSet<String>> {
    let mut found = BTreeSet::new();
    let mut waiting: Vec<String> = entries.iter().map(|&entry| entry.to_owned()).collect();
    while let Some(path) = waiting.pop() {
        let script = site.get(&path).with_context(|| format!("the page has no {path}"))?;
        if found.insert(path.clone()) {
            let lines = std::str::from_utf8(script)?.lines();
            waiting.extend(lines.filter_map(imported).map(|relative| resolve(&path, relative)));
        }
    }
    Ok(found)
}

/// What a line imports, at once or by a call of `import` that starts it.
fn imported(line: &str) -> Option<&str> {
    match line.trim_start().strip_prefix("import('") {
        Some(call) => Some(call.split_once('\'')?.0),
        None => Some(line.strip_suffix("';")?.split_once(" from '")?.1),
    }
}

fn resolve(importer: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in relative.split('/').filter(|&part| part != ".") {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Drops indentation and comments that fill their lines. Each line keeps its number.
pub(crate) fn without_comments(script: &str) -> String {
    let mut in_comment = false;
    let lines = script.lines().map(str::trim_start).map(|line| {
        if !in_comment && !line.starts_with("/*") {
            return if line.starts_with("//") { "" } else { line };
        }
        let after = line.split_once("*/").map(|(_, code)| code);
        in_comment = after.is_none();
        after.unwrap_or_default()
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn code_beside_a_comment_stays() {
    let script = "// a\n/**\n * b\n */\n  f(\n    /** @type {T} */ (x),\n    2 * 3, '//');";
    assert_eq!(without_comments(script), "\n\n\n\nf(\n (x),\n2 * 3, '//');");
}
