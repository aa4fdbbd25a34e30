#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "lab"), expect(unreachable_pub, reason = "`lab` exports them"))]

#[doc(hidden)]
pub mod bench;
mod concession;
mod engine;
mod eval;
mod host;
#[cfg(feature = "lab")]
pub mod lab;
mod level;
mod limits;
mod material;
mod player;
mod report;
mod score;
mod search;
mod search_board;
mod solved;
mod stakes;
mod transposition;

pub use engine::{Engine, OutOfMemory};
#[doc(hidden)]
pub use eval::nnue::built_in::{has_network, load_network, network_file};
pub use host::{Host, Untimed};
pub use level::Level;
pub use limits::{Limits, TimeBudget};
#[doc(hidden)]
pub use material::material_search;
pub use report::{Line, Report};
pub use score::Score;
