//! Accounts, and the tokens that hold them.

mod error;
mod identity;
mod moderation;
mod own;
mod passwords;
mod service;
pub(crate) mod wire;

pub(crate) use error::Error;
pub(crate) use identity::{Identity, Person};
pub(crate) use service::Accounts;
