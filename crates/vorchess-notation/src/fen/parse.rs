use std::ops::Range;

use vorchess_core::{Piece, Player, Position, Role, Ruleset, Setup, Square, Variant, Wing};

use super::{CASTLING, FenError, FenErrorKind, PORTALS, TURNS, epd, rows};
use crate::read::is_dash;

/// Far beyond any game, and far enough below the end of the type to play on from.
pub(super) const MAX_COUNTER: u32 = 1_000_000;

/// Reads a position. Trailing fields may be missing, and spaces and quotes around it are ignored.
///
/// A line of EPD is read too. Of its operations, only `hmvc` and `fmvn` matter.
pub fn parse(variant: Variant, text: &str) -> Result<Position, FenError> {
    parse_under(variant.into(), text)
}

/// Reads a position of a game that may have house rules, which a FEN does not hold.
pub fn parse_under(ruleset: Ruleset, text: &str) -> Result<Position, FenError> {
    let mut setup = parse_setup(ruleset.variant(), text)?;
    setup.house_rules = ruleset.house_rules();
    Position::from_setup(&setup).map_err(|faults| FenError {
        kind: FenErrorKind::Invalid(faults),
        span: span(text, unquoted(text)),
    })
}

/// Reads a FEN without asking whether the position is valid, as a position editor needs it.
pub fn parse_setup(variant: Variant, text: &str) -> Result<Setup, FenError> {
    let mut setup = Setup::empty(variant);
    match read_fields(&mut setup, unquoted(text)) {
        Ok(()) => Ok(setup),
        Err((kind, part)) => Err(FenError { kind, span: span(text, part) }),
    }
}

/// The variant whose board a FEN describes.
///
/// A board with portals gives [`Variant::Vortex`]: the FEN does not tell the two paces apart.
///
/// ```
/// use vorchess_core::Variant;
/// use vorchess_notation::fen::guess_variant;
///
/// assert_eq!(guess_variant("4k3/8/8/7v/V7/8/8/4K3 w"), Some(Variant::Vortex));
/// assert_eq!(guess_variant("1. e4 e5"), None);
/// ```
pub fn guess_variant(text: &str) -> Option<Variant> {
    let board = unquoted(text).split_whitespace().next()?;
    Variant::ALL.into_iter().find(|&variant| {
        let mut setup = Setup::empty(variant);
        read_board(&mut setup, board).is_ok()
            && (variant.is_round() || variant.has_portals() != setup.portals.is_empty())
    })
}

/// Whether `text` starts with what is meant for a board, rightly written or not.
#[doc(hidden)]
pub fn looks_like_fen(text: &str) -> bool {
    /// There is one between any two rows, and the lowest board has six.
    const FEWEST_SLASHES: usize = 5;
    let word = text.split_whitespace().next().unwrap_or_default();
    word.matches('/').count() >= FEWEST_SLASHES && !word.contains(':') && !word.contains("//")
}

/// What is wrong, and the part of the text that it is wrong with.
type Refusal<'a> = (FenErrorKind, &'a str);

