//! Solving every four-man ending, against the time that `perft` takes.

use std::process::Command;

use anyhow::{Context, Result};

use super::programs::{Output, run, run_command, vorchess};
use crate::selfplay::cores;

const LEAVES: f64 = 5e9;
const PERFT_RUNS: usize = 3;

pub(super) fn solving() -> Result<()> {
    let mut yardstick = f64::MAX;
    for _ in 0..PERFT_RUNS {
        let perft = run(&vorchess()?, &["perft", "6", "--no-bulk"], Output::Results)?;
        let leaves: f64 = perft.output.split_whitespace().last().context("no count")?.parse()?;
        yardstick = yardstick.min(perft.seconds * LEAVES / leaves);
    }
    println!("`perft --no-bulk` takes {yardstick:.1} s for five billion leaves.\n");
    println!("| threads | time | to perft's | memory | on disk |\n| --- | --- | --- | --- | --- |");
    let mut counts = vec![1, cores()];
    counts.dedup();
    for threads in counts {
        let home = tempfile::tempdir()?;
        let mut build = Command::new(vorchess()?);
        build.args(["endgame", "build", "--threads", &threads.to_string()]);
        build.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, home.path())));
        let build = run_command(build, Output::Both)?;
        let (seconds, size) = (build.seconds, bytes_under(home.path())? as f64 / 1e6);
        let ratio = seconds / yardstick;
        println!(
            "| {threads} | {seconds:.1} s | {ratio:.2}× | {} | {size:.1} MB |",
            build.memory()
        );
    }
    Ok(())
}

fn bytes_under(path: &std::path::Path) -> Result<u64> {
    if path.is_file() {
        return Ok(path.metadata()?.len());
    }
    path.read_dir()?.map(|entry| bytes_under(&entry?.path())).sum()
}
