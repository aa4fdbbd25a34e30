//! The engines, for computer seats and for analysis.

mod computer;
mod endgames;
mod error;
mod pool;

pub(crate) use computer::Computers;
pub(crate) use endgames::tablebase;
pub(crate) use error::Error;
pub(crate) use pool::{EnginePool, LONGEST_ANALYSIS};