fn unquoted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`“”„‘’«»\u{feff}".contains(c))
}

/// Where `part`, which is a slice of `text`, lies in it.
pub(super) fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn read_fields<'a>(setup: &mut Setup, text: &'a str) -> Result<(), Refusal<'a>> {
    let (text, operations) = epd::split(text);
    let mut fields = text.split_whitespace();
    read_board(setup, fields.next().ok_or((FenErrorKind::Empty, text))?)?;
    match fields.next() {
        Some(field) => read_turn(setup, field).ok_or((FenErrorKind::Turn(setup.variant), field))?,
        None => seat_the_kings(setup),
    }
    // Each field from here on means its default when it is a dash or missing.
    let mut next = || fields.next().filter(|field| !field.chars().all(is_dash));
    if let Some(field) = next() {
        setup.castling = castling(field).ok_or((FenErrorKind::Castling, field))?;
    }
    if let Some(field) = next() {
        setup.en_passant = Some(field.parse().map_err(|_| (FenErrorKind::EnPassant, field))?);
    }
    if let Some(field) = next() {
        setup.halfmove_clock = counter(field)?;
    }
    if let Some(field) = next() {
        setup.move_number = counter(field)?.max(1);
    }
    if let Some(field) = next() {
        if !setup.variant.has_portals() {
            return Err((FenErrorKind::Surplus, field));
        }
        setup.resting = letters(field, &PORTALS).ok_or((FenErrorKind::Resting, field))?;
    }
    match fields.next() {
        Some(surplus) => Err((FenErrorKind::Surplus, &text[span(text, surplus).start..])),
        None => read_operations(setup, operations),
    }
}

fn read_operations<'a>(setup: &mut Setup, operations: &'a str) -> Result<(), Refusal<'a>> {
    if let Some((_, next_line)) = operations.split_once('\n') {
        return Err((FenErrorKind::Surplus, next_line));
    }
    if let Some(operand) = epd::operand(operations, "hmvc") {
        setup.halfmove_clock = counter(operand)?;
    }
    if let Some(operand) = epd::operand(operations, "fmvn") {
        setup.move_number = counter(operand)?.max(1);
    }
    Ok(())
}

/// Shredder FEN names each right by its rook's file.
fn castling<C: FromIterator<(Player, Wing)>>(field: &str) -> Option<C> {
    const ROOK_FILES: [(char, char); 4] = [('H', 'K'), ('A', 'Q'), ('h', 'k'), ('a', 'q')];
    let right = |letter| lookup(&CASTLING, lookup(&ROOK_FILES, letter).unwrap_or(letter));
    field.chars().map(right).collect()
}

fn read_board<'a>(setup: &mut Setup, board: &'a str) -> Result<(), Refusal<'a>> {
    let variant = setup.variant;
    let count = board.split('/').count();
    if count != rows(variant).count() {
        return Err((FenErrorKind::RowCount(variant, count), board));
    }
    rows(variant)
        .zip(board.split('/'))
        .try_for_each(|(squares, row)| read_row(setup, &squares, row))
}

fn read_row<'a>(setup: &mut Setup, squares: &[Square], row: &'a str) -> Result<(), Refusal<'a>> {
    let variant = setup.variant;
    let name = || match squares[0].rank() {
        None => "the Vortex".to_owned(),
        Some(rank) => format!("{} {}", if variant.is_round() { "ring" } else { "rank" }, rank + 1),
    };
    let too_long = || (FenErrorKind::RowTooLong(name(), squares.len()), row);
    let (mut filled, mut rest) = (0_usize, row);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '1'..='9' => rest.bytes().take_while(u8::is_ascii_digit).count(),
            '~' => rest.chars().take(2).map(char::len_utf8).sum(),
            _ => first.len_utf8(),
        };
        let symbol;
        (symbol, rest) = rest.split_at(length);
        if matches!(first, '1'..='9') {
            filled = filled.saturating_add(symbol.parse().unwrap_or(usize::MAX));
            continue;
        }
        let square = squares.get(filled).copied().ok_or_else(too_long);
        if let Some(owner) = lookup(&PORTALS, first) {
            setup.portals.insert(square?, owner);
        } else if let Some(piece) = piece(symbol) {
            setup.pieces.insert(square?, piece);
        } else {
            return Err((FenErrorKind::Symbol(crate::quote(symbol)), symbol));
        }
        filled += 1;
    }
    if filled < squares.len() {
        return Err((FenErrorKind::RowTooShort(name(), filled, squares.len()), row));
    }
    if filled > squares.len() { Err(too_long()) } else { Ok(()) }
}

fn piece(symbol: &str) -> Option<Piece> {
    let (owner, letter) = match *symbol.as_bytes() {
        [b'~', letter @ b'A'..=b'Z'] => (Player::Red, letter),
        [letter @ b'A'..=b'Z'] => (Player::White, letter),
        [letter] => (Player::Black, letter),
        _ => return None,
    };
    Some(Piece::new(owner, Role::from_letter(char::from(letter))?))
}

fn read_turn(setup: &mut Setup, field: &str) -> Option<()> {
    let players: Vec<Player> = letters(&field.to_ascii_lowercase(), &TURNS)?;
    if setup.variant != Variant::VorChess3 {
        let [turn @ (Player::White | Player::Black)] = players[..] else { return None };
        setup.turn = turn;
        return Some(());
    }
    let mut capitals = field.match_indices(|c: char| c.is_ascii_uppercase());
    let ((place, _), None) = (capitals.next()?, capitals.next()) else { return None };
    let is_seated_twice = |player| players.iter().filter(|&&seat| seat == player).count() > 1;
    if Player::ALL.into_iter().any(is_seated_twice) {
        return None;
    }
    (setup.turn, setup.order) = (players[place], players);
    Some(())
}

/// Without a turn field, the three players who are still in are those who have kings.
fn seat_the_kings(setup: &mut Setup) {
    let has_king =
        |&player: &Player| setup.pieces.values().any(|&p| p == Piece::new(player, Role::King));
    let seated: Vec<Player> = Player::ALL.into_iter().filter(has_king).collect();
    if setup.variant == Variant::VorChess3 && seated.len() >= 2 {
        (setup.turn, setup.order) = (seated[0], seated);
    }
}

fn lookup<T: Copy>(table: &[(char, T)], letter: char) -> Option<T> {
    table.iter().find(|(known, _)| *known == letter).map(|&(_, meaning)| meaning)
}

fn letters<T: Copy, C: FromIterator<T>>(field: &str, table: &[(char, T)]) -> Option<C> {
    field.chars().map(|letter| lookup(table, letter)).collect()
}

fn counter(field: &str) -> Result<u32, Refusal<'_>> {
    field.parse().ok().filter(|&count| count <= MAX_COUNTER).ok_or((FenErrorKind::Counter, field))
}
