//! Seeded properties of the text formats: what is written reads back, and nothing panics a reader.

use fastrand::Rng;
use vorchess_core::{Position, Variant};
use vorchess_notation::{fen, long, parse_move, parse_ply, san};
use vorchess_tests::random;

for_each_variant!(positions_and_moves_read_back);
for_each_variant!(damaged_positions_and_moves_never_panic);

fn positions_and_moves_read_back(variant: Variant) {
    for position in random::positions(variant, 280) {
        let text = fen::write(&position);
        assert_eq!(fen::parse(variant, &text).as_ref().ok(), Some(&position), "{text}");
        for mv in position.legal_moves() {
            assert_eq!(long::parse(&long::write(mv)), Some(mv));
            for written in [long::write(mv), san::write(&position, mv)] {
                assert_eq!(parse_move(&position, &written), Ok(mv), "{written} in {text}");
            }
        }
    }
}

fn damaged_positions_and_moves_never_panic(variant: Variant) {
    let mut rng = random::rng();
    for position in random::positions(variant, 280) {
        let text = fen::write(&position);
        for _ in 0..20 {
            check_fen(variant, &damage(&text, &mut rng));
        }
        for mv in rng.choose_multiple(crate::support::sorted(position.legal_moves()), 4) {
            for written in [long::write(mv), san::write(&position, mv), "Red:resigns".to_owned()] {
                check_move(&position, &damage(&written, &mut rng));
            }
        }
    }
}

fn check_fen(variant: Variant, text: &str) {
    fen::guess_variant(text);
    match fen::parse(variant, text) {
        Ok(position) => {
            let again = fen::parse(variant, &fen::write(&position));
            assert_eq!(again.ok(), Some(position), "{text:?}");
        }
        Err(error) => {
            assert!(text.get(error.span()).is_some(), "{error:?} points outside {text:?}")
        }
    }
}

fn check_move(position: &Position, text: &str) {
    long::parse(text);
    match parse_ply(position, text) {
        Ok(ply) => assert!(position.after_ply(ply).is_ok(), "{text:?} in {}", fen::write(position)),
        Err(error) => {
            assert!(!error.to_string().is_empty());
            for suggestion in error.suggestions() {
                assert!(parse_move(position, suggestion).is_ok(), "{suggestion} for {text:?}");
            }
        }
    }
}

/// What the readers give a meaning to, and characters of every width that they do not.
#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    "/", " ", "~", "@", "-", "=", "x", "+", "#", ".", "...", ":", "\"", "\\", "(", ")", "{", "}",
    "[", "]", ";", "%", "$", "*", "!?", "\n", "\r", "\0", "0", "1", "8", "9", "24", "4294967295",
    "99999999999999999999", "K", "k", "P", "V", "v", "w", "R", "b", "y", "O-O", "e.p.", "1-0",
    "[%clk ", "[%eval ", "Red:time", "é", "½", "–", "♘", "İ", "\u{a0}", "\u{feff}", "🌀",
];

/// `text` after a few random insertions, deletions, repeats and cuts.
fn damage(text: &str, rng: &mut Rng) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..rng.u8(1..4) {
        let start = rng.usize(..=chars.len());
        let end = chars.len().min(start + rng.usize(..3));
        let (range, new) = match rng.u8(..8) {
            0 => (start..chars.len(), Vec::new()),
            1 => (start..end, chars[start..end].repeat(rng.usize(..300))),
            2 => (start..end, Vec::new()),
            _ => (start..end, SPLINTERS[rng.usize(..SPLINTERS.len())].chars().collect()),
        };
        chars.splice(range, new);
    }
    chars.into_iter().collect()
}
