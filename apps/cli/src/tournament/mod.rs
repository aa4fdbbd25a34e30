//! `vorchess tournament`: an event in one JSON file.

mod import;
mod new;
mod players;
mod print;
mod result;
mod rounds;
mod store;

use std::path::PathBuf;

use miette::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run a round robin or a Swiss: pairings, results and standings
    #[command(subcommand)]
    Tournament(Action),
}

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Start an event from a list of players
    New(new::New),
    /// Pair the next round
    Pair(rounds::Pair),
    /// Enter or correct a result
    Result(result::Enter),
    /// Take results from games in PGN
    Import(import::Import),
    /// Show the standings, with the sums behind the tie-breaks
    Standings(print::Standings),
    /// Show every player's results in one table
    Crosstable(print::Crosstable),
    /// Show pairings again, or a round robin's whole schedule
    Pairings(print::Pairings),
    /// Enter late players, or bring back ones who withdrew
    Add(players::Add),
    /// Leave players out of later rounds
    Withdraw(players::Withdraw),
    /// Correct a player's name
    Rename(players::Rename),
    /// Take back the current round, if it has no results yet
    Unpair(EventFile),
    /// Change the number of rounds
    Rounds(rounds::SetRounds),
}

#[derive(clap::Args)]
pub(crate) struct EventFile {
    /// The event's JSON file
    #[arg(value_name = "FILE")]
    path: PathBuf,
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Command::Tournament(action) = self;
        match action {
            Action::New(command) => command.run(),
            Action::Pair(command) => command.run(),
            Action::Result(command) => command.run(),
            Action::Import(command) => command.run(),
            Action::Standings(command) => command.run(),
            Action::Crosstable(command) => command.run(),
            Action::Pairings(command) => command.run(),
            Action::Add(command) => command.run(),
            Action::Withdraw(command) => command.run(),
            Action::Rename(command) => command.run(),
            Action::Unpair(file) => rounds::unpair(&file),
            Action::Rounds(command) => command.run(),
        }
    }
}

/// Such as `1 round` or `2 rounds`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
