//! The one way to follow a game or a tournament.
//!
//! All that travels is the `seq` that a subject is known to have reached, whoever wrote it. A
//! follower then reads on from its own, so news may be late, lost or heard twice.

mod peers;
mod topics;

pub(crate) use peers::Peers;
pub(crate) use topics::{Hub, Topic};
