//! The tests that need PostgreSQL, on a cluster that is started for them and then stopped.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::step::Done;
use super::tools::{install_packages, skipped};
use crate::shell::{build_tool, command, run, succeeds};

/// The tests that are ignored without a cluster have one of these in their names.
const FILTERS: [&str; 2] = ["postgres", "nodes::"];

pub(super) fn check() -> Result<Done> {
    let with_cluster = build_tool("xtask-postgres")?;
    let is_installed = || succeeds(&mut command(&with_cluster, &[]));
    if !(is_installed() || install() && is_installed()) {
        let how = "PostgreSQL is missing; get it from your package manager, with initdb on PATH";
        return skipped("the server's tests on PostgreSQL", how);
    }
    // The whole workspace is named so that the test step's build serves again.
    let mut test = command(&with_cluster, &["cargo", "test", "--workspace", "--locked"]);
    // Most of these tests wait on timers, so more run at once than there are cores.
    test.args([
        "--no-fail-fast",
        "--lib",
        "--test",
        "api",
        "--",
        "--ignored",
        "--test-threads",
        "4",
    ]);
    let has_pooler = has_pgbouncer() || install_pgbouncer() && has_pgbouncer();
    run(test.args(FILTERS).args(has_pooler.then_some("pgbouncer::")))?;
    if !has_pooler {
        let how = "PgBouncer is missing; get it from your package manager";
        return skipped("the server's tests behind a pooler", how);
    }
    Ok(Done::Passed)
}

fn has_pgbouncer() -> bool {
    let works = |program| succeeds(&mut command(program, &["--version"]));
    works("pgbouncer") || works("/usr/sbin/pgbouncer")
}

/// Installs Debian's package, and turns off the service that comes with it.
fn install_pgbouncer() -> bool {
    let installed = install_packages(&["pgbouncer"]);
    if installed {
        let _ = run(&mut command("invoke-rc.d", &["pgbouncer", "stop"]));
        let _ = run(&mut command("update-rc.d", &["pgbouncer", "disable"]));
    }
    installed
}

/// Installs Debian's package, without the cluster that it would create and leave running.
fn install() -> bool {
    let settings = Path::new("/etc/postgresql-common/createcluster.d");
    let ours = settings.join("vorchess-ci.conf");
    let installed = install_packages(&["postgresql-common"])
        && fs::create_dir_all(settings).is_ok()
        && fs::write(&ours, "create_main_cluster = false\n").is_ok()
        && install_packages(&["postgresql"]);
    let _ = fs::remove_file(ours);
    installed
}
