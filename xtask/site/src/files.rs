//! A folder in the making.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

/// Contents by path, with `/` between folders.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// Every file under `folder`.
pub(crate) fn read(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            let inner = read(&entry.path())?.into_iter();
            files.extend(inner.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else if !name.starts_with('.') {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// Makes `folder` hold these files and no others.
pub(crate) fn write(files: &Files, folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (path, bytes) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// The module that cargo has built, bound to JavaScript: `vorchess.js`, `vorchess.d.ts` and
/// `vorchess_bg.wasm`.
pub(crate) fn bind(module: &Path) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("vorchess").web(true)?.typescript(true);
    bindgen
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let declarations = bound.ts().context("wasm-bindgen has declared no types")?.to_owned();
    Ok(Files::from([
        ("vorchess.js".to_owned(), bound.js().into()),
        ("vorchess.d.ts".to_owned(), declarations.into()),
        ("vorchess_bg.wasm".to_owned(), bound.wasm_mut().emit_wasm()),
    ]))
}

/// Whether the site fetches this file only when it needs it. `service-worker.js` must agree.
pub(crate) fn is_on_demand(name: &str) -> bool {
    name.starts_with("print/")
        || [".network", ".puzzles", ".book"].iter().any(|ending| name.ends_with(ending))
}

/// The puzzles and the opening books.
pub(crate) fn study_data() -> Result<Files> {
    read(&workspace().join("crates/vorchess-study/data"))
}

/// The engine's, which the wasm module leaves to its host.
pub(crate) fn networks() -> Result<Files> {
    let mut weights = read(&workspace().join("crates/vorchess-engine/weights"))?;
    weights.retain(|name, _| is_on_demand(name));
    Ok(weights)
}
