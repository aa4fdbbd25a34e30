//! The server alone: `vorchess serve`, with an allocator that suits a busy site.

use std::process::ExitCode;

use clap::Parser;

/// Views are many small allocations, on which glibc spends a quarter of a busy server's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
