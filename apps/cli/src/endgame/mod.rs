//! `vorchess endgame`: solving the endings of VorChess, and asking about them.

mod build;
mod probe;
mod survey;

use std::thread;

use miette::Result;
use vorchess_core::Variant;
use vorchess_endgame::Ending;

use crate::ruleset::HouseArgs;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve the endings of VorChess, and look positions up in them
    #[command(subcommand)]
    Endgame(Action),
}

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Solve endings into your data folder, for the engine and for analysis
    Build(Selection),
    /// Give the exact value of a position and of each move, solving what is missing
    Probe(probe::Args),
    /// Check every entry of the tables against the positions that its moves lead to
    Verify(Selection),
    /// Count what is won, drawn and lost in each ending, and find its longest win
    Stats(survey::StatsArgs),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Command::Endgame(action) = self;
        match action {
            Action::Build(selection) => build::run(&selection),
            Action::Probe(args) => args.run(),
            Action::Verify(selection) => survey::verify(&selection),
            Action::Stats(args) => args.run(),
        }
    }
}

/// Which endings a command is about.
#[derive(clap::Args)]
pub(crate) struct Selection {
    /// Only these endings, such as KQvKR or KRPvKN
    #[arg(value_name = "ENDING", conflicts_with = "men")]
    endings: Vec<Ending>,
    /// Every ending of up to so many men, kings included
    #[arg(long, value_name = "N", default_value_t = 4)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=i64::from(Ending::MOST_MEN)))]
    men: u32,
    #[command(flatten)]
    house: HouseArgs,
    #[command(flatten)]
    threads: Threads,
}

impl Selection {
    fn endings(&self) -> Result<Vec<Ending>> {
        let house_rules = self.house.ruleset(Some(Variant::VorChess))?.house_rules();
        Ok(match &self.endings[..] {
            [] => Ending::all(self.men, house_rules),
            named => named.iter().map(|ending| ending.under(house_rules)).collect(),
        })
    }
}

#[derive(clap::Args)]
struct Threads {
    /// Solve on so many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    fn count(&self) -> usize {
        self.threads
            .map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}
