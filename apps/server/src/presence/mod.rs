//! Who is connected: to a game in one of its seats, or to the site.
//!
//! Each server knows its own clients. Among several, it also writes down who comes and goes.

mod register;
mod sharing;

pub(crate) use register::{Presence, Spot};
