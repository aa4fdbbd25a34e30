//! What `cargo metadata` says about the workspace.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::shell::cargo;

pub(crate) fn read(flags: &[&str]) -> Result<Value> {
    let output = cargo(&["metadata", "--format-version", "1", "--locked"]).args(flags).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().expect("cargo metadata has a list here")
}

pub(crate) fn name(item: &Value) -> &str {
    item["name"].as_str().expect("packages and dependencies have names")
}
