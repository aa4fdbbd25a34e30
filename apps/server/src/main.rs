//! The server alone: the same as `vorchess serve`.

use std::process::ExitCode;

use clap::Parser;

/// Serve the vorchess page and API.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    settings: vorchess_server::Settings,
}

fn main() -> ExitCode {
    match vorchess_server::run(Arguments::parse().settings) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
