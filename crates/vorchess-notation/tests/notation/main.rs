//! The notation crate through its public API.

mod fen;
mod house;
mod limits;
mod moves;
mod reading;
mod records;
mod text;

use std::io::{self, Read};

use vorchess_notation::pgn::{Reader, Record};

/// The moves of a record as they are written, on one line.
fn movetext(record: &Record) -> String {
    let text = record.to_string();
    text.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The moves or the error of each game.
fn read_all(source: impl Read) -> Vec<String> {
    let describe = |game| match game {
        Ok(record) => movetext(&record),
        Err(error) => format!("{error}"),
    };
    Reader::new(source).map(describe).collect()
}

/// Gives one byte at a time, so that every character and token is split between reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
