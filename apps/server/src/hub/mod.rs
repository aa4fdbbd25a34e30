//! The one way to follow a game, a tournament or a channel.
//!
//! All that travels is the `seq` that a subject is known to have reached, whoever wrote it. A
//! follower then reads on from its own, so news may be late, lost or heard twice. A channel has
//! no stored `seq`: each server counts its rings.

mod peers;
mod publisher;
mod topics;

pub(crate) use peers::Peers;
pub(crate) use publisher::Publisher;
pub(crate) use topics::{Follower, Hub, Topic};
