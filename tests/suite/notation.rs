//! Seeded properties of the text formats: what is written reads back, and nothing panics a reader.

use std::collections::BTreeSet;

use fastrand::Rng;
use vorchess_core::{Departure, Game, Move, Player, Position, Square, Variant};
use vorchess_notation::pgn::{Reader, Record};
use vorchess_notation::{fen, long, parse_move, parse_ply, san};
use vorchess_tests::random;

use crate::support::sorted;

for_each_variant!(positions_and_moves_read_back);
for_each_variant!(two_spaces_are_a_move_between_them);
for_each_variant!(games_read_back);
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

/// A board sends the two spaces that were clicked, whatever stands on them.
fn two_spaces_are_a_move_between_them(variant: Variant) {
    let could_be_a_piece =
        |from: &Square| from.to_string().starts_with(['b', 'k', 'n', 'p', 'q', 'r', 'v']);
    let mut rng = random::rng();
    for position in random::positions(variant, 28) {
        let legal = position.legal_moves();
        // Any other destination fits no legal move, however the origin is read.
        let targets = legal.iter().map(|mv| mv.to).collect::<BTreeSet<_>>();
        for from in variant.squares().filter(|it| could_be_a_piece(it) || rng.u8(..16) == 0) {
            for &to in &targets {
                let (mv, text) = (Move::new(from, to), format!("{from}{to}"));
                let read = parse_move(&position, &text).ok();
                let expected = legal.contains(&mv).then_some(mv);
                assert_eq!(read, expected, "{text} in {}", fen::write(&position));
            }
        }
    }
}

fn games_read_back(variant: Variant) {
    let mut rng = random::rng();
    let starts = std::iter::repeat_n(Position::new(variant), 10);
    for start in starts.chain(random::positions(variant, 140)) {
        let game = random_game(start, &mut rng);
        let text = Record::from_game(&game).to_string();
        let record: Record = text.parse().unwrap_or_else(|why| panic!("{why}\n{text}"));
        assert_eq!(record.to_string(), text);
        let again = record.to_game();
        assert_eq!(again.positions(), game.positions(), "{text}");
        assert_eq!(again.outcome(), game.outcome(), "{text}");
    }
}

/// Up to 60 moves, with the occasional departure or agreed draw.
fn random_game(start: Position, rng: &mut Rng) -> Game {
    let mut game = Game::from_position(start);
    for _ in 0..60 {
        let Some(mv) = rng.choice(sorted(game.position().legal_moves())) else { break };
        let leaver = Player::ALL[rng.usize(..3)];
        // Whatever is refused leaves the game as it was.
        let _ = match rng.u8(..100) {
            0 => game.agree_draw(),
            1 => game.leave(leaver, Departure::Resignation),
            2 => game.leave(game.position().turn(), Departure::Time),
            _ => game.play(mv),
        };
    }
    game
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = random::rng();
    let (mut read, mut refused) = (0, 0);
    for _ in 0..random::scaled(1500) {
        let mut bytes = damage(include_str!("../vectors/games.pgn"), &mut rng).into_bytes();
        if let Some(at) = rng.choice(0..bytes.len()).filter(|_| rng.u8(..4) == 0) {
            bytes[at] = rng.u8(..);
        }
        for game in Reader::new(&bytes[..]) {
            match game {
                Ok(record) => {
                    read += 1;
                    let text = record.to_string();
                    let again =
                        text.parse::<Record>().unwrap_or_else(|why| panic!("{why}\n{text}"));
                    assert_eq!(again.to_string(), text);
                    record.to_game();
                }
                Err(error) => {
                    refused += 1;
                    assert!(error.place().excerpt.get(error.place().span.clone()).is_some());
                }
            }
        }
    }
    assert!(read > 1000 && refused > 300, "{read} games read, {refused} refused");
}

fn damaged_positions_and_moves_never_panic(variant: Variant) {
    let mut rng = random::rng();
    for position in random::positions(variant, 280) {
        let text = fen::write(&position);
        for _ in 0..20 {
            check_fen(variant, &damage(&text, &mut rng));
        }
        for mv in rng.choose_multiple(sorted(position.legal_moves()), 4) {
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
            assert!(text.get(error.span()).is_some(), "{error:?} points outside {text:?}");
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
