//! Making a move.

use super::{Grid, Pace, castling_bit, tables};
use crate::board::{Bits, Board, RawMove};
use crate::{Player, Role, Wing};

/// By square: the castling rights that survive a piece leaving it or being captured on it.
static RIGHTS_KEPT: [u8; 64] = {
    let mut kept = [0b1111; 64];
    let mut side = 0;
    while side < 2 {
        let (player, rank) = (Player::ALL[side], 56 * side);
        kept[rank] ^= castling_bit(player, Wing::Queen);
        kept[rank + 7] ^= castling_bit(player, Wing::King);
        kept[rank + 4] = kept[rank] & kept[rank + 7];
        side += 1;
    }
    kept
};

impl<const PORTALS: bool> Grid<PORTALS> {
    #[inline(always)]
    pub(super) fn make(&mut self, mv: RawMove) {
        let (from, to, us) = (mv.from(), mv.to(), self.turn);
        let (role, captured) = (mv.mover(), self.role_at(to));
        self.rearrange(mv);
        self.castling &= RIGHTS_KEPT[usize::from(from & 63)] & RIGHTS_KEPT[usize::from(to & 63)];
        // P9: a portal move does not restart the count.
        let progress = role == Some(Role::Pawn) || captured.is_some();
        self.halfmove_clock = if progress { 0 } else { self.halfmove_clock.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(u32::from(us == Player::Black));
        self.pass();
        if PORTALS && role.is_none() {
            self.resting |= u8::from(self.pace != Pace::Free) << us.index();
        }
        // Only a capture can take a pawn two ranks forward on its own file through the portals.
        let two_ahead = tables::forward(us, tables::forward(us, u64::bit(from)));
        let double_step = role == Some(Role::Pawn) && captured.is_none() && two_ahead.has(to);
        let beside = tables::east(u64::bit(to)) | tables::west(u64::bit(to));
        if double_step & (beside & self.army(self.turn) & self.role(Role::Pawn)).any() {
            self.offer_en_passant(from.midpoint(to));
        }
    }

    pub(super) fn offer_en_passant(&mut self, crossed: u8) {
        self.en_passant = self.en_passant_captors(crossed).any().then_some(crossed);
    }

    #[inline(always)]
    pub(super) fn rearrange(&mut self, mv: RawMove) {
        let (from, to) = (mv.from(), mv.to());
        let (us, them) = (self.turn, self.turn.opponent());
        let Some(role) = mv.mover() else {
            self.portals[us.index() & 1] = to;
            return;
        };
        if let Some(captured) = self.role_at(to) {
            self.pieces.take(them, captured, to);
        }
        if role == Role::King
            && let Some(wing) = self.castling_wing(mv)
        {
            let corner = if wing == Wing::King { from + 3 } else { from - 4 };
            self.pieces.carry(us, Role::Rook, corner, from.midpoint(to));
        }
        if self.en_passant == Some(to) && role == Role::Pawn {
            self.pieces.take(them, Role::Pawn, to ^ 8);
        }
        if let Some(promoted) = mv.promotion() {
            self.pieces.take(us, role, from);
            self.pieces.put(us, promoted, to);
        } else {
            self.pieces.carry(us, role, from, to);
        }
    }
}
