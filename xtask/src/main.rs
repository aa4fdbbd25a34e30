//! Project automation, run as `cargo xtask TASK`.

mod ci;
#[cfg(test)]
mod layering;
mod shell;

/// Project automation.
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check: formatting, lints, documentation and tests
    Ci(ci::Args),
}

fn main() -> anyhow::Result<()> {
    match <Task as clap::Parser>::parse() {
        Task::Ci(args) => args.run(),
    }
}
