//! The wasm module under Node against the released command, on the same searches.

use std::env;
use std::path::Path;

use anyhow::Result;

use super::programs::{Output, peer, run, vorchess};

pub(super) fn speed() -> Result<()> {
    let cargo = env::var("CARGO").unwrap_or_else(|_| "cargo".to_owned());
    let size = run(Path::new(&cargo), &["xtask", "site"], Output::Results)?.output;
    let (script, native) = (Path::new("apps/server/web-tests/wasm-bench.js"), vorchess()?);
    let site = native.with_file_name("../site");
    let table = run(&peer("node")?, &[script, &native, &site], Output::Results)?.output;
    print!("{table}\n{size}");
    Ok(())
}
