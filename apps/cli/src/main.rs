//! The `vorchess` command.

// The standard macros panic on a closed pipe: use those of `output`.
#![warn(clippy::print_stdout, clippy::print_stderr)]

// What the commands share.
mod files;
mod occasion;
mod output;
mod position;
mod report;
mod ruleset;
mod seating;
mod tablebase;
mod terminal;
mod terms;

// The commands.
#[cfg(feature = "bot")]
mod bot;
mod describe;
mod endgame;
mod engine;
mod games;
#[cfg(feature = "render")]
mod render;
#[cfg(feature = "server")]
mod serve;
mod tournament;
#[cfg(feature = "tui")]
mod tui;

use std::env;
use std::io::{self, IsTerminal};

#[derive(clap::Parser)]
#[command(name = "vorchess", version, about)]
#[command(
    after_help = "New to these games? `vorchess rules` sums them up, and `vorchess play` starts one."
)]
enum Command {
    #[command(flatten)]
    Games(games::Command),
    #[command(flatten)]
    Engine(engine::Command),
    #[command(flatten)]
    Endgame(endgame::Command),
    #[cfg(feature = "render")]
    #[command(flatten)]
    Render(render::Command),
    #[command(flatten)]
    Tournament(tournament::Command),
    #[cfg(feature = "server")]
    #[command(flatten)]
    Serve(serve::Command),
    #[cfg(feature = "bot")]
    #[command(flatten)]
    Bot(bot::Command),
    #[cfg(feature = "tui")]
    #[command(flatten)]
    Tui(tui::Command),
    #[command(flatten)]
    Describe(describe::Command),
}

impl Command {
    fn asked_for() -> Command {
        // Many chess GUIs can only start an engine with no arguments.
        if env::args_os().len() <= 1 && !io::stdin().is_terminal() {
            return Command::Engine(engine::Command::Uci);
        }
        clap::Parser::parse()
    }
}

fn main() -> std::process::ExitCode {
    #[cfg(feature = "server")]
    if let Some(status) = serve::double_click::answer() {
        return status;
    }
    report::finish(match Command::asked_for() {
        Command::Games(command) => command.run(),
        Command::Engine(command) => command.run(),
        Command::Endgame(command) => command.run(),
        #[cfg(feature = "render")]
        Command::Render(command) => command.run(),
        Command::Tournament(command) => command.run(),
        #[cfg(feature = "server")]
        Command::Serve(command) => command.run(),
        #[cfg(feature = "bot")]
        Command::Bot(command) => command.run(),
        #[cfg(feature = "tui")]
        Command::Tui(command) => command.run(),
        Command::Describe(command) => command.run(),
    })
}
