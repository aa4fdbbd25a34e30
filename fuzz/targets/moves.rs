//! A variant or a FEN, then a move a line. What is read is legal, and is read again when written.

#![no_main]

use vorchess_core::{Game, Position};
use vorchess_notation::{fen, long, parse_ply, san};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let first = lines.next().unwrap_or_default();
    let start = fen::guess_variant(first).and_then(|variant| fen::parse(variant, first).ok());
    let usual = || Position::new(first.parse().unwrap_or_default());
    let mut game = Game::from_position(start.unwrap_or_else(usual));
    for line in lines {
        let position = game.position();
        if let Some(mv) = long::parse(line) {
            assert_eq!(long::parse(&long::write(mv)), Some(mv));
            let verdict = position.check_move(mv).map_err(|why| why.to_string());
            assert_eq!(verdict.is_ok(), position.legal_moves().contains(&mv));
        }
        match parse_ply(position, line) {
            Ok(ply) => {
                assert_eq!(parse_ply(position, &san::write_ply(position, ply)), Ok(ply));
                game.replay(ply).unwrap();
            }
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                for suggestion in error.suggestions() {
                    parse_ply(position, suggestion).unwrap();
                }
            }
        }
    }
});
