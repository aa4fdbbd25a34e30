//! The engine's networks, which are not in the module. Its host loads each when it is asked to.

use serde::Serialize;
use vorchess_core::Variant;
use vorchess_engine::{has_network, load_network, network_file};
use vorchess_protocol::Problem;

use crate::page::invalid;

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Thought<T> {
    Answer(T),
    /// The question is to be put again, after `network:` and this name with the bytes of that file.
    Waiting {
        missing_network: &'static str,
    },
}

/// Does `work`, once the engine has the network for `variant`.
pub(crate) fn think<T, E>(
    variant: Variant,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<Thought<T>, E> {
    match has_network(variant) {
        true => work().map(Thought::Answer),
        false => Ok(Thought::Waiting { missing_network: network_file(variant) }),
    }
}

pub(crate) fn load(file: &str, bytes: &[u8]) -> Result<(), Problem> {
    match Variant::ALL.into_iter().find(|&variant| network_file(variant) == file) {
        Some(variant) if load_network(variant, bytes) => Ok(()),
        _ => Err(invalid(format!("{file} is damaged: reload the page"))),
    }
}
