//! The legal moves of pawns (P5).

use super::Grid;
use super::generate::Context;
use super::tables::{east, forward, own_rank, pawn_captures, west};
use crate::board::sink::Sink;
use crate::board::{Bits, Board, Stage};
use crate::{Player, Role};

impl<const PORTALS: bool> Grid<PORTALS> {
    #[inline(always)]
    pub(super) fn pawn_moves(&self, context: Context, sink: &mut impl Sink<u64>) {
        let us = self.turn;
        let pawns = context.movers & self.role(Role::Pawn);
        if !pawns.any() {
            return;
        }
        let unusual =
            context.threats.pinned | own_rank(us, 6) | self.portal_users(context.occupied);
        self.ordinary_pawn_moves(pawns & !unusual, context, sink);

        for from in (pawns & unusual).ones() {
            let allowed = context.threats.allowed(self, context.king, from);
            let targets = self.pawn_targets(from, context.occupied) & allowed & context.within;
            sink.moves(Some(Role::Pawn), from, targets & !own_rank(us, 7) & context.landings);
            sink.promotions(from, context.stage.keep(Stage::Noisy, targets & own_rank(us, 7)));
        }
        if let Some(crossed) = self.en_passant
            && context.stage.keep(Stage::Noisy, context.within).has(crossed)
        {
            for from in (self.en_passant_captors(crossed) & pawns).ones() {
                sink.moves(Some(Role::Pawn), from, u64::bit(crossed));
            }
        }
    }

    /// The squares from which a pawn might have a move through the portals.
    #[inline(always)]
    fn portal_users(&self, occupied: u64) -> u64 {
        if !PORTALS {
            return 0;
        }
        let (us, them) = (self.turn, self.turn.opponent());
        let users = |entry: u8, exit: u8| {
            let (behind, ahead) = (forward(them, u64::bit(entry)), forward(us, u64::bit(exit)));
            let pushers = behind | (forward(them, behind) & own_rank(us, 1));
            let when = |condition: u64, set: u64| if condition.any() { set } else { 0 };
            when(ahead & !occupied, pushers)
                | when(east(ahead) & self.army(them), west(behind))
                | when(west(ahead) & self.army(them), east(behind))
        };
        users(self.portals[0], self.portals[1]) | users(self.portals[1], self.portals[0])
    }

    /// Pawns that are not pinned, cannot promote and use no portal move all at once.
    #[inline(always)]
    fn ordinary_pawn_moves(&self, pawns: u64, context: Context, sink: &mut impl Sink<u64>) {
        let us = self.turn;
        let allowed = context.landings & context.threats.evasions;
        let back: u8 = if us == Player::White { 8u8.wrapping_neg() } else { 8 };
        let ahead = forward(us, pawns);
        let single = ahead & !context.occupied;
        let double = forward(us, single & own_rank(us, 2)) & !context.occupied;
        let prey = self.enemies(us) & allowed;
        sink.pawn_moves(east(ahead) & prey, |to| to.wrapping_add(back) - 1);
        sink.pawn_moves(west(ahead) & prey, |to| to.wrapping_add(back) + 1);
        sink.pawn_moves(single & allowed, |to| to.wrapping_add(back));
        sink.pawn_moves(double & allowed, |to| to.wrapping_add(back).wrapping_add(back));
    }

    /// P5: the double step is two single steps, either of which may go through the portals.
    #[inline(always)]
    fn pawn_targets(&self, from: u8, occupied: u64) -> u64 {
        let (us, pawn) = (self.turn, u64::bit(from));
        let mut pushes = self.stepping(from, forward(us, pawn)) & !occupied;
        if pushes.any() && (pawn & own_rank(us, 1)).any() {
            pushes |= self.stepping(pushes.first(), forward(us, pushes)) & !occupied;
        }
        pushes | (self.stepping(from, pawn_captures(us, pawn)) & self.enemies(us))
    }
}
