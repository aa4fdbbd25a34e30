//! The legal moves of the pieces.

use super::{Grid, tables};
use crate::board::sink::Sink;
use crate::board::threats::Threats;
use crate::board::{Bits, Board, RawMove, Stage};
use crate::{Role, Wing};

/// What every part of one generation needs.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) stage: Stage,
    /// The mover's pieces whose moves are wanted.
    pub(super) movers: u64,
    pub(super) within: u64,
    pub(super) king: u8,
    pub(super) occupied: u64,
    /// The squares a piece other than a pawn may end on in this stage.
    pub(super) landings: u64,
    pub(super) threats: Threats<u64>,
}

impl<const PORTALS: bool> Grid<PORTALS> {
    #[inline(always)]
    pub(super) fn piece_moves(
        &self,
        stage: Stage,
        movers: u64,
        within: u64,
        sink: &mut impl Sink<u64>,
    ) {
        let (theirs, occupied) = (self.enemies(self.turn), self.occupied());
        let king = self.king_of(self.turn);
        let leapers = (self.direct_leapers(king) | self.portal_leapers(king)) & theirs;
        let threats = Threats::find(self, king, leapers);
        let landings =
            (stage.keep(Stage::Noisy, theirs) | stage.keep(Stage::Quiet, !occupied)) & within;
        let movers = movers & self.army(self.turn);
        let context = Context { stage, movers, within, king, occupied, landings, threats };

        self.pawn_moves(context, sink);
        self.officer_moves(Role::Knight, context, sink);
        self.officer_moves(Role::Bishop, context, sink);
        self.officer_moves(Role::Rook, context, sink);
        self.officer_moves(Role::Queen, context, sink);
        if movers.has(king) {
            sink.moves(
                Some(Role::King),
                king,
                self.king_steps(context) | self.castling_targets(context),
            );
        }
    }

    #[inline(always)]
    fn officer_moves(&self, role: Role, context: Context, sink: &mut impl Sink<u64>) {
        for from in (context.movers & self.role(role)).ones() {
            let allowed = context.threats.allowed(self, context.king, from);
            sink.moves(
                Some(role),
                from,
                self.reach(role, from, context.occupied) & context.landings & allowed,
            );
        }
    }

    #[inline(always)]
    fn is_attacked(&self, target: u8, occupied: u64) -> bool {
        (self.attackers(target, occupied) & self.enemies(self.turn)).any()
    }

    #[inline(always)]
    fn king_steps(&self, Context { king, occupied, landings, .. }: Context) -> u64 {
        let mut safe = 0;
        for to in (self.reach(Role::King, king, occupied) & landings).ones() {
            safe |= u64::from(!self.is_attacked(to, occupied ^ u64::bit(king))) << to;
        }
        safe
    }

    /// P8: portals obstruct castling, and attacks count through them.
    #[inline(always)]
    fn castling_targets(&self, context: Context) -> u64 {
        let Context { king, occupied, landings, threats, .. } = context;
        let mut targets = 0;
        for wing in Wing::ALL {
            let (crossed, to, corridor) = castling_squares(king, wing);
            if self.has_castling_right(self.turn, wing)
                && !(corridor & occupied).any()
                && threats.evasions == u64::FULL
                && landings.has(to)
                && !self.is_attacked(crossed, occupied)
                && !self.is_attacked(to, occupied)
            {
                targets |= u64::bit(to);
            }
        }
        targets
    }

    /// P8: a king that a portal carries two files sideways has not castled.
    #[inline(always)]
    pub(crate) fn castling_wing(&self, mv: RawMove) -> Option<Wing> {
        let wing = match mv.to().wrapping_sub(mv.from()) as i8 {
            2 => Wing::King,
            -2 => Wing::Queen,
            _ => return None,
        };
        let (_, _, corridor) = castling_squares(mv.from(), wing);
        let castles = mv.mover() == Some(Role::King)
            && self.has_castling_right(self.turn, wing)
            && !(corridor & self.portals()).any();
        castles.then_some(wing)
    }

    /// The pawns that may capture en passant on `crossed`. P5: only without a portal.
    #[inline(never)]
    pub(super) fn en_passant_captors(&self, crossed: u8) -> u64 {
        let (us, them) = (self.turn, self.turn.opponent());
        let beside = tables::pawn_captures(them, u64::bit(crossed));
        let victim = tables::forward(them, u64::bit(crossed));
        let mut captors = 0;
        for from in (beside & self.army(us) & self.role(Role::Pawn)).ones() {
            let occupied = self.occupied() ^ victim ^ u64::bit(from) ^ u64::bit(crossed);
            let checkers = self.attackers(self.king_of(us), occupied) & self.army(them) & !victim;
            captors |= u64::from(!checkers.any()) << from;
        }
        captors
    }
}

/// For a king at home: the square it crosses, the one it lands on, and all between it and the rook.
#[inline(always)]
fn castling_squares(king: u8, wing: Wing) -> (u8, u8, u64) {
    let rank = king & 56;
    match wing {
        Wing::King => (rank + 5, rank + 6, 0b0110_0000 << rank),
        Wing::Queen => (rank + 3, rank + 2, 0b0000_1110 << rank),
    }
}
