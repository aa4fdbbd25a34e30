//! Making a move, and players going out.

use super::Round;
use crate::board::{Bits, Board, RawMove};
use crate::{Player, Role};

impl<const FILES: u8> Round<FILES> {
    #[inline(always)]
    pub(super) fn make(&mut self, mv: RawMove) {
        // V14.
        let progress = (mv.mover() == Some(Role::Pawn))
            | self.role_at(mv.to()).is_some()
            | (mv.to() == Self::VORTEX);
        self.halfmove_clock = if progress { 0 } else { self.halfmove_clock.saturating_add(1) };
        self.rearrange(mv);
        self.seats.pass();
        if Self::FOR_THREE && !self.has_obvious_move() {
            self.settle();
        }
    }

    #[inline(always)]
    pub(super) fn rearrange(&mut self, mv: RawMove) {
        let (from, to, us) = (mv.from(), mv.to(), self.turn());
        let Some(role) = mv.mover() else { return };
        if let Some(captured) = self.role_at(to) {
            self.pieces.take(self.victim(to), captured, to);
        }
        if to != Self::VORTEX || role == Role::King {
            return self.pieces.carry(us, role, from, to);
        }
        // V6, V8.
        self.pieces.take(us, role, from);
        if let Some(promoted) = mv.promotion() {
            self.pieces.put(us, promoted, Self::promotion_space(from));
        }
    }

    #[inline(always)]
    fn victim(&self, index: u8) -> Player {
        if Self::FOR_THREE {
            self.piece_at(index).map_or(Player::Red, |piece| piece.owner)
        } else {
            self.turn().opponent()
        }
    }

    /// T4, T6: puts out each player in turn who is checkmated, or stalemated while three are in.
    #[inline(never)]
    pub(super) fn settle(&mut self) {
        while Self::FOR_THREE
            && !self.is_decided()
            && !self.has_move()
            && (self.seats.count() == 3 || self.in_check())
        {
            self.eliminate();
        }
    }

    /// T6: whether a move leaves the next player without a move, and not in check.
    pub(crate) fn stalemates(mut self, mv: RawMove) -> bool {
        self.rearrange(mv);
        self.seats.pass();
        !self.is_decided() && !self.has_move() && !self.in_check()
    }

    /// T6: the player to move leaves in place of a move.
    pub(crate) fn retire(&mut self) {
        self.eliminate();
        self.settle();
    }

    fn eliminate(&mut self) {
        let loser = self.turn();
        self.pieces.take(loser, Role::King, (self.army(loser) & self.role(Role::King)).first());
        self.out |= 1 << loser.index();
        self.seats.eliminate();
        self.halfmove_clock = 0;
    }
}
