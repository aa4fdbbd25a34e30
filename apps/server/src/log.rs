//! The log on standard error.

use std::io::{self, IsTerminal};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::settings::{LogFormat, Settings};

pub(crate) fn start(settings: &Settings) {
    let ours = if settings.log_requests { Level::DEBUG } else { Level::INFO };
    let filter = Targets::new().with_default(Level::ERROR).with_target("vorchess_server", ours);
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false);
    // Its complaint about a closed standard error would go to standard error, and panic.
    let lines = lines.log_internal_errors(false);
    let lines = match settings.log_format {
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
        LogFormat::Text if io::stderr().is_terminal() => lines.without_time().boxed(),
        LogFormat::Text => lines.boxed(),
    };
    // A program that embeds the server may have a log of its own.
    let _ = tracing_subscriber::registry().with(lines).with(filter).try_init();
}
