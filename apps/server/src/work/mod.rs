//! Sharing out threads and room among clients.

pub(crate) mod background;
mod lane;
mod tally;

pub(crate) use lane::{Lane, Room, Ticket, Turn, Urgency};
pub(crate) use tally::{Counted, Tally};
