#![doc = include_str!("../README.md")]
#![doc(hidden)]

// Each layer uses only those after it, and a test in `xtask` holds them to that:
// `host` owns the terminal, the threads and the network;
// `draw` shows the state and changes nothing;
// `state` is changed by input, and knows no terminal;
// `task` is the slow work that the state asks of the host, and `store` keeps the files;
// the rest are plain values.
mod draw;
mod error;
mod host;
mod look;
mod options;
mod state;
mod store;
mod task;
#[cfg(test)]
mod tests;

pub use error::Error;
pub use host::run;
pub use look::{Colors, Look};
pub use options::{GameOptions, Options, Start};
pub use vorchess_client::{Link, Server, TournamentLink};
pub use vorchess_saves::Clock;
