//! Cases in which a few clients, all within the limits, could spoil it for the rest.

pub(crate) mod computers;
pub(crate) mod documents;
pub(crate) mod readers;
mod rig;
pub(crate) mod tournaments;

pub(crate) use rig::Rig;

use crate::report::Report;

pub(crate) type Case = fn(&Rig, &mut Report) -> anyhow::Result<()>;
