//! Positions as one line of text.
//!
//! ```
//! use vorchess_core::{Position, Variant};
//! use vorchess_notation::fen;
//!
//! let position = fen::parse(Variant::VorChess, "1/K15/16/16/16/11k4 w")?;
//! assert_eq!(fen::write(&position), "1/K15/16/16/16/11k4 w - - 0 1");
//!
//! let error = fen::parse(Variant::VorChess, "1/K15/16/17/16/11k4 w").unwrap_err();
//! assert_eq!((error.to_string().as_str(), error.span()), ("ring 3 has more than 16 spaces", 9..11));
//! # Ok::<(), fen::FenError>(())
//! ```

mod epd;
mod error;
mod parse;

use vorchess_core::{Piece, Player, Position, Setup, Square, Variant, Wing};

pub use error::FenError;
use error::FenErrorKind;
pub use parse::{guess_variant, looks_like_fen, parse, parse_setup, parse_under};

/// The letter of each castling right, in the order they are written.
const CASTLING: [(char, (Player, Wing)); 4] = [
    ('K', (Player::White, Wing::King)),
    ('Q', (Player::White, Wing::Queen)),
    ('k', (Player::Black, Wing::King)),
    ('q', (Player::Black, Wing::Queen)),
];
const PORTALS: [(char, Player); 2] = [('V', Player::White), ('v', Player::Black)];
const TURNS: [(char, Player); 3] = [('w', Player::White), ('b', Player::Black), ('r', Player::Red)];

/// The FEN of a position.
pub fn write(position: &Position) -> String {
    write_setup(&position.to_setup())
}

/// The FEN of a setup, valid or not, as a position editor needs it.
pub fn write_setup(setup: &Setup) -> String {
    let castling = CASTLING.iter().filter(|(_, right)| setup.castling.contains(right));
    let mut fields = vec![
        placement(setup),
        turn(setup),
        or_dash(castling.map(|(letter, _)| letter).collect()),
        or_dash(setup.en_passant.map(|square| square.to_string()).unwrap_or_default()),
        setup.halfmove_clock.to_string(),
        setup.move_number.to_string(),
    ];
    if setup.variant.has_portals() {
        let resting = PORTALS.iter().filter(|(_, owner)| setup.resting.contains(owner));
        fields.push(or_dash(resting.map(|(letter, _)| letter).collect()));
    }
    fields.join(" ")
}

/// The squares of each row in the order FEN lists them: the Vortex, then the highest rank down.
fn rows(variant: Variant) -> impl Iterator<Item = Vec<Square>> {
    let rank =
        move |rank| (0..variant.files()).filter_map(|file| Square::new(file, rank)).collect();
    let vortex = variant.is_round().then(|| vec![Square::VORTEX]);
    vortex.into_iter().chain((0..variant.ranks()).rev().map(rank))
}

fn placement(setup: &Setup) -> String {
    let mut text = String::with_capacity(96);
    let close_gap = |text: &mut String, gap: &mut u8| {
        let digits = [*gap / 10, *gap % 10].into_iter().skip_while(|&digit| digit == 0);
        text.extend(digits.map(|digit| char::from(b'0' + digit)));
        *gap = 0;
    };
    for row in rows(setup.variant) {
        let mut gap = 0;
        for square in row {
            if let Some(&piece) = setup.pieces.get(&square) {
                close_gap(&mut text, &mut gap);
                push_piece(&mut text, piece);
            } else if let Some(&owner) = setup.portals.get(&square) {
                close_gap(&mut text, &mut gap);
                text.push(if owner == Player::White { 'V' } else { 'v' });
            } else {
                gap += 1;
            }
        }
        close_gap(&mut text, &mut gap);
        text.push('/');
    }
    text.pop();
    text
}

fn push_piece(text: &mut String, piece: Piece) {
    let letter = piece.role.letter();
    match piece.owner {
        Player::White => text.push(letter),
        Player::Black => text.push(letter.to_ascii_lowercase()),
        Player::Red => text.extend(['~', letter]),
    }
}

fn turn(setup: &Setup) -> String {
    let letter = |player: Player| TURNS[player.index()].0;
    if setup.variant != Variant::VorChess3 {
        return letter(setup.turn).into();
    }
    let cased = |&player: &Player| match letter(player) {
        letter if player == setup.turn => letter.to_ascii_uppercase(),
        letter => letter,
    };
    or_dash(setup.order.iter().map(cased).collect())
}

fn or_dash(field: String) -> String {
    if field.is_empty() { "-".to_owned() } else { field }
}
