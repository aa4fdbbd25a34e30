//! What backward analysis needs: boards made a man at a time, and moves taken back.

use super::Round;
use super::seats::Seats;
use crate::board::Bits;
use crate::board::pieces::Pieces;
use crate::{HouseRule, HouseRules, Piece, Player, Role};

impl Round<16> {
    /// A board with no men. It has no moves to ask for until each player has a king.
    pub fn bare(turn: Player, house_rules: HouseRules) -> Self {
        let seats = Seats::new(&[Player::White, Player::Black], turn, 1);
        Round { pieces: Pieces::NONE, seats, halfmove_clock: 0, out: 0, house_rules }
    }

    /// Puts `piece` on an empty space.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, index: u8) {
        self.pieces.put(piece.owner, piece.role, index);
    }

    /// The empty spaces from which a piece of `role` comes to `to` without capturing.
    ///
    /// Where the positions before and after are both valid, that move is legal.
    #[inline(always)]
    pub fn origins(role: Role, to: u8, occupied: u128, house_rules: HouseRules) -> u128 {
        let vacant = !occupied & (Self::FIELD | Self::CASTLE);
        let mut origins = Self::piece_reach(role, to, occupied);
        if role == Role::Pawn {
            // V7.
            let single = (u128::bit(to) & !Self::RINGS[1]) >> 1 & vacant;
            origins = single | (single & Self::RINGS[2]) >> 1;
        } else if Self::CASTLE.has(to) {
            if role == Role::King {
                // V11.
                origins &= Self::CASTLE;
            }
            if house_rules.contains(HouseRule::FreeCastle) {
                origins |= Self::round_castle(to, occupied);
            }
        }
        origins & vacant
    }
}
