//! The statements about accounts and what they do. Each is the same for both databases.

pub(crate) mod accounts;
pub(crate) mod archive;
pub(crate) mod body;
pub(crate) mod chat;
pub(crate) mod lobby;
pub(crate) mod presence;
pub(crate) mod ratings;
pub(crate) mod sessions;
