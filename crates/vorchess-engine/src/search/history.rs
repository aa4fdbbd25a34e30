//! Butterfly, continuation and capture history: what the search learns about moves as it goes.

use vorchess_core::Player;
use vorchess_core::board::{RawMove, prefer_huge_pages};

use super::correction::CorrectionHistory;
use super::eval_cache::EvalCache;
use crate::search_board::SearchBoard;

pub(super) const LIMIT: i32 = 16_384;
/// The six roles, the portal and the pass, on each space.
const PIECE_TO_COUNT: usize = 8 * 128;

/// A move reduced to what moved and where to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// No move: a pass, or the time before the search.
    pub(super) const NULL_MOVE: PieceTo = PieceTo(PIECE_TO_COUNT as u16 - 1);

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % PIECE_TO_COUNT
    }

    #[inline(always)]
    pub(super) fn of<B: SearchBoard>(board: &B, mv: RawMove) -> PieceTo {
        // The square board leaves a bit free to tell the sides apart.
        let side = if B::ROUND { 0 } else { 64 * board.turn() as u16 };
        PieceTo(mv.arrival() as u16 + side)
    }

    #[inline(always)]
    pub(super) fn ends_on<B: SearchBoard>(self, space: u8) -> bool {
        self.0 % if B::ROUND { 128 } else { 64 } == u16::from(space)
    }
}

/// The last move and the one before it.
pub(super) type Context = [PieceTo; 2];

const QUIET_MOVES: usize = 1 << 14;

type PieceToHistory = [i16; PIECE_TO_COUNT];

/// A quiet move's place in the history that ignores context.
#[derive(Clone, Copy)]
pub(super) struct ButterflyIndex(u16);

impl ButterflyIndex {
    #[inline(always)]
    pub(super) fn of<B: SearchBoard>(board: &B, mv: RawMove) -> ButterflyIndex {
        ButterflyIndex((board.turn().index() * QUIET_MOVES + quiet_index::<B>(mv)) as u16)
    }
}

/// The tables are flat, so that the system need only supply the pages that a search touches.
pub(crate) struct Histories {
    /// By player, then origin and destination.
    quiet: Vec<i16>,
    /// By the ply of the context, then its move, then this one.
    continuation: Vec<i16>,
    /// By victim, then move.
    noisy: Vec<PieceToHistory>,
    pub(super) corrections: CorrectionHistory,
    pub(super) eval_cache: EvalCache,
}

/// On the square board a `PieceTo` tells the side, and so the ply, which halves the table.
#[inline(always)]
fn continuation_row<B: SearchBoard>(context: Context, plies_back: usize) -> usize {
    usize::from(B::ROUND) * plies_back * PIECE_TO_COUNT + context[plies_back].index()
}

/// The history of one node's quiet moves.
pub(super) struct QuietScores<'a> {
    own: &'a [i16; QUIET_MOVES],
    continuations: [&'a PieceToHistory; 2],
}

impl QuietScores<'_> {
    #[inline(always)]
    pub(super) fn of<B: SearchBoard>(&self, board: &B, mv: RawMove) -> i32 {
        let piece_to = PieceTo::of(board, mv).index();
        i32::from(self.own[quiet_index::<B>(mv)])
            + i32::from(self.continuations[0][piece_to])
            + i32::from(self.continuations[1][piece_to])
    }
}

impl Histories {
    pub(crate) fn new() -> Histories {
        let mut continuation = vec![0; 2 * PIECE_TO_COUNT * PIECE_TO_COUNT];
        prefer_huge_pages(&mut continuation);
        Histories {
            quiet: vec![0; Player::ALL.len() * QUIET_MOVES],
            continuation,
            noisy: vec![[0; PIECE_TO_COUNT]; 6],
            corrections: CorrectionHistory::new(),
            eval_cache: EvalCache::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.quiet.fill(0);
        self.continuation.fill(0);
        self.noisy.fill([0; PIECE_TO_COUNT]);
        self.corrections.clear();
        self.eval_cache.clear();
    }

    #[inline(always)]
    pub(super) fn quiet_scores<B: SearchBoard>(
        &self,
        board: &B,
        context: Context,
    ) -> QuietScores<'_> {
        let (rows, _) = self.continuation.as_chunks();
        QuietScores {
            own: &self.quiet.as_chunks().0[board.turn().index()],
            continuations: [0, 1].map(|back| &rows[continuation_row::<B>(context, back)]),
        }
    }

    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, slot: ButterflyIndex, bonus: i32) {
        nudge(&mut self.quiet[usize::from(slot.0)], bonus);
    }

    #[inline(always)]
    pub(super) fn reward_continuation<B: SearchBoard>(
        &mut self,
        context: Context,
        piece_to: PieceTo,
        bonus: i32,
    ) {
        for back in 0..context.len() {
            let row = continuation_row::<B>(context, back);
            nudge(&mut self.continuation[row * PIECE_TO_COUNT + piece_to.index()], bonus);
        }
    }

    #[inline(always)]
    pub(super) fn noisy_score<B: SearchBoard>(&self, board: &B, mv: RawMove) -> i32 {
        self.noisy[victim(board, mv)][PieceTo::of(board, mv).index()].into()
    }

    #[inline(always)]
    pub(super) fn reward_noisy<B: SearchBoard>(&mut self, board: &B, mv: RawMove, bonus: i32) {
        nudge(&mut self.noisy[victim(board, mv)][PieceTo::of(board, mv).index()], bonus);
    }
}

/// Moves a score by `bonus`, the less the nearer it is to the limit on that side.
#[inline(always)]
pub(super) fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}

/// Where a portal comes from says nothing about the move, so only its destination counts.
#[inline(always)]
fn quiet_index<B: SearchBoard>(mv: RawMove) -> usize {
    let from = if B::PORTALS && mv.mover().is_none() { 64 } else { mv.from() };
    usize::from(from) << 7 | usize::from(mv.to())
}

#[inline(always)]
fn victim<B: SearchBoard>(board: &B, mv: RawMove) -> usize {
    board.role_at(mv.to()).map_or(5, |victim| victim.index())
}
