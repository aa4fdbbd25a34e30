//! Static exchange evaluation.
//!
//! The board says who attacks a space, so the Castle neither recaptures nor is captured, and
//! recaptures through the portals count. Dead pieces are worth nothing.

use vorchess_core::Role;
use vorchess_core::board::{Bits, RawMove};

use crate::search_board::SearchBoard;

#[inline(always)]
pub(super) fn worth(role: Role) -> i32 {
    [100, 330, 340, 520, 1_000, 0][role.index()]
}

/// What `mv` wins outright.
#[inline(always)]
pub(super) fn gain<B: SearchBoard>(board: &B, mv: RawMove) -> i32 {
    let is_alive = !B::FOR_THREE || board.enemies(board.turn()).has(mv.to());
    board.role_at(mv.to()).filter(|_| is_alive).map_or(0, worth)
        + mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// Whether `mv` wins at least `threshold` once all captures on its destination are played out.
#[inline(always)]
pub(super) fn wins_at_least<B: SearchBoard>(board: &B, mv: RawMove, threshold: i32) -> bool {
    let Some(mover) = mv.promotion().or(mv.mover()) else { return threshold <= 0 };
    let mut balance = gain(board, mv) - threshold;
    if balance < 0 || balance >= worth(mover) || B::throws_away(mv) {
        return balance >= worth(mover);
    }
    let sides = [board.army(board.turn()), board.enemies(board.turn())];
    let mut occupied = board.occupied() ^ B::Set::bit(mv.from());
    // `balance` is how far the side that captured last is ahead, if nothing recaptures `exposed`.
    let (mut last, mut exposed) = (0, mover);
    loop {
        let attackers = board.attackers(mv.to(), occupied) & occupied;
        let recapturers = attackers & sides[1 - last];
        let Some(role) = Role::ALL.into_iter().find(|&role| (recapturers & board.role(role)).any())
        else {
            return last == 0;
        };
        if role == Role::King && (attackers & sides[last]).any() {
            return last == 0;
        }
        (balance, last, exposed) = (worth(exposed) - balance - 1, 1 - last, role);
        if balance >= worth(exposed) {
            return last == 0;
        }
        occupied ^= B::Set::bit((recapturers & board.role(role)).first());
    }
}
