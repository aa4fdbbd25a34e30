//! `cargo xtask bench` and `cargo xtask tune`.

mod bench;
mod datagen;
mod duel;
mod selfplay;
mod train;
mod tune;

use std::path::Path;

/// Benchmarks and tuning.
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure the figures of docs/performance.md
    Bench(bench::Args),
    /// Learn the evaluation's weights from self-play
    Tune(tune::Args),
}

fn main() -> anyhow::Result<()> {
    match <Task as clap::Parser>::parse() {
        Task::Bench(args) => args.run(),
        Task::Tune(args) => args.run(),
    }
}

fn workspace_root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}
