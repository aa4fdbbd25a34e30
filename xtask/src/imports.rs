//! Holds the layers inside an app, and keeps its files from importing each other in a circle.
//!
//! A file imports another by any path that begins with `crate`, `super`, `self` or one of its own
//! modules. A re-export counts as an import, so a file must name its neighbours, not their parent.
//! Modules called `tests` may use anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Top-level modules. Each may use those of later layers, and none beside it.
type Layers = &'static [&'static [&'static str]];

const APPS: &[(&str, Layers)] = &[
    (
        "apps/server/src",
        &[
            &["serve", "typescript"],
            &["http"],
            &["tournaments", "engines", "lobby", "archive", "company"],
            &["games", "accounts", "presence"],
            &["hub", "jobs"],
            &["store"],
            &["work", "log"],
            &[
                "address", "cache", "client", "error", "fault", "metrics", "names", "secret",
                "settings", "shutdown",
            ],
        ],
    ),
    (
        "apps/tui/src",
        &[
            &["host"],
            &["draw"],
            &["state"],
            &["store", "task"],
            &["options"],
            &["look"],
            &["error"],
        ],
    ),
];

/// A module's path below the crate's root, which has the empty one.
type Module = Vec<String>;
type Sources = BTreeMap<Module, String>;
type Imports<'a> = BTreeMap<&'a Module, BTreeSet<&'a Module>>;

fn read_sources(folder: &Path, parent: &[String], sources: &mut Sources) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let module = match stem.as_str() {
            "tests" | "main" => continue,
            "lib" | "mod" => parent.to_vec(),
            _ => [parent, &[stem]].concat(),
        };
        if path.is_dir() {
            read_sources(&path, &module, sources)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(module, fs::read_to_string(path)?);
        }
    }
    Ok(())
}

/// What follows the `::` that `tokens` begin with.
fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [TokenTree::Punct(a), TokenTree::Punct(b), rest @ ..]
            if [a, b].map(|it| it.as_char()) == [':'; 2] =>
        {
            Some(rest)
        }
        _ => None,
    }
}

/// Follows the path or the tree of paths that `tokens` begin with, and gives the tokens after it.
fn follow<'a>(tokens: &'a [TokenTree], mut at: Module, paths: &mut Vec<Module>) -> &'a [TokenTree] {
    match tokens {
        [TokenTree::Group(branches), rest @ ..] if branches.delimiter() == Delimiter::Brace => {
            let branches = Vec::from_iter(branches.stream());
            let is_comma = |token: &TokenTree| token.to_string() == ",";
            for branch in branches.split(is_comma).filter(|branch| !branch.is_empty()) {
                follow(branch, at.clone(), paths);
            }
            rest
        }
        [TokenTree::Ident(name), rest @ ..] => {
            match name.to_string().as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                name => at.push(name.to_owned()),
            }
            let Some(more) = after_colons(rest) else {
                paths.push(at);
                return rest;
            };
            follow(more, at, paths)
        }
        _ => {
            paths.push(at);
            tokens
        }
    }
}

/// Every path in the code of `module`, as if it began there. Other crates' lead to no other file.
fn find_paths(code: TokenStream, module: &Module, paths: &mut Vec<Module>) {
    use TokenTree::{Group, Ident};
    let tokens = Vec::from_iter(code);
    let mut left = &tokens[..];
    while let [first, rest @ ..] = left {
        left = match left {
            [Ident(word), Group(_), rest @ ..] if word == "pub" => rest,
            [Ident(word), Ident(name), Group(body), rest @ ..] if word == "mod" => {
                if name != "tests" {
                    find_paths(body.stream(), &[module, &[name.to_string()][..]].concat(), paths);
                }
                rest
            }
            [Ident(_), ..] if after_colons(rest).is_some() => follow(left, module.clone(), paths),
            _ => {
                if let Group(group) = first {
                    find_paths(group.stream(), module, paths);
                }
                rest
            }
        };
    }
}

