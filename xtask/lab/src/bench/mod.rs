//! `cargo xtask bench`: prints the tables of docs/performance.md.

mod chances;
mod endgames;
mod finishing;
mod habits;
mod house;
mod moves;
mod parts;
mod pieces;
mod programs;
mod speed;
mod strength;
mod wasm;

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use vorchess_core::Variant;

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// Move generation against cozy-chess
    Moves,
    /// `perft` on two threads against one
    Threads,
    /// Nodes a second against Stockfish, and memory
    Search,
    /// Reading PGN against pgn-extract
    Pgn,
    /// The wasm engine against the native one, and the size of the site
    Wasm,
    /// The whole engine against each board's yardstick
    Strength,
    /// The whole engine against the program of --earlier, if there is one
    Progress,
    /// How soon and how the computer ends its games
    Finishing,
    /// How the engine plays against itself
    Habits,
    /// Each level against the one below
    Levels,
    /// What null move, reductions and futility pruning are worth
    Techniques,
    /// The values of the pieces
    Pieces,
    /// Solving the four-man endings against `perft`
    Endgames,
    /// What each house rule does to the game
    House,
    /// The chances that a score promises
    Chances,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to measure [default: everything, which takes over an hour]
    sections: Vec<Section>,
    /// Measure only this variant
    #[arg(long)]
    variant: Option<Variant>,
    /// Games in each match, instead of the published number
    #[arg(long)]
    games: Option<u64>,
    /// Nodes a move in `techniques`, `house`, `habits` and `chances`, instead of the published number
    #[arg(long)]
    nodes: Option<u64>,
    /// An earlier build of `vorchess`, for `progress`
    #[arg(long, value_name = "PROGRAM")]
    earlier: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let sections =
            if self.sections.is_empty() { Section::value_variants() } else { &self.sections };
        for section in sections {
            match section {
                Section::Moves => moves::speed(&self)?,
                Section::Threads => speed::threads(&self)?,
                Section::Search => speed::search(&self)?,
                Section::Pgn => speed::pgn()?,
                Section::Wasm => wasm::speed()?,
                Section::Strength => strength::yardsticks(&self)?,
                Section::Progress => strength::progress(&self)?,
                Section::Finishing => finishing::figures(&self),
                Section::Habits => habits::survey(&self),
                Section::Levels => strength::levels(&self)?,
                Section::Techniques => parts::techniques(&self),
                Section::Pieces => pieces::values(&self),
                Section::Endgames => endgames::solving()?,
                Section::Chances => chances::fit(&self),
                Section::House => house::effects(&self),
            }
            println!();
        }
        Ok(())
    }

    fn games(&self, published: u64) -> u64 {
        self.games.unwrap_or(published)
    }

    /// Those of `variants` that are asked for.
    fn among(&self, variants: &[Variant]) -> Vec<Variant> {
        variants
            .iter()
            .copied()
            .filter(|&variant| self.variant.is_none_or(|only| only == variant))
            .collect()
    }
}
