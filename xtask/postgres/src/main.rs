//! Runs a command beside a throwaway cluster. Without one, only checks that PostgreSQL is installed.
//!
//! The other tools go through this program because `cargo package --workspace` refuses any package
//! that links to an unpublished one.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xtask_postgres::{Cluster, SHARED_CLUSTER, programs};

fn main() -> Result<()> {
    let mut words = env::args_os().skip(1);
    let Some(program) = words.next() else {
        return programs().map(drop).context("PostgreSQL is not installed");
    };
    let cluster = Cluster::create()?;
    let status = Command::new(&program).args(words).env(SHARED_CLUSTER, cluster.url()).status();
    let status = status.with_context(|| format!("cannot start {}", program.display()))?;
    ensure!(status.success(), "{} failed ({status})", program.display());
    Ok(())
}
