//! Correction history: how far the evaluation has been found to err in positions of a kind.

use super::history::{LIMIT, PieceTo, nudge};
use crate::search_board::SearchBoard;

const KEY_BITS: u32 = 13;
const KINDS: usize = 4;
/// Corrections are kept in such fractions of a centipawn.
const GRAIN: i32 = 256;

/// The entries for a position's pawns, each side's officers, and the move that led to it.
#[derive(Clone, Copy)]
pub(super) struct CorrectionKeys([usize; KINDS]);

impl CorrectionKeys {
    #[inline(always)]
    pub(super) fn of<B: SearchBoard>(board: &B, last_move: PieceTo) -> CorrectionKeys {
        let place =
            |kind: usize, entry: usize| (board.turn().index() * KINDS + kind) << KEY_BITS | entry;
        let top = |key: u64| (key >> (64 - KEY_BITS)) as usize;
        CorrectionKeys([
            place(0, top(board.pawn_key())),
            place(1, top(board.officer_key(board.turn()))),
            place(2, top(board.officer_key(board.next_player()))),
            place(3, last_move.index()),
        ])
    }
}

const ENTRIES: usize = (4 * KINDS) << KEY_BITS;

/// By player, kind and key.
pub(super) struct CorrectionHistory(Vec<i16>);

impl CorrectionHistory {
    pub(super) fn new() -> CorrectionHistory {
        CorrectionHistory(vec![0; ENTRIES])
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub(super) fn of(&self, CorrectionKeys(places): CorrectionKeys) -> i32 {
        let entries = &self.0[..ENTRIES];
        places.iter().map(|place| i32::from(entries[place % ENTRIES])).sum::<i32>() / GRAIN
    }

    /// A search of `depth` found a position worth `error` more than its corrected evaluation.
    #[inline(always)]
    pub(super) fn learn(&mut self, CorrectionKeys(places): CorrectionKeys, depth: i32, error: i32) {
        for place in places {
            nudge(&mut self.0[place], (error * depth * 2).clamp(-LIMIT / 4, LIMIT / 4));
        }
    }
}
