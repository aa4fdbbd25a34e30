//! The commands that play, show and read games.

mod board;
mod hint;
mod moves;
mod perft;
mod play;
mod puzzles;
mod records;
mod rules;

use vorchess_core::Game;

use crate::position::PositionArgs;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play a game at a prompt, against the computer or other people
    Play(play::Args),
    /// Draw the position after some moves
    Show(board::Args),
    /// List the legal moves after some moves
    Moves(moves::Args),
    /// Suggest a move in steps, say why, and list the threats
    Hint(hint::Args),
    /// List puzzles, or solve them at a prompt
    #[command(subcommand)]
    Puzzles(puzzles::Command),
    /// Sum up the rules of a variant on one screen
    Rules(rules::Args),
    /// Check the games of PGN files and give a line for each
    Replay(records::ReplayArgs),
    /// Write the games of PGN files in canonical form
    Fmt(records::Files),
    /// Count the sequences of legal moves of a given length
    Perft(perft::Args),
}

impl Command {
    pub(crate) fn run(self) -> miette::Result<()> {
        match self {
            Command::Play(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Moves(args) => args.run(),
            Command::Hint(args) => args.run(),
            Command::Puzzles(command) => command.run(),
            Command::Rules(args) => args.run(),
            Command::Replay(args) => args.run(),
            Command::Fmt(files) => files.format(),
            Command::Perft(args) => args.run(),
        }
    }
}

/// A position and the moves played from it.
#[derive(clap::Args)]
struct GameArgs {
    /// Moves to play first, long or short; `-` reads them from standard input
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionArgs,
}

impl GameArgs {
    fn game(&self) -> miette::Result<Game> {
        self.position.game(&self.moves)
    }
}
