//! Short moves (SAN), for people and PGN: `Nc3`, `axp3`, `K@#`, `Ve2`.
//!
//! [`parse_move`](crate::parse_move) reads them.

use vorchess_core::{Departure, Move, Player, Ply, Position, Role, Square, Wing};

use crate::long;

/// The short form of a move, with its check mark.
///
/// An illegal move has no short form, so it is given in [long] form.
///
/// ```
/// use vorchess_core::{Move, Position, Variant};
/// use vorchess_notation::san;
///
/// let through_the_portals = Move::new("a2".parse()?, "h6".parse()?);
/// assert_eq!(san::write(&Position::new(Variant::Vortex), through_the_portals), "ah6");
/// # Ok::<(), vorchess_core::ParseSquareError>(())
/// ```
pub fn write(position: &Position, mv: Move) -> String {
    match position.after(mv) {
        Ok(next) => between(position, Ply::Move(mv), &next),
        Err(_) => long::write(mv),
    }
}

/// A move as [`write()`] gives it, or a departure such as `Red:resigns`.
pub fn write_ply(position: &Position, ply: Ply) -> String {
    match ply {
        Ply::Move(mv) => write(position, mv),
        Ply::Leave(player, how) => departure(player, how),
    }
}

/// Plies in a row, with their move numbers. The line stops before the first illegal one.
///
/// ```
/// use vorchess_core::{Ply, Position, Variant};
/// use vorchess_notation::{long, san};
///
/// let plies = ["e2e4", "l2l4", "d1g4"].map(|text| Ply::Move(long::parse(text).unwrap()));
/// assert_eq!(san::line(&Position::new(Variant::VorChess), plies), "1. e4 l4 2. Qg4");
/// ```
pub fn line(start: &Position, plies: impl IntoIterator<Item = Ply>) -> String {
    let mut words = Vec::new();
    let (mut previous, mut position) = (None, start.clone());
    for ply in plies {
        let Ok(next) = position.after_ply(ply) else { break };
        if words.is_empty() || opens_round(previous.as_ref(), &position) {
            words.push(number(previous.as_ref(), &position));
        }
        words.push(between(&position, ply, &next));
        previous = Some(std::mem::replace(&mut position, next));
    }
    words.join(" ")
}

/// Whether the ply from `position` is the first of its round.
///
/// The seat alone does not tell: when the first of three leaves, the second heads the order.
pub(crate) fn opens_round(previous: Option<&Position>, position: &Position) -> bool {
    match previous {
        Some(previous) => previous.move_number() != position.move_number(),
        None => position.players().first() == Some(&position.turn()),
    }
}

/// `2.` or `2...`.
pub(crate) fn number(previous: Option<&Position>, position: &Position) -> String {
    let dots = if opens_round(previous, position) { "." } else { "..." };
    format!("{}{dots}", position.move_number())
}

pub(crate) fn departure(player: Player, how: Departure) -> String {
    let verb = match how {
        Departure::Resignation => "resigns",
        Departure::Time => "time",
        Departure::Forfeit => "forfeit",
    };
    format!("{player}:{verb}")
}

/// The text of the legal `ply` that leads from `position` to `next`.
pub(crate) fn between(position: &Position, ply: Ply, next: &Position) -> String {
    match ply {
        Ply::Move(mv) => among(position, mv, next, &position.moves_to(mv.to)),
        Ply::Leave(player, how) => departure(player, how),
    }
}

/// A legal move that leads to `next`. `legal` holds at least those with the same destination.
#[doc(hidden)]
pub fn among(position: &Position, mv: Move, next: &Position, legal: &[Move]) -> String {
    let mut text = unmarked_among(position, mv, legal);
    text.extend(mark(position, mv, next));
    text
}

/// The short form of a legal move without its check mark.
pub(crate) fn unmarked(position: &Position, mv: Move) -> String {
    unmarked_among(position, mv, &position.moves_to(mv.to))
}

fn unmarked_among(position: &Position, mv: Move, legal: &[Move]) -> String {
    let Some(piece) = position.piece_at(mv.from) else { return format!("V{}", mv.to) };
    match (piece.role == Role::King).then(|| position.castling_wing(mv)).flatten() {
        Some(Wing::King) => return "O-O".to_owned(),
        Some(Wing::Queen) => return "O-O-O".to_owned(),
        None => {}
    }
    let captures = position.captured(mv).is_some();
    let (mut has_rival, mut shares_file, mut shares_rank) = (false, false, false);
    for other in legal.iter().filter(|other| other.to == mv.to && other.from != mv.from) {
        if position.piece_at(other.from) == Some(piece) {
            has_rival = true;
            shares_file |= other.from.file() == mv.from.file();
            shares_rank |= other.from.rank() == mv.from.rank();
        }
    }

    let mut text = String::with_capacity(8);
    let (with_file, with_rank) = if piece.role == Role::Pawn {
        (captures || shares_file || mv.from.file() != mv.to.file(), shares_file)
    } else {
        text.push(piece.role.letter());
        (has_rival && (!shares_file || shares_rank), shares_file)
    };
    text.extend(file_letter(mv.from).filter(|_| with_file));
    text.extend(rank_digit(mv.from).filter(|_| with_rank));
    text.extend(captures.then_some('x'));
    text.push(file_letter(mv.to).unwrap_or('@'));
    text.extend(rank_digit(mv.to));
    if let Some(role) = mv.promotion {
        text.extend(['=', role.letter()]);
    }
    text
}

fn mark(position: &Position, mv: Move, next: &Position) -> Option<char> {
    let enters = mv.to.is_vortex() && next.piece_at(Square::VORTEX).is_some();
    if enters || next.players().len() < position.players().len() {
        return Some('#');
    }
    let mut opponents = next.players().iter().filter(|&&player| player != position.turn());
    if opponents.all(|&player| next.checkers(player).is_empty()) {
        return None;
    }
    Some(if next.outcome().is_some_and(|end| end.winner.is_some()) { '#' } else { '+' })
}

fn file_letter(square: Square) -> Option<char> {
    square.file().and_then(Square::file_letter)
}

fn rank_digit(square: Square) -> Option<char> {
    square.rank().map(|rank| char::from(b'1' + rank))
}
