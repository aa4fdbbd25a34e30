//! Reading the lines of the UCI protocol, from either end, in bounded memory.

use std::io::{BufRead, Read};

/// Room for the moves of the longest game that a file may hold.
const LONGEST: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("a line is longer than 1 MiB")]
pub(super) struct TooLong;

/// The trimmed lines of `input` until it ends or fails. Bytes that are not UTF-8 are replaced.
pub(super) fn lines(mut input: impl BufRead) -> impl Iterator<Item = Result<String, TooLong>> {
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        match input.by_ref().take(LONGEST as u64).read_until(b'\n', &mut line).ok()? {
            0 => None,
            LONGEST if !line.ends_with(b"\n") => input.skip_until(b'\n').ok().map(|_| Err(TooLong)),
            _ => Some(Ok(String::from_utf8_lossy(&line)
                .trim_start_matches('\u{feff}')
                .trim()
                .into())),
        }
    })
}
