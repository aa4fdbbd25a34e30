#![doc = include_str!("../README.md")]
#![doc(hidden)]

// `state` is changed by input and knows no terminal, `draw` shows it and changes nothing, and `host`
// owns the terminal, the threads, the files and the network.
mod draw;
mod host;
mod link;
mod look;
mod options;
mod state;
#[cfg(test)]
mod tests;

pub use host::run;
pub use link::Link;
pub use look::{Colors, Look};
pub use options::{Clock, GameOptions, Options, Start};

/// Why the app could not start or had to stop. It prints as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(why: impl ToString) -> Error {
        Error(why.to_string())
    }

    fn cannot(verb: &str, path: &std::path::Path, why: impl std::fmt::Display) -> Error {
        Error(format!("cannot {verb} {}: {why}", path.display()))
    }
}
