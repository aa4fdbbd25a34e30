//! `cargo xtask bench`, `tune`, `puzzles` and `book`.

mod bench;
mod datagen;
mod duel;
mod mining;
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
    /// Mine puzzles from self-play
    Puzzles(mining::puzzles::Args),
    /// Build an opening book from self-play
    Book(mining::book::Args),
}

fn main() -> anyhow::Result<()> {
    match <Task as clap::Parser>::parse() {
        Task::Bench(args) => args.run(),
        Task::Tune(args) => args.run(),
        Task::Puzzles(args) => args.run(),
        Task::Book(args) => args.run(),
    }
}

fn workspace_root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}
