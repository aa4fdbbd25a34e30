//! Guessing what a refused move was meant to be, so that the core can say what is wrong with it.

use std::cmp::Reverse;

use vorchess_core::{Move, Position, Role, Square, Variant};

use super::written::{Mover, Origin, Step, Written};
use super::{MoveError, MoveErrorKind};
use crate::san;

const MOST_SUGGESTIONS: usize = 3;

pub(super) fn unreadable(position: &Position, text: &str) -> MoveError {
    if has_unknown_piece_letter(text.trim()) {
        return piece_letter(position, &[], text);
    }
    let typed = crate::quote(text.trim()).to_ascii_lowercase();
    let suggestions = nearest(position, |mv| {
        let slips = strsim::osa_distance(&typed, &san::unmarked(position, mv).to_ascii_lowercase());
        (slips == 1 && typed.len() > 1).then_some(0)
    });
    MoveError::new(text, MoveErrorKind::Unreadable, suggestions)
}

/// Whether an English piece letter in place of another would make a move: `Tfe1`, `Кf3`, `e8=D`.
fn has_unknown_piece_letter(text: &str) -> bool {
    let is_unknown = |c: char| c.is_uppercase() && Role::from_letter(c).is_none();
    let english = text.replacen(is_unknown, "Q", 1);
    matches!(Written::parse(&english), Some(Written::Step(_)))
}

pub(super) fn piece_letter(position: &Position, meant: &[Move], text: &str) -> MoveError {
    let names = meant.iter().take(MOST_SUGGESTIONS).map(|&mv| san::write(position, mv));
    MoveError::new(text, MoveErrorKind::PieceLetter, names.collect())
}

pub(super) fn ambiguous(position: &Position, mut fits: Vec<Move>, text: &str) -> MoveError {
    fits.sort_unstable();
    let names = fits.iter().map(|&mv| san::write(position, mv)).collect();
    MoveError::new(text, MoveErrorKind::Ambiguous(fits), names)
}

pub(super) fn illegal(position: &Position, step: &Step, text: &str) -> MoveError {
    let variant = position.variant();
    let mut origins: Vec<Origin> = step.origins(variant).into_iter().flatten().collect();
    if step.names_piece() {
        origins.truncate(1);
    }
    let mut candidates: Vec<Square> =
        origins.iter().flat_map(|origin| squares_fitting(position, origin)).collect();
    if candidates.is_empty() && (position.outcome().is_some() || !variant.contains(step.to)) {
        // Whatever moves, the core's answer is the same.
        candidates.extend(position.king(position.turn()));
    }
    let meant = candidates
        .into_iter()
        .filter_map(|from| {
            let why = position.check_move(Move { from, to: step.to, promotion: step.promotion });
            Some((from, why.err()?))
        })
        .min_by_key(|(from, why)| {
            (Reverse(why.violation().nearness()), distance(variant, *from, step.to))
        });

    let from = meant.as_ref().map(|(from, _)| *from);
    let suggestions = nearest(position, |mv| {
        let same_kind = origins.iter().any(|origin| origin.admits(position, mv.from));
        let other_piece = if from == Some(mv.from) { 0 } else { 3 - 2 * usize::from(same_kind) };
        // Losing a piece in the Vortex is nobody's slip of the finger.
        let detour = 8 * usize::from(mv.to.is_vortex() && !step.to.is_vortex());
        Some(2 * distance(variant, mv.to, step.to) + other_piece + detour)
    });
    let kind = match meant {
        Some((_, why)) => MoveErrorKind::Illegal(why),
        None => MoveErrorKind::NoSuchPiece(missing(position, origins.last())),
    };
    MoveError::new(text, kind, suggestions)
}

/// The mover's pieces that fit; or the square that is named in full, whatever stands there.
fn squares_fitting(position: &Position, origin: &Origin) -> Vec<Square> {
    let named = origin.file.zip(origin.rank).and_then(|(file, rank)| Square::new(file, rank));
    if let Some(square) = named {
        return Vec::from_iter(origin.admits(position, square).then_some(square));
    }
    let mover = position.turn();
    let pieces = position.pieces().filter(|(_, piece)| piece.owner == mover);
    let own = pieces.map(|(square, _)| square).chain(position.portal(mover));
    own.filter(|&square| origin.admits(position, square)).collect()
}

fn missing(position: &Position, origin: Option<&Origin>) -> String {
    let (player, variant) = (position.turn(), position.variant());
    let Some(origin) = origin else { return format!("{player} has no such piece") };
    let what = match origin.mover {
        Mover::Piece(role) => role.name(),
        Mover::Portal if !variant.has_portals() => {
            return format!("{} has no portals", variant.name());
        }
        Mover::Portal => "portal",
        Mover::Anything => "piece",
    };
    let row = if variant.is_round() { "ring" } else { "rank" };
    let place = match (origin.file.and_then(Square::file_letter), origin.rank) {
        (Some(file), Some(rank)) => format!(" on {file}{}", rank + 1),
        (Some(file), None) => format!(" on the {file} file"),
        (None, Some(rank)) => format!(" on {row} {}", rank + 1),
        (None, None) => String::new(),
    };
    format!("{player} has no {what}{place}")
}

/// The legal moves that cost least, and no others that cost much more.
fn nearest(position: &Position, cost: impl Fn(Move) -> Option<usize>) -> Vec<String> {
    let legal = position.legal_moves().into_iter();
    let mut ranked: Vec<(usize, Move)> = legal.filter_map(|mv| Some((cost(mv)?, mv))).collect();
    ranked.sort_unstable_by_key(|&(cost, mv)| {
        (cost, mv.to, mv.from, Reverse(mv.promotion.unwrap_or(Role::King)))
    });
    let least = ranked.first().map_or(0, |&(cost, _)| cost);
    let near = ranked.into_iter().take_while(|&(cost, _)| cost <= least + 2);
    near.take(MOST_SUGGESTIONS).map(|(_, mv)| san::write(position, mv)).collect()
}

/// King's steps between two squares of an empty board.
fn distance(variant: Variant, a: Square, b: Square) -> usize {
    usize::from(match (a.coords(), b.coords()) {
        (Some((a_file, a_rank)), Some((b_file, b_rank))) => {
            let across = a_file.abs_diff(b_file);
            let around = if variant.is_round() { variant.files().abs_diff(across) } else { across };
            across.min(around).max(a_rank.abs_diff(b_rank))
        }
        (Some((_, rank)), None) | (None, Some((_, rank))) => variant.ranks().abs_diff(rank),
        (None, None) => 0,
    })
}
