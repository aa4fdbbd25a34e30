//! Any text as a FEN of every variant. What is read is written back the same, and can be played on.

#![no_main]

use vorchess_core::{Position, Variant};
use vorchess_notation::{fen, long, parse_move, san};

libfuzzer_sys::fuzz_target!(|text: &str| {
    fen::guess_variant(text);
    for variant in Variant::ALL {
        match fen::parse(variant, text) {
            Ok(position) => play_on(&position),
            Err(error) => assert!(text.get(error.span()).is_some(), "{error}"),
        }
        if let Ok(setup) = fen::parse_setup(variant, text) {
            assert_eq!(fen::parse_setup(variant, &fen::write_setup(&setup)), Ok(setup));
        }
    }
});

fn play_on(position: &Position) {
    assert_read_back(position);
    for mv in position.legal_moves() {
        assert_eq!(parse_move(position, &san::write(position, mv)), Ok(mv));
        assert_eq!(parse_move(position, &long::write(mv)), Ok(mv));
        let next = position.after(mv).unwrap();
        // Play may take a counter past what a FEN can hold, and leave one of three players alone.
        if next.halfmove_clock().max(next.move_number()) <= 1_000_000 && next.players().len() > 1 {
            assert_read_back(&next);
        }
    }
}

fn assert_read_back(position: &Position) {
    let written = fen::write(position);
    assert_eq!(fen::parse(position.variant(), &written).as_ref(), Ok(position), "{written}");
}
