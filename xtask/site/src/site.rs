//! The server's page, with the wasm module for its host.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use crate::files::{self, Files, workspace};
use crate::scripts;

const MOST_GZIPPED_KIB: usize = 900;
const SERVICE_WORKER: &str = "service-worker.js";
/// Where the page and its workers start.
const SCRIPTS: [&str; 4] =
    ["local/main.js", "local/engine-worker.js", "old-browser.js", SERVICE_WORKER];

/// A static host sends no headers of ours, so the policy is in the page.
const HEAD: &str = r#"<meta
      http-equiv="Content-Security-Policy"
      content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
    />
    <link rel="manifest" href="local/manifest.json" />
    <title>"#;

pub(crate) fn write(module: &Path, folder: &Path) -> Result<()> {
    let mut site = files::read(&workspace().join("apps/server/web"))?;
    site.extend(files::bind(module)?.into_iter().map(|(name, it)| (format!("local/{name}"), it)));
    let on_demand = files::networks()?.into_iter().chain(files::study_data()?);
    site.extend(on_demand.map(|(name, it)| (format!("local/{name}"), it)));
    replace(&mut site, "index.html", "<title>", HEAD)?;
    replace(&mut site, "index.html", "main.js", SCRIPTS[0])?;
    join_styles(&mut site)?;
    let used = scripts::reachable(&site, &SCRIPTS)?;
    site.retain(|path, _| used.contains(path) || !(path.ends_with(".js") || path.ends_with(".ts")));
    for (_, script) in site.iter_mut().filter(|(path, _)| used.contains(*path)) {
        *script = scripts::without_comments(std::str::from_utf8(script)?).into();
    }

    // Any change to a file changes this list, and so makes browsers fetch the new version.
    let files = site.iter().filter(|&(path, _)| path != SERVICE_WORKER);
    let hashes = files.map(|(path, bytes)| (path.clone(), hash(bytes).into()));
    let hashes = serde_json::Value::Object(hashes.collect());
    // A host may rewrite HTML, so the service worker knows the page by this and not by its bytes.
    let stamp = format!("<meta name=\"hash\" content={} />\n    <title>", hashes["index.html"]);
    replace(&mut site, "index.html", "<title>", &stamp)?;
    replace(&mut site, SERVICE_WORKER, "FILES = {}", &format!("FILES = {hashes}"))?;

    files::write(&site, folder)?;
    let size = |on_demand: bool| -> Result<usize> {
        let files = site.iter().filter(|(path, _)| files::is_on_demand(path) == on_demand);
        Ok(files.map(|(_, bytes)| gzipped(bytes)).sum::<Result<usize>>()?.div_ceil(1024))
    };
    let (kib, later) = (size(false)?, size(true)?);
    ensure!(
        kib <= MOST_GZIPPED_KIB,
        "the site is {kib} KiB gzipped; the limit is {MOST_GZIPPED_KIB}"
    );
    let (folder, files) = (folder.display(), site.len());
    println!("{folder}: {files} files, {kib} KiB gzipped, and {later} KiB on demand");
    Ok(())
}

/// One sheet compresses much better than several.
fn join_styles(site: &mut Files) -> Result<()> {
    let page = String::from_utf8(site.remove("index.html").unwrap_or_default())?;
    let (mut rest, mut joined) = (String::new(), String::new());
    for line in page.split_inclusive('\n') {
        let link = line.trim().strip_prefix(r#"<link rel="stylesheet" href=""#);
        let Some((path, _)) = link.and_then(|link| link.split_once('"')) else {
            rest += line;
            continue;
        };
        if joined.is_empty() {
            rest += &line.replace(path, "style.css");
        }
        let sheet = site.remove(path).with_context(|| format!("the page has no {path}"))?;
        joined += &scripts::without_comments(std::str::from_utf8(&sheet)?);
    }
    site.extend([("index.html".to_owned(), rest.into()), ("style.css".to_owned(), joined.into())]);
    Ok(())
}

fn replace(site: &mut Files, path: &str, old: &str, new: &str) -> Result<()> {
    let bytes = site.get_mut(path).with_context(|| format!("the page has no {path}"))?;
    let text = std::str::from_utf8(bytes)?;
    ensure!(text.contains(old), "{path} no longer says `{old}`");
    *bytes = text.replacen(old, new, 1).into();
    Ok(())
}

/// In an alphabet that no rewriting of HTML would escape.
fn hash(bytes: &[u8]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes))
}

fn gzipped(bytes: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}
