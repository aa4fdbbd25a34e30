//! The characters and colours that stand for things, and the key that explains them.

use std::collections::BTreeSet;

use vorchess_core::{Piece, Player, Role, Square};

use super::canvas::Cell;
use crate::subject::Occupant;
use crate::{Diagram, TextStyle};

const BLACK: u8 = 16;
pub(super) const FAINT: u8 = 240;
pub(super) const VORTEX_PAPER: u8 = 54;

/// The background of a space. All but the Vortex are light enough for black ink, so that a hollow
/// figurine always reads as White's and a solid one as Black's.
pub(super) fn paper(diagram: &Diagram, square: Square) -> u8 {
    let [light, dark] = if diagram.subject.is_checked_king(square) {
        [210, 210]
    } else if square.is_vortex() {
        let is_bare = diagram.subject.occupant(square).is_none() && !diagram.is_last_move(square);
        [if is_bare { VORTEX_PAPER } else { 141 }; 2]
    } else if diagram.is_last_move(square) {
        [228, 185]
    } else if diagram.subject.variant().is_castle(square) {
        [223, 180]
    } else {
        [255, 109]
    };
    if square.is_dark() { dark } else { light }
}

fn glyph(occupant: Occupant, style: TextStyle) -> char {
    let Piece { owner, role } = match occupant {
        Occupant::Living(piece) => piece,
        Occupant::Dead(role) => Piece::new(Player::Black, role),
        Occupant::Portal { owner: Player::White, .. } => return 'V',
        Occupant::Portal { .. } => return 'v',
    };
    match (style.unicode, owner) {
        (true, Player::White) => ['♙', '♘', '♗', '♖', '♕', '♔'][role.index()],
        (true, _) => ['♟', '♞', '♝', '♜', '♛', '♚'][role.index()],
        (false, Player::Black) => role.letter().to_ascii_lowercase(),
        (false, _) => role.letter(),
    }
}

fn ink(occupant: Occupant) -> u8 {
    match occupant {
        Occupant::Portal { resting: true, .. } | Occupant::Dead(_) => FAINT,
        Occupant::Portal { owner: Player::White, .. } => 20,
        Occupant::Portal { .. } | Occupant::Living(Piece { owner: Player::Red, .. }) => 124,
        Occupant::Living(_) => BLACK,
    }
}

/// An occupant in three columns, as on a chequered board: `K`, `k`, `~K`, `xk`, `(V)`.
pub(super) fn token(occupant: Occupant, style: TextStyle) -> [char; 3] {
    let [left, right] = match occupant {
        Occupant::Living(Piece { owner: Player::Red, .. }) => ['~', ' '],
        Occupant::Living(_) => [' ', ' '],
        Occupant::Dead(_) => ['x', ' '],
        Occupant::Portal { resting: false, .. } => ['(', ')'],
        Occupant::Portal { resting: true, .. } => ['{', '}'],
    };
    [left, glyph(occupant, style), right]
}

/// An occupant in its side's brackets, to stand out among the names of empty spaces.
pub(super) fn bracketed(occupant: Occupant, style: TextStyle) -> [char; 3] {
    let [left, right] = match occupant {
        Occupant::Living(piece) => [['(', ')'], ['[', ']'], ['<', '>']][piece.owner.index()],
        Occupant::Dead(_) => ['{', '}'],
        Occupant::Portal { .. } => return token(occupant, style),
    };
    [left, glyph(occupant, style), right]
}

/// What follows a space that is pointed out. With colour, the last move needs no sign.
pub(super) fn sign(diagram: &Diagram, square: Square, style: TextStyle) -> Option<char> {
    if diagram.marks.contains(&square) {
        Some('*')
    } else if diagram.subject.is_checked_king(square) {
        Some('+')
    } else {
        (!style.color && diagram.is_last_move(square)).then_some('\'')
    }
}

/// The three columns of a space on a chequered board.
pub(super) fn cells(diagram: &Diagram, square: Square, style: TextStyle) -> [Cell; 3] {
    let occupant = diagram.subject.occupant(square);
    let sign = sign(diagram, square, style);
    let glyphs = match occupant.map(|occupant| token(occupant, style)) {
        Some([left, glyph, right]) => [left, glyph, sign.unwrap_or(right)],
        None if square.is_vortex() => [' ', '@', sign.unwrap_or(' ')],
        None if sign == Some('*') => [' ', '*', ' '],
        None if style.color => [' '; 3],
        None => [' ', if style.unicode { '·' } else { '.' }, sign.unwrap_or(' ')],
    };
    let paper = paper(diagram, square);
    let ink = occupant.map_or(if paper == VORTEX_PAPER { 231 } else { BLACK }, ink);
    glyphs.map(|glyph| Cell {
        glyph,
        ink: style.color.then_some(ink),
        paper: style.color.then_some(paper),
    })
}

/// Explains the signs in use, given how occupants are written. It is empty if all are obvious.
pub(super) fn key(
    diagram: &Diagram,
    style: TextStyle,
    write: fn(Occupant, TextStyle) -> [char; 3],
) -> String {
    let variant = diagram.subject.variant();
    let occupants: Vec<_> =
        variant.squares().filter_map(|at| diagram.subject.occupant(at)).collect();
    let mut entries = Vec::new();
    let mut explain = |occupant, meaning: &str| {
        entries.push(format!("{} {meaning}", String::from_iter(write(occupant, style)).trim()));
    };
    // Without a painted board, a dark terminal makes the solid figurines look like White's.
    if variant.is_round() || (style.unicode && !style.color) {
        for &player in variant.players().iter().filter(|&&p| !diagram.subject.is_out(p)) {
            explain(Occupant::Living(Piece::new(player, Role::King)), &player.to_string());
        }
    }
    if let Some(&dead) = occupants.iter().find(|occupant| matches!(occupant, Occupant::Dead(_))) {
        explain(dead, "dead");
    }
    let portals = occupants.iter().filter_map(|occupant| match *occupant {
        Occupant::Portal { owner, resting } => Some((owner, resting)),
        _ => None,
    });
    for (owner, resting) in portals.collect::<BTreeSet<_>>() {
        let state = if resting { ", resting" } else { "" };
        explain(Occupant::Portal { owner, resting }, &format!("{owner}'s portal{state}"));
    }
    for (wanted, meaning) in [('\'', "last move"), ('+', "check")] {
        if variant.squares().any(|square| sign(diagram, square, style) == Some(wanted)) {
            entries.push(format!("{wanted} {meaning}"));
        }
    }
    wrap(&entries)
}

fn wrap(entries: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.chars().count() + entry.chars().count() < 76 => {
                *line += &format!("   {entry}");
            }
            _ => lines.push(format!("  {entry}")),
        }
    }
    let mut canvas = super::canvas::Canvas::default();
    for (row, line) in lines.iter().enumerate() {
        canvas.write(0, row, line);
    }
    canvas.finish()
}
