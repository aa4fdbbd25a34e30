//! Reading a move in any form: the text is parsed first and resolved against a position second.

mod error;
mod explain;
mod written;

use vorchess_core::{Departure, IllegalMove, Move, Player, Ply, Position, Role, Violation, Wing};

pub use error::{MoveError, MoveErrorKind};
pub(crate) use written::is_dash;
use written::{Step, Written};

use crate::san;

/// The legal move that `text` names, in long or short form or as people type them.
///
/// Text that is exactly a legal move's form is that move. Otherwise letter case, `x`, `-`, `=`,
/// check marks and surplus disambiguation are all optional, as long as only one move fits. Two
/// spaces in lower case, such as `b1c4`, are always a long move.
///
/// ```
/// use vorchess_core::{Position, Variant};
/// use vorchess_notation::parse_move;
///
/// let start = Position::new(Variant::VorChess);
/// assert_eq!(parse_move(&start, "♘f3!?")?, parse_move(&start, "g1-f3")?);
///
/// let error = parse_move(&start, "Ra3").unwrap_err();
/// assert_eq!(error.to_string(), "Ra3 is not legal: the pawn on a2 is in the way (rule V4)");
/// assert_eq!(error.suggestions()[0], "a3");
/// # Ok::<(), vorchess_notation::MoveError>(())
/// ```
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    match Written::parse(text) {
        Some(Written::Step(step)) => resolve(position, &step, text),
        Some(Written::Castling(wing)) => castle(position, wing, text),
        None => Err(explain::unreadable(position, text)),
    }
}

/// As [`parse_move`], and also a departure in place of a move, such as `Red:resigns` (T6).
pub fn parse_ply(position: &Position, text: &str) -> Result<Ply, MoveError> {
    let Some((player, how)) = parse_departure(text) else {
        return parse_move(position, text).map(Ply::Move);
    };
    let ply = Ply::Leave(player, how);
    match position.after_ply(ply) {
        Ok(_) => Ok(ply),
        Err(why) => Err(MoveError::illegal(text, why)),
    }
}

/// As [`parse_ply`], with the position after it.
#[inline]
pub(crate) fn play_ply(position: &Position, text: &str) -> Result<(Ply, Position), MoveError> {
    // Nearly every move is a step that only one legal move fits, and needs no second look.
    if let Some(Written::Step(step)) = &Written::parse(text)
        && step.has_one_reading()
        && let Some((mv, next)) = position.after_only(step.to, fitting(position, step))
    {
        return Ok((Ply::Move(mv), next));
    }
    let ply = parse_ply(position, text)?;
    Ok((ply, position.after_ply(ply).map_err(|why| MoveError::illegal(text, why))?))
}

pub(crate) fn parse_departure(text: &str) -> Option<(Player, Departure)> {
    // The shortest is `Red:time`, which is longer than nearly every move.
    let (player, verb) = Some(text).filter(|text| text.len() >= 8)?.trim().split_once(':')?;
    let how = match verb.trim_end_matches(['+', '#']).to_ascii_lowercase().as_str() {
        "resigns" | "resign" | "resigned" => Departure::Resignation,
        "time" => Departure::Time,
        "forfeit" | "forfeits" => Departure::Forfeit,
        _ => return None,
    };
    Some((Player::from_id(player)?, how))
}

/// Whether `text` could be a ply in some position.
pub(crate) fn looks_like_ply(text: &str) -> bool {
    Written::parse(text).is_some() || parse_departure(text).is_some()
}

/// Whether a move to the step's destination is one that its text could mean.
#[inline]
fn fitting(position: &Position, step: &Step) -> impl Fn(Move) -> bool {
    let origins = step.origins(position.variant());
    move |mv| {
        mv.promotion == step.promotion
            && origins.iter().flatten().any(|origin| origin.admits(position, mv.from))
    }
}

fn resolve(position: &Position, step: &Step, text: &str) -> Result<Move, MoveError> {
    let (legal, is_meant) = (position.moves_to(step.to), fitting(position, step));
    let (fits, others): (Vec<Move>, _) = legal.into_iter().partition(|&mv| is_meant(mv));
    if step.foreign_origins().next().is_some() {
        let is_foreign = |mv: &Move| step.foreign_origins().any(|it| it.admits(position, mv.from));
        let foreign: Vec<Move> = others.into_iter().filter(is_foreign).collect();
        if !foreign.is_empty() || step.repeats_file() || fits.is_empty() && step.is_short() {
            return Err(explain::piece_letter(position, &[foreign, fits].concat(), text));
        }
    }
    match fits[..] {
        [] => Err(explain::illegal(position, step, text)),
        [only] => match pinned_pawn(position, step, only) {
            Some(why) => Err(MoveError::illegal(text, why)),
            None => Ok(only),
        },
        _ => {
            let is_exact = |mv: &Move| step.is_spelled(&san::unmarked(position, *mv));
            fits.iter()
                .copied()
                .find(is_exact)
                .ok_or_else(|| explain::ambiguous(position, fits, text))
        }
    }
}

/// `bxc4` may be a bishop's move, but not if a pawn could make it except for its king's safety.
fn pinned_pawn(position: &Position, step: &Step, fit: Move) -> Option<IllegalMove> {
    let [Some(as_typed), Some(_)] = step.origins(position.variant()) else { return None };
    if as_typed.admits(position, fit.from) {
        return None;
    }
    let pawns = position.pieces().filter(|&(from, _)| as_typed.admits(position, from));
    pawns
        .filter_map(|(from, _)| position.check_move(Move { from, ..fit }).err())
        .find(|why| matches!(why.violation(), Violation::KingAttacked(_)))
}

fn castle(position: &Position, wing: Wing, text: &str) -> Result<Move, MoveError> {
    let mv = wing.king_move(position.turn());
    let king_is_home = !position.variant().is_round()
        && position
            .piece_at(mv.from)
            .is_some_and(|piece| piece.role == Role::King && piece.owner == position.turn());
    let kind = match position.check_move(mv) {
        Ok(()) if king_is_home && position.castling_wing(mv) == Some(wing) => return Ok(mv),
        Err(why) if king_is_home || position.outcome().is_some() => MoveErrorKind::Illegal(why),
        _ => MoveErrorKind::NoCastling(position.variant()),
    };
    Err(MoveError::new(text, kind, Vec::new()))
}
