//! Recent evaluations. Each depth meets most of the last one's positions again.
//!
//! They are kept apart from the transposition table, whose line takes as long to arrive from memory
//! as an evaluation takes to make.

use vorchess_core::board::prefetch;

const ENTRIES: usize = 1 << 17;

/// A value under sixteen bits of its key. One in 65,536 is another position's, which a search shrugs off.
pub(super) struct EvalCache(Vec<[i16; 2]>);

impl EvalCache {
    pub(super) fn new() -> EvalCache {
        EvalCache(vec![[0; 2]; ENTRIES])
    }

    pub(super) fn clear(&mut self) {
        self.0.fill([0; 2]);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.0[..ENTRIES][key as usize % ENTRIES]);
    }

    #[inline(always)]
    pub(super) fn get_or(&mut self, key: u64, evaluate: impl FnOnce() -> i32) -> i32 {
        let (entry, check) = (&mut self.0[..ENTRIES][key as usize % ENTRIES], (key >> 32) as i16);
        if entry[0] != check {
            *entry = [check, evaluate() as i16];
        }
        entry[1].into()
    }
}
