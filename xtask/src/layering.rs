//! Holds the dependency directions of ARCHITECTURE.md against `cargo metadata`.
//!
//! A package's own tests may use anything, so dev-dependencies are not looked at.

use serde_json::{Value, json};

use crate::metadata::{self, items, name};

struct Layer {
    package: &'static str,
    /// The packages of this workspace that it may use, without their `vorchess-`.
    may_use: &'static [&'static str],
    /// Outside crates that would teach it what it must not know.
    must_not_use: &'static [&'static [&'static str]],
}

const LIBRARIES: &[&str] = &[
    "core",
    "notation",
    "endgame",
    "engine",
    "diagram",
    "protocol",
    "table",
    "study",
    "tournament",
    "saves",
    "client",
];
/// Only the command line, which launches them, may use the other frontends.
const LAUNCHED: &[&str] = &["tui", "server"];

/// What belongs to a frontend: runtimes, storage, clocks, terminals and rasterisers.
const HOST: &[&str] = &[
    "tokio",
    "axum",
    "sqlx",
    "rusqlite",
    "tempfile",
    "etcetera",
    "chrono",
    "jiff",
    "time",
    "web-time",
    "clap",
    "ratatui",
    "crossterm",
    "resvg",
    "tiny-skia",
    "gif",
    "wasm-bindgen",
];
const FORMATS_AND_CHANCE: &[&str] = &["serde", "serde_json", "fastrand", "rand", "getrandom"];
/// For tests and benchmarks only.
const PEERS: &[&str] = &["cozy-chess"];

const fn layer(
    package: &'static str,
    may_use: &'static [&'static str],
    must_not_use: &'static [&'static [&'static str]],
) -> Layer {
    Layer { package, may_use, must_not_use }
}

const LAYERS: &[Layer] = &[
    layer("vorchess-core", &[], &[HOST, FORMATS_AND_CHANCE, PEERS]),
    layer("vorchess-notation", &["core"], &[HOST, PEERS]),
    layer("vorchess-endgame", &["core"], &[HOST, PEERS]),
    layer("vorchess-engine", &["core", "endgame"], &[HOST, PEERS]),
    layer("vorchess-diagram", &["core"], &[HOST, PEERS]),
    layer("vorchess-protocol", &["core", "notation"], &[HOST, PEERS]),
    layer("vorchess-table", &["core", "notation", "protocol"], &[HOST, PEERS]),
    layer(
        "vorchess-study",
        &["core", "notation", "endgame", "engine", "diagram", "protocol", "table"],
        &[HOST, PEERS],
    ),
    layer("vorchess-tournament", &["core"], &[HOST, PEERS]),
    layer("vorchess-saves", &["core", "notation", "endgame", "engine", "table"], &[PEERS]),
    layer("vorchess-client", &["protocol", "table"], &[PEERS]),
    layer("vorchess-tui", LIBRARIES, &[PEERS]),
    layer("vorchess-server", LIBRARIES, &[PEERS]),
    layer("vorchess-wasm", LIBRARIES, &[PEERS]),
    layer("vorchess", LIBRARIES, &[PEERS]),
];

fn breaches(packages: &Value) -> Vec<String> {
    let mut breaches = Vec::new();
    for package in items(packages) {
        let Some(layer) = LAYERS.iter().find(|layer| layer.package == name(package)) else {
            // Tests and tools are never published, and may use anything.
            if package["publish"] != json!([]) {
                breaches.push(format!("{} has no entry in LAYERS", name(package)));
            }
            continue;
        };
        for used in items(&package["dependencies"]).iter().filter(|used| used["kind"] != "dev") {
            let allowed = if used["path"].is_string() {
                let used = name(used).strip_prefix("vorchess-").unwrap_or_default();
                layer.may_use.contains(&used)
                    || (layer.package == "vorchess" && LAUNCHED.contains(&used))
            } else {
                !layer.must_not_use.concat().contains(&name(used))
            };
            if !allowed {
                breaches.push(format!("{} must not depend on {}", layer.package, name(used)));
            }
        }
    }
    breaches
}

#[test]
fn dependencies_point_the_right_way() -> anyhow::Result<()> {
    let metadata = metadata::read(&["--no-deps"])?;
    assert!(items(&metadata["packages"]).iter().any(|package| name(package) == "vorchess-core"));
    assert_eq!(breaches(&metadata["packages"]), [""; 0]);
    Ok(())
}

#[test]
fn wrong_directions_are_named() {
    let packages = json!([
        {"name": "vorchess-engine", "dependencies": [
            {"name": "vorchess-core", "path": "core"},
            {"name": "vorchess-notation", "path": "notation"},
            {"name": "vorchess-diagram", "path": "diagram", "kind": "dev"},
            {"name": "tokio"},
        ]},
        {"name": "vorchess-tui", "dependencies": [{"name": "vorchess-server", "path": "server"}]},
        {"name": "vorchess-new", "dependencies": []},
    ]);
    let expected = [
        "vorchess-engine must not depend on vorchess-notation",
        "vorchess-engine must not depend on tokio",
        "vorchess-tui must not depend on vorchess-server",
        "vorchess-new has no entry in LAYERS",
    ];
    assert_eq!(breaches(&packages), expected);
}
