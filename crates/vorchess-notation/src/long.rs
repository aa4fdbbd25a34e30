//! Long moves, for engines and APIs: `e2e4`, `e7e8q`, `f4@`. Each names one move in any position.

use vorchess_core::{Move, Role, Square};

/// The origin, the destination and a lower-case promotion letter.
pub fn write(mv: Move) -> String {
    let mut text = String::with_capacity(5);
    for square in [mv.from, mv.to] {
        text.push(square.file().and_then(Square::file_letter).unwrap_or('@'));
        text.extend(square.rank().map(|rank| char::from(b'1' + rank)));
    }
    text.extend(mv.promotion.map(|role| role.letter().to_ascii_lowercase()));
    text
}

/// Reads a long move without asking whether it is legal anywhere.
///
/// For text that a person typed, use [`parse_move`](crate::parse_move).
///
/// ```
/// use vorchess_core::{Role, Square};
/// use vorchess_notation::long;
///
/// let mv = long::parse("e5@q").unwrap();
/// assert_eq!((mv.to, mv.promotion), (Square::VORTEX, Some(Role::Queen)));
/// assert_eq!(long::parse("Nf3"), None);
/// ```
pub fn parse(text: &str) -> Option<Move> {
    let (from, rest) = text.split_at_checked(2)?;
    let (to, promotion) = rest.split_at_checked(if rest.starts_with('@') { 1 } else { 2 })?;
    let mv = Move::new(from.parse().ok()?, to.parse::<Square>().ok()?);
    match *promotion.as_bytes() {
        [] => Some(mv),
        [letter] => Some(mv.promoting(Role::from_letter(char::from(letter))?)),
        _ => None,
    }
}
