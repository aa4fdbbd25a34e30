//! What the search learns about its own evaluation: how far it errs in positions of a kind.

use super::history::{LIMIT, Trace, nudge};
use crate::arena::Arena;

const KEY_BITS: u32 = 13;
const KINDS: usize = 4;
/// Corrections are kept in such fractions of a centipawn.
const GRAIN: i32 = 256;

/// The entries for a position's pawns, each side's officers, and the move that led to it.
#[derive(Clone, Copy)]
pub(super) struct Likeness([usize; KINDS]);

impl Likeness {
    #[inline(always)]
    pub(super) fn of<B: Arena>(board: &B, last_move: Trace) -> Likeness {
        let place =
            |kind: usize, entry: usize| (board.turn().index() * KINDS + kind) << KEY_BITS | entry;
        let top = |key: u64| (key >> (64 - KEY_BITS)) as usize;
        Likeness([
            place(0, top(board.pawn_key())),
            place(1, top(board.officer_key(board.turn()))),
            place(2, top(board.officer_key(board.next_player()))),
            place(3, last_move.index()),
        ])
    }
}

const ENTRIES: usize = (4 * KINDS) << KEY_BITS;

/// By player, kind of likeness and key.
pub(super) struct Corrections(Vec<i16>);

impl Corrections {
    pub(super) fn new() -> Corrections {
        Corrections(vec![0; ENTRIES])
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub(super) fn of(&self, Likeness(places): Likeness) -> i32 {
        let entries = &self.0[..ENTRIES];
        places.iter().map(|place| i32::from(entries[place % ENTRIES])).sum::<i32>() / GRAIN
    }

    /// A search of `depth` found a position worth `error` more than its corrected evaluation.
    #[inline(always)]
    pub(super) fn learn(&mut self, Likeness(places): Likeness, depth: i32, error: i32) {
        for place in places {
            nudge(&mut self.0[place], (error * depth * 2).clamp(-LIMIT / 4, LIMIT / 4));
        }
    }
}
