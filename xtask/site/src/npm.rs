//! The library for web developers, as the files of an npm package.

use std::path::Path;
use std::{env, fs};

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::files::{self, workspace};

const COPIED: [(&str, &str); 3] = [
    ("README.md", "docs/library.md"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
];

pub(crate) fn write(module: &Path, folder: &Path) -> Result<()> {
    let mut package = files::bind(module)?;
    package.extend(files::read(&workspace().join("apps/wasm/npm"))?);
    // As a script, which every bundler takes along without being told.
    let networks = files::networks()?.into_iter();
    let networks = networks.map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes).into()));
    let networks = Value::Object(networks.collect());
    package.insert("network-files.js".to_owned(), format!("export default {networks};\n").into());
    for (name, source) in COPIED {
        package.insert(name.to_owned(), fs::read(workspace().join(source))?);
    }
    let mut manifest = json!({
        "name": "vorchess",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "VorChess and Vortex Chess: rules, FEN, PGN, pictures and an engine",
        "license": env!("CARGO_PKG_LICENSE"),
        "type": "module",
        "exports": {
            ".": {"types": "./index.d.ts", "node": "./node.js", "default": "./index.js"},
            "./vorchess.wasm": "./vorchess_bg.wasm",
        },
        "engines": {"node": ">=20"},
    });
    // npm's proof of provenance asks for the repository whose workflow builds the package.
    if let (Ok(host), Ok(name)) = (env::var("GITHUB_SERVER_URL"), env::var("GITHUB_REPOSITORY")) {
        manifest["repository"] = json!({"type": "git", "url": format!("git+{host}/{name}.git")});
    }
    package.insert("package.json".to_owned(), format!("{manifest:#}\n").into());
    files::write(&package, folder)
}
