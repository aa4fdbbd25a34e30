//! Project automation, run as `cargo xtask TASK`.

mod api;
mod ci;
mod dist;
#[cfg(test)]
mod imports;
mod lab;
#[cfg(test)]
mod layering;
mod licences;
mod metadata;
mod platforms;
mod publish;
mod shell;
mod site;

/// Project automation.
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check: formatting, lints, documentation and tests
    Ci(ci::Args),
    /// Run on other systems, processors and browsers
    Platforms(platforms::Args),
    /// Check that the five libraries keep the API of the last release
    Api(api::Args),
    /// Write the static site to target/site
    Site(site::Args),
    /// Pack the library for npm, in target/npm
    Npm,
    /// Measure the figures of docs/performance.md
    Bench(lab::Args),
    /// Measure the server under load
    Load(lab::Args),
    /// Learn the evaluation's weights from self-play
    Tune(lab::Args),
    /// Mine puzzles from self-play
    Puzzles(lab::Args),
    /// Build an opening book from self-play
    Book(lab::Args),
    /// Build the release archive in target/dist
    Dist,
    /// Rehearse publishing the crates and the npm package, or do it
    Publish(publish::Args),
}

fn main() -> anyhow::Result<()> {
    match <Task as clap::Parser>::parse() {
        Task::Ci(args) => args.run(),
        Task::Platforms(args) => args.run(),
        Task::Api(args) => args.run(),
        Task::Site(args) => args.run(),
        Task::Npm => site::npm(),
        Task::Bench(args) => args.run("bench"),
        Task::Load(args) => args.run_load(),
        Task::Tune(args) => args.run("tune"),
        Task::Puzzles(args) => args.run("puzzles"),
        Task::Book(args) => args.run("book"),
        Task::Dist => dist::build(),
        Task::Publish(args) => args.run(),
    }
}
