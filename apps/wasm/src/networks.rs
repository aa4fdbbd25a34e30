//! The engine's networks, the puzzles and the books, which are not in the module. Its host loads
//! each when it is asked to.

use std::cell::RefCell;

use serde::Serialize;
use vorchess_core::Variant;
use vorchess_engine::{has_network, load_network, network_file};
use vorchess_protocol::{Code, Problem};
use vorchess_study::{Error, load_data};

use crate::page::invalid;

thread_local! {
    /// The file that the host has just failed to fetch. It is asked for again the time after.
    static OUT_OF_REACH: RefCell<String> = RefCell::default();
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Thought<T> {
    Answer(T),
    /// The question is to be put again, after `network:` and this name with the bytes of that file.
    /// For puzzles or a book, no bytes mean that it cannot be had.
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

/// An answer that needs puzzles or a book.
pub(crate) fn look_up<T>(answer: Result<T, Error>) -> Result<Thought<T>, Problem> {
    match answer {
        Err(Error::NotLoaded(file)) if OUT_OF_REACH.take() == file => {
            Err(Problem::new(Code::Unavailable, "it could not be loaded; check your connection"))
        }
        Err(Error::NotLoaded(file)) => Ok(Thought::Waiting { missing_network: file }),
        answer => Ok(Thought::Answer(answer?)),
    }
}

pub(crate) fn load(file: &str, bytes: &[u8]) -> Result<(), Problem> {
    let is_sound = match Variant::ALL.into_iter().find(|&variant| network_file(variant) == file) {
        Some(variant) => load_network(variant, bytes),
        None if bytes.is_empty() => {
            OUT_OF_REACH.set(file.to_owned());
            true
        }
        None => load_data(file, bytes),
    };
    is_sound.then_some(()).ok_or_else(|| invalid(format!("{file} is damaged: reload the page")))
}
