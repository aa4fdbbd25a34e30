//! Telling the players what has just happened.

use vorchess_core::{Move, Ply, Position};
use vorchess_notation::san;

/// A line such as `3. White plays Qxl4#, taking a pawn. Black is out.`
pub(super) fn ply(position: &Position, ply: Ply) -> String {
    let (number, mover) = (position.move_number(), position.turn());
    let mut line = match ply {
        Ply::Move(mv) => format!(
            "{number}. {mover} plays {}{}.",
            san::write(position, mv),
            details(position, mv)
        ),
        Ply::Leave(player, _) => format!("{number}. {player} leaves the game."),
    };
    if let Ok(next) = position.after_ply(ply) {
        for player in position.players().iter().filter(|&&player| !next.is_in(player)) {
            line += &format!(" {player} is out.");
        }
    }
    line
}

/// What the short form of a move leaves unsaid.
fn details(position: &Position, mv: Move) -> String {
    let (Ok(effects), Ok(route)) = (position.effects(mv), position.route(mv)) else {
        return String::new();
    };
    let mut details = String::new();
    if route.transit.is_some() {
        details += &format!(", from {} through the portals", mv.from);
    }
    if let Some((_, piece)) = effects.captured {
        details += &format!(", taking a {piece}");
    }
    if let Some(piece) = effects.piece.filter(|_| effects.lost_in_vortex) {
        details += &format!(", losing the {} in the Vortex", piece.role);
    }
    if let Some((square, piece)) = effects.promoted.filter(|_| mv.to.is_vortex()) {
        details += &format!(", putting a {} on {square}", piece.role);
    }
    if effects.king_leaves_castle {
        details += ", leaving the Castle for good";
    }
    details
}
