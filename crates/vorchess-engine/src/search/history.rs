//! What the search learns about moves and about its own evaluation as it goes.

use vorchess_core::board::RawMove;

use crate::arena::Arena;

const LIMIT: i32 = 16_384;
/// The six roles, the portal and the pass, on each space.
const TRACES: usize = 8 * 128;
const CORRECTION_BITS: u32 = 13;
/// Corrections are kept in such fractions of a centipawn.
const CORRECTION_GRAIN: i32 = 200;

/// A move reduced to what moved and where to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trace(u16);

impl Trace {
    /// No move: a pass, or the time before the search.
    pub(super) const PASS: Trace = Trace(TRACES as u16 - 1);

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % TRACES
    }

    #[inline(always)]
    pub(super) fn of<B: Arena>(board: &B, mv: RawMove) -> Trace {
        let mover = board.role_at(mv.from()).map_or(6, |role| role as u16);
        // The square board leaves a bit free to tell the sides apart.
        let side = if B::ROUND { 0 } else { 64 * board.turn() as u16 };
        Trace(mover * 128 + side + u16::from(mv.to()))
    }

    #[inline(always)]
    pub(super) fn ends_on<B: Arena>(self, space: u8) -> bool {
        self.0 % if B::ROUND { 128 } else { 64 } == u16::from(space)
    }
}

/// The last move and the one before it.
pub(super) type Context = [Trace; 2];

type ByTrace = [i16; TRACES];

pub(crate) struct Memory {
    /// By player, then origin and destination.
    quiet: Vec<[i16; 1 << 14]>,
    /// By an earlier trace, then this one. Both plies of the context share it.
    follow_up: Vec<ByTrace>,
    /// By victim, then trace.
    noisy: Vec<ByTrace>,
    /// By player and pawn formation.
    corrections: Vec<i16>,
}

/// The history of one node's quiet moves.
pub(super) struct QuietScores<'a> {
    own: &'a [i16; 1 << 14],
    follow_ups: [&'a ByTrace; 2],
}

impl QuietScores<'_> {
    #[inline(always)]
    pub(super) fn of<B: Arena>(&self, board: &B, mv: RawMove) -> i32 {
        let trace = Trace::of(board, mv).index();
        i32::from(self.own[quiet_index(board, mv)])
            + i32::from(self.follow_ups[0][trace])
            + i32::from(self.follow_ups[1][trace])
    }
}

impl Memory {
    pub(crate) fn new() -> Memory {
        Memory {
            quiet: vec![[0; 1 << 14]; 3],
            follow_up: vec![[0; TRACES]; TRACES],
            noisy: vec![[0; TRACES]; 6],
            corrections: vec![0; 3 << CORRECTION_BITS],
        }
    }

    #[inline(always)]
    pub(super) fn quiet_scores<B: Arena>(
        &self,
        board: &B,
        [last, earlier]: Context,
    ) -> QuietScores<'_> {
        QuietScores {
            own: &self.quiet[board.turn().index()],
            follow_ups: [&self.follow_up[last.index()], &self.follow_up[earlier.index()]],
        }
    }

    #[inline(always)]
    pub(super) fn reward_quiet<B: Arena>(
        &mut self,
        board: &B,
        mv: RawMove,
        context: Context,
        bonus: i32,
    ) {
        nudge(&mut self.quiet[board.turn().index()][quiet_index(board, mv)], bonus);
        for earlier in context {
            nudge(&mut self.follow_up[earlier.index()][Trace::of(board, mv).index()], bonus);
        }
    }

    #[inline(always)]
    pub(super) fn noisy_score<B: Arena>(&self, board: &B, mv: RawMove) -> i32 {
        self.noisy[victim(board, mv)][Trace::of(board, mv).index()].into()
    }

    #[inline(always)]
    pub(super) fn reward_noisy<B: Arena>(&mut self, board: &B, mv: RawMove, bonus: i32) {
        nudge(&mut self.noisy[victim(board, mv)][Trace::of(board, mv).index()], bonus);
    }

    #[inline(always)]
    pub(super) fn correction<B: Arena>(&self, board: &B) -> i32 {
        i32::from(self.corrections[correction_index(board)]) / CORRECTION_GRAIN
    }

    /// A search of `depth` found `board` worth `error` more than its corrected evaluation.
    #[inline(always)]
    pub(super) fn correct<B: Arena>(&mut self, board: &B, depth: i32, error: i32) {
        nudge(
            &mut self.corrections[correction_index(board)],
            (error * depth * 2).clamp(-LIMIT / 4, LIMIT / 4),
        );
    }
}

/// Moves a score by `bonus`, the less the nearer it is to the limit on that side.
#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}

/// Where a portal comes from says nothing about the move, so only its destination counts.
#[inline(always)]
fn quiet_index<B: Arena>(board: &B, mv: RawMove) -> usize {
    let from = if B::PORTALS && board.role_at(mv.from()).is_none() { 64 } else { mv.from() };
    usize::from(from) << 7 | usize::from(mv.to())
}

#[inline(always)]
fn victim<B: Arena>(board: &B, mv: RawMove) -> usize {
    board.role_at(mv.to()).map_or(5, |victim| victim.index())
}

#[inline(always)]
fn correction_index<B: Arena>(board: &B) -> usize {
    board.turn().index() << CORRECTION_BITS | (board.pawn_key() >> (64 - CORRECTION_BITS)) as usize
}
