//! The commands that run the engine.

mod analyse;
mod bench;
mod lines;
pub(crate) mod matches;
pub(crate) mod search;
mod uci;

pub(crate) use search::stopwatch;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Find the best moves in a position, or mark the mistakes in whole games
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Play engines against each other and measure their strength
    Match(matches::Args),
    /// Search a fixed set of positions, and count the nodes and the speed
    Bench(bench::Args),
    /// Speak the Universal Chess Interface on standard input and output
    ///
    /// So does `vorchess` with no arguments, when its standard input is not a terminal.
    Uci,
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {
            Command::Analyse(args) => args.run(),
            Command::Match(args) => args.run(),
            Command::Bench(args) => args.run(),
            Command::Uci => uci::run(std::io::stdin().lock()),
        }
    }
}
