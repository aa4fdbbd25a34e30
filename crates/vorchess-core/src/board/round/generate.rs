//! The legal moves.

use super::Round;
use crate::board::sink::Sink;
use crate::board::threats::Threats;
use crate::board::{Bits, Board, Stage, count_moves};
use crate::{HouseRule, Role};

/// What every part of one generation needs.
#[derive(Clone, Copy)]
struct Context {
    /// The mover's pieces whose moves are wanted.
    movers: u128,
    king: u8,
    occupied: u128,
    /// The empty spaces, the Vortex among them, that this stage may end on.
    vacant: u128,
    /// The pieces that this stage may capture.
    prey: u128,
    /// The Vortex, if this stage has the moves that win or promote there.
    prize: u128,
    threats: Threats<u128>,
}

impl<const FILES: u8> Round<FILES> {
    /// After a win there are no moves (T5).
    #[inline(always)]
    pub(super) fn is_decided(&self) -> bool {
        self.is_won() || (Self::FOR_THREE && self.seats.count() == 1)
    }

    #[inline(always)]
    pub(super) fn piece_moves(
        &self,
        stage: Stage,
        movers: u128,
        within: u128,
        sink: &mut impl Sink<u128>,
    ) {
        let (ours, occupied) = (self.army(self.turn()), self.occupied());
        let king = (ours & self.role(Role::King)).first();
        // V9: a king in the Castle is never in check, so there are no pins either.
        let threats = if king < 4 * FILES {
            Threats::find(self, king, self.leapers(king) & self.enemies(self.turn()))
        } else {
            Threats::NONE
        };
        // V9, T3: neither the Castle nor a king is captured.
        let prey = occupied & !ours & !self.role(Role::King) & Self::FIELD;
        let context = Context {
            movers: movers & ours,
            king,
            occupied,
            vacant: stage.keep(Stage::Quiet, !occupied & within),
            prey: stage.keep(Stage::Noisy, prey & within),
            prize: stage.keep(Stage::Noisy, Self::VORTEX_SET & within),
            threats,
        };
        self.pawn_moves(context, sink);
        self.officer_moves(Role::Knight, stage, context, sink);
        self.officer_moves(Role::Bishop, stage, context, sink);
        self.officer_moves(Role::Rook, stage, context, sink);
        self.officer_moves(Role::Queen, stage, context, sink);
        if movers.has(king) {
            sink.moves(Some(Role::King), king, self.king_targets(context));
        }
        if self.house_rules.contains(HouseRule::FreeCastle) && stage.includes(Stage::Quiet) {
            let steppers = context.movers & !self.role(Role::Rook) & !self.role(Role::Queen);
            for from in (steppers & Self::CASTLE).ones() {
                let targets = self.free_castle_targets(from) & context.vacant & threats.evasions;
                sink.moves(self.role_at(from), from, targets);
            }
        }
    }

    /// H1: what a knight, bishop or king in the Castle reaches only by sliding along it.
    #[cold]
    #[inline(never)]
    fn free_castle_targets(&self, from: u8) -> u128 {
        let steps = if self.role(Role::King).has(from) { Self::space(from).king } else { 0 };
        Self::round_castle(from, self.occupied()) & !steps
    }

    #[inline(always)]
    fn officer_moves(
        &self,
        role: Role,
        stage: Stage,
        context: Context,
        sink: &mut impl Sink<u128>,
    ) {
        let Context { king, occupied, vacant, prey, threats, .. } = context;
        let officers = context.movers & self.role(role);
        for from in (officers & Self::FIELD).ones() {
            let allowed = threats.allowed(self, king, from);
            sink.moves(
                Some(role),
                from,
                Self::piece_reach(role, from, occupied) & (vacant | prey) & allowed,
            );
        }
        // V10: from the Castle there are no captures.
        let castled = stage.keep(Stage::Quiet, ((officers & Self::CASTLE) >> (4 * FILES)) as u64);
        for file in castled.ones() {
            let from = 4 * FILES + file;
            sink.moves(
                Some(role),
                from,
                Self::piece_reach(role, from, occupied) & vacant & threats.evasions,
            );
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, context: Context, sink: &mut impl Sink<u128>) {
        let Context { king, threats, .. } = context;
        let pawns = context.movers & self.role(Role::Pawn) & Self::FIELD;
        Self::pawn_steps(pawns & !threats.pinned, threats.evasions, context, sink);
        for from in (pawns & threats.pinned).ones() {
            Self::pawn_steps(u128::bit(from), threats.allowed(self, king, from), context, sink);
        }
        // No line passes the Vortex, so entering it never answers a check or keeps a pin (V6).
        for from in (pawns & Self::RINGS[4] & !threats.pinned).ones() {
            sink.moves(
                Some(Role::Pawn),
                from,
                Self::VORTEX_SET & context.vacant & threats.evasions,
            );
            if !self.preventing_promotion().any()
                && !context.occupied.has(Self::promotion_space(from))
            {
                sink.promotions(from, context.prize & threats.evasions);
            }
        }
    }

    /// V7.
    #[inline(always)]
    fn pawn_steps(pawns: u128, allowed: u128, context: Context, sink: &mut impl Sink<u128>) {
        let ahead = Self::inward(pawns);
        let single = ahead & !context.occupied;
        let double = Self::inward(single & Self::RINGS[2]);
        let [counter_clockwise, clockwise] = Self::sideways(ahead);
        let (prey, vacant) = (context.prey & allowed, context.vacant & allowed);
        sink.pawn_moves(counter_clockwise & prey, |to| (to + 4 * FILES - 5) % (4 * FILES));
        sink.pawn_moves(clockwise & prey, |to| (to + 3) % (4 * FILES));
        sink.pawn_moves(single & vacant, |to| to - 1);
        sink.pawn_moves(double & vacant, |to| to - 2);
    }

    #[inline(always)]
    fn king_targets(&self, context: Context) -> u128 {
        let Context { king, occupied, vacant, prey, prize, .. } = context;
        let steps = Self::space(king).king;
        // V10, V11: in the Castle a king cannot capture, and once out it stays out.
        let (mut targets, candidates) = if king < 4 * FILES {
            // V13: barring is the whole test, so the king may enter out of check.
            let open = if self.barring(self.turn()).any() { 0 } else { prize };
            (steps & open, steps & (vacant | prey))
        } else {
            (steps & vacant & Self::CASTLE, steps & vacant)
        };
        let (enemies, without_king) = (self.enemies(self.turn()), occupied ^ u128::bit(king));
        for to in (candidates & Self::FIELD).ones() {
            if !self.field_attackers(to, without_king, enemies).any() {
                targets |= u128::bit(to);
            }
        }
        targets
    }

    /// Settles most positions at a glance: with the king in the Castle, any pawn step is legal.
    #[inline(always)]
    pub(super) fn has_obvious_move(&self) -> bool {
        let ours = self.army(self.turn());
        (ours & self.role(Role::King) & Self::CASTLE).any()
            && (Self::inward(ours & self.role(Role::Pawn)) & !self.occupied()).any()
            && !self.is_decided()
    }

    #[inline(never)]
    pub(super) fn has_any_move(&self) -> bool {
        if self.is_decided() {
            return false;
        }
        let (ours, occupied) = (self.army(self.turn()), self.occupied());
        let king = (ours & self.role(Role::King)).first();
        let (enemies, without_king) = (self.enemies(self.turn()), occupied ^ u128::bit(king));
        let mut steps = (Self::space(king).king & !occupied & Self::FIELD).ones();
        steps.any(|to| !self.field_attackers(to, without_king, enemies).any())
            || count_moves(self) > 0
    }
}