fn imports(sources: &Sources) -> Result<Imports<'_>> {
    let file_of = |path: &Module| sources.keys().rfind(|file| path.starts_with(file));
    let mut imports = Imports::new();
    for (file, text) in sources {
        let mut paths = Vec::new();
        let code = text.parse().map_err(|error| anyhow!("{}: {error}", name(file)))?;
        find_paths(code, file, &mut paths);
        imports.insert(file, paths.iter().filter_map(file_of).filter(|&it| it != file).collect());
    }
    Ok(imports)
}

fn name(module: &Module) -> String {
    if module.is_empty() { "the root".to_owned() } else { module.join("::") }
}

fn breaches(sources: &Sources, layers: Layers) -> Result<Vec<String>> {
    let imports = imports(sources)?;
    let depth = |top: &String| layers.iter().position(|layer| layer.contains(&top.as_str()));
    let mut breaches = Vec::new();
    for (file, imported) in &imports {
        let Some(top) = file.first() else { continue };
        if depth(top).is_none() {
            breaches.push(format!("{} is in no layer", name(file)));
        }
        for other in imported {
            if !other.first().is_some_and(|it| it == top || depth(it) > depth(top)) {
                breaches.push(format!("{} must not use {}", name(file), name(other)));
            }
        }
    }
    let mut seen = BTreeSet::new();
    for file in imports.keys() {
        find_circles(&imports, &mut vec![file], &mut seen, &mut breaches);
    }
    Ok(breaches)
}

/// Goes on from the last file of `trail`, and names each circle that it comes upon.
fn find_circles<'a>(
    imports: &Imports<'a>,
    trail: &mut Vec<&'a Module>,
    seen: &mut BTreeSet<&'a Module>,
    circles: &mut Vec<String>,
) {
    let Some((&file, before)) = trail.split_last() else { return };
    if let Some(start) = before.iter().position(|&earlier| earlier == file) {
        let names = Vec::from_iter(trail[start..].iter().map(|file| name(file)));
        circles.push(format!("a circle: {}", names.join(" > ")));
    } else if seen.insert(file) {
        for &next in &imports[file] {
            trail.push(next);
            find_circles(imports, trail, seen, circles);
            trail.pop();
        }
    }
}

#[test]
fn the_files_of_an_app_use_only_those_below_them() -> Result<()> {
    for &(folder, layers) in APPS {
        let mut sources = Sources::new();
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        read_sources(&root.join(folder), &[], &mut sources)?;
        for &top in layers.iter().copied().flatten() {
            assert!(sources.contains_key(&vec![top.to_owned()]), "{folder} has no module {top}");
        }
        assert_eq!(breaches(&sources, layers)?, [""; 0], "in {folder}");
    }
    Ok(())
}

#[test]
fn wrong_directions_and_circles_are_named() -> Result<()> {
    let files = [
        ("", "mod top; pub use top::Thing;"),
        ("top", "mod a; mod b; pub(crate) use a::Thing; use crate::{left::{self, X}, right};"),
        ("top a", "use super::b::*; pub(in crate::top) struct Thing;"),
        ("top b", "fn f() { dbg!(super::Thing); }"),
        (
            "left",
            "/* crate::top */ use std::top::X; mod tests { use crate::top; } use crate::Thing;",
        ),
        ("right", "mod inner { use super::Y; use super::super::left::X; }"),
        ("new", ""),
    ];
    let module = |path: &str| path.split_whitespace().map(str::to_owned).collect();
    let sources = Sources::from(files.map(|(path, text)| (module(path), text.to_owned())));
    let expected = [
        "left must not use the root",
        "new is in no layer",
        "right must not use left",
        "a circle: the root > top > left > the root",
        "a circle: top > top::a > top::b > top",
    ];
    assert_eq!(breaches(&sources, &[&["top"], &["left", "right"]])?, expected);
    Ok(())
}
