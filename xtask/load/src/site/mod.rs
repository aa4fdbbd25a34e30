//! What a public site must stand: a rush of seekers, a rush of sign-ins, and years of games.

pub(crate) mod archive;
pub(crate) mod seekers;
pub(crate) mod sign_ins;
