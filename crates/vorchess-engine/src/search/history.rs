//! What the search learns about moves as it goes.

use vorchess_core::Player;
use vorchess_core::board::{RawMove, prefer_huge_pages};

use super::correction::Corrections;
use super::evaluations::Evaluations;
use crate::arena::Arena;

pub(super) const LIMIT: i32 = 16_384;
/// The six roles, the portal and the pass, on each space.
const TRACES: usize = 8 * 128;

/// A move reduced to what moved and where to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trace(u16);

impl Trace {
    /// No move: a pass, or the time before the search.
    pub(super) const PASS: Trace = Trace(TRACES as u16 - 1);

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % TRACES
    }

    #[inline(always)]
    pub(super) fn of<B: Arena>(board: &B, mv: RawMove) -> Trace {
        // The square board leaves a bit free to tell the sides apart.
        let side = if B::ROUND { 0 } else { 64 * board.turn() as u16 };
        Trace(mv.arrival() as u16 + side)
    }

    #[inline(always)]
    pub(super) fn ends_on<B: Arena>(self, space: u8) -> bool {
        self.0 % if B::ROUND { 128 } else { 64 } == u16::from(space)
    }
}

/// The last move and the one before it.
pub(super) type Context = [Trace; 2];

const QUIET_MOVES: usize = 1 << 14;

type ByTrace = [i16; TRACES];

/// A quiet move's place in the history that ignores context.
#[derive(Clone, Copy)]
pub(super) struct QuietSlot(u16);

impl QuietSlot {
    #[inline(always)]
    pub(super) fn of<B: Arena>(board: &B, mv: RawMove) -> QuietSlot {
        QuietSlot((board.turn().index() * QUIET_MOVES + quiet_index::<B>(mv)) as u16)
    }
}

/// The tables are flat, so that the system need only supply the pages that a search touches.
pub(crate) struct Memory {
    /// By player, then origin and destination.
    quiet: Vec<i16>,
    /// By the ply of the context, then its trace, then this one.
    follow_up: Vec<i16>,
    /// By victim, then trace.
    noisy: Vec<ByTrace>,
    pub(super) corrections: Corrections,
    pub(super) evaluations: Evaluations,
}

/// On the square board a trace tells the side, and so the ply, which halves the table.
#[inline(always)]
fn follow_up_row<B: Arena>(context: Context, plies_back: usize) -> usize {
    usize::from(B::ROUND) * plies_back * TRACES + context[plies_back].index()
}

/// The history of one node's quiet moves.
pub(super) struct QuietScores<'a> {
    own: &'a [i16; QUIET_MOVES],
    follow_ups: [&'a ByTrace; 2],
}

impl QuietScores<'_> {
    #[inline(always)]
    pub(super) fn of<B: Arena>(&self, board: &B, mv: RawMove) -> i32 {
        let trace = Trace::of(board, mv).index();
        i32::from(self.own[quiet_index::<B>(mv)])
            + i32::from(self.follow_ups[0][trace])
            + i32::from(self.follow_ups[1][trace])
    }
}

impl Memory {
    pub(crate) fn new() -> Memory {
        let mut follow_up = vec![0; 2 * TRACES * TRACES];
        prefer_huge_pages(&mut follow_up);
        Memory {
            quiet: vec![0; Player::ALL.len() * QUIET_MOVES],
            follow_up,
            noisy: vec![[0; TRACES]; 6],
            corrections: Corrections::new(),
            evaluations: Evaluations::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.quiet.fill(0);
        self.follow_up.fill(0);
        self.noisy.fill([0; TRACES]);
        self.corrections.clear();
        self.evaluations.clear();
    }

    #[inline(always)]
    pub(super) fn quiet_scores<B: Arena>(&self, board: &B, context: Context) -> QuietScores<'_> {
        let (rows, _) = self.follow_up.as_chunks();
        QuietScores {
            own: &self.quiet.as_chunks().0[board.turn().index()],
            follow_ups: [0, 1].map(|back| &rows[follow_up_row::<B>(context, back)]),
        }
    }

    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, slot: QuietSlot, bonus: i32) {
        nudge(&mut self.quiet[usize::from(slot.0)], bonus);
    }

    #[inline(always)]
    pub(super) fn reward_follow_up<B: Arena>(
        &mut self,
        context: Context,
        trace: Trace,
        bonus: i32,
    ) {
        for back in 0..context.len() {
            let row = follow_up_row::<B>(context, back);
            nudge(&mut self.follow_up[row * TRACES + trace.index()], bonus);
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
}

/// Moves a score by `bonus`, the less the nearer it is to the limit on that side.
#[inline(always)]
pub(super) fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}

/// Where a portal comes from says nothing about the move, so only its destination counts.
#[inline(always)]
fn quiet_index<B: Arena>(mv: RawMove) -> usize {
    let from = if B::PORTALS && mv.mover().is_none() { 64 } else { mv.from() };
    usize::from(from) << 7 | usize::from(mv.to())
}

#[inline(always)]
fn victim<B: Arena>(board: &B, mv: RawMove) -> usize {
    board.role_at(mv.to()).map_or(5, |victim| victim.index())
}
