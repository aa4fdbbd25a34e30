//! Any bytes as a PGN file. The canonical form of each game reads back as the same game, and how
//! the bytes arrive makes no difference.

#![no_main]

use std::io::{self, Read};

use vorchess_notation::pgn::{Reader, Record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole: Vec<String> = Reader::new(bytes).map(|game| check(game, true)).collect();
    let trickled: Vec<String> = Reader::new(Trickle(bytes)).map(|it| check(it, false)).collect();
    assert_eq!(whole, trickled);
});

fn check(game: Result<Record, vorchess_notation::pgn::PgnError>, reads_back: bool) -> String {
    let record = match game {
        Ok(record) => record,
        Err(error) => {
            assert!(error.place().excerpt.get(error.place().span.clone()).is_some());
            return error.to_string();
        }
    };
    let written = record.to_string();
    if reads_back {
        let again: Record = written.parse().unwrap_or_else(|error| panic!("{written}{error}"));
        assert_eq!(again.to_string(), written);
        assert_eq!((again.to_game(), again.outcome()), (record.to_game(), record.outcome()));
    }
    written
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = 1 + self.0.len() as u64 % 7;
        self.0.by_ref().take(count).read(buffer)
    }
}
