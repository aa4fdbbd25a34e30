//! The move lists of all plies, one above the other, each giving up its best move first.

use std::array::from_fn;

use vorchess_core::board::{RawMove, Stage, for_each_move};

use crate::search_board::SearchBoard;

/// More moves than sixteen men and a portal can have.
const LONGEST: usize = 1 << 10;
/// Keys are compared so many at a time, and a list is padded to a multiple of it.
const LANES: usize = 8;
const PADDING: i32 = i32::MIN;
/// Puts a key below that of any move which is not set aside. Scores stay within ±2^18.
const SET_ASIDE: i32 = 1 << 30;

#[derive(Default)]
pub(super) struct Lists {
    moves: Vec<RawMove>,
    /// A move's score above its place in its list, so that finding the best needs no branch.
    keys: Vec<i32>,
    top: usize,
}

/// Where one list lies, and how many of its moves are still to be taken.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    start: usize,
    end: usize,
    pub(super) left: usize,
    /// The key of the best of those, found ahead so that nothing waits for it.
    best: i32,
}

impl List {
    /// An empty list in the same place, to be used once this one is through.
    #[inline(always)]
    pub(super) fn aside(self) -> List {
        List { left: 0, best: PADDING, ..self }
    }
}

impl Lists {
    #[inline(always)]
    pub(super) fn height(&self) -> usize {
        self.top
    }

    /// Drops every list that was added since the height was `height`.
    #[inline(always)]
    pub(super) fn shrink_to(&mut self, height: usize) {
        self.top = height;
    }

    /// Lists the moves of `stage`.
    #[inline(always)]
    pub(super) fn add<B: SearchBoard>(
        &mut self,
        board: &B,
        stage: Stage,
        score: impl Fn(RawMove) -> i32,
    ) -> List {
        let start = self.top;
        if self.moves.len() < start + LONGEST {
            self.grow();
        }
        let (moves, mut count) = (&mut self.moves[start..][..LONGEST], 0);
        for_each_move(board, stage, |mv| {
            moves[count % LONGEST] = mv;
            count += 1;
        });
        if count == 0 {
            return List::default();
        }
        let keys = &mut self.keys[start..][..count + LANES];
        keys[count..].fill(PADDING);
        let mut best = PADDING;
        for (place, (key, &mv)) in keys.iter_mut().zip(&moves[..count]).enumerate() {
            *key = score(mv) * LONGEST as i32 + place as i32;
            best = best.max(*key);
        }
        self.top = start + count.next_multiple_of(LANES);
        List { start, end: self.top, left: count, best }
    }

    #[cold]
    fn grow(&mut self) {
        self.moves.resize(self.top + 2 * LONGEST, RawMove::NONE);
        self.keys.resize(self.top + 2 * LONGEST, PADDING);
    }

    /// The best move left, and its key.
    #[inline(always)]
    pub(super) fn take_best(&self, list: &mut List) -> Option<(RawMove, i32)> {
        list.left = list.left.checked_sub(1)?;
        let key = list.best;
        if list.left > 0 {
            list.best = next_below(&self.keys[list.start..list.end], key);
        }
        Some((self.moves[list.start + key as usize % LONGEST], key))
    }

    /// Moves what was just taken from a list to `aside`, which lies in the same place.
    #[inline(always)]
    pub(super) fn set_aside(&mut self, aside: &mut List, key: i32) {
        (aside.left, aside.best) = (aside.left + 1, aside.best.max(key - SET_ASIDE));
        self.keys[aside.start + key as usize % LONGEST] = key - SET_ASIDE;
    }
}

/// The greatest of `keys` that is less than `key`. Greater ones wrap round to the widest gaps.
#[inline(always)]
fn next_below(keys: &[i32], key: i32) -> i32 {
    let mut gaps = [u32::MAX; LANES];
    for chunk in keys.as_chunks::<LANES>().0 {
        gaps = from_fn(|lane| gaps[lane].min((key - 1).wrapping_sub(chunk[lane]).cast_unsigned()));
    }
    (key - 1).wrapping_sub_unsigned(gaps.into_iter().fold(u32::MAX, u32::min))
}

#[cfg(test)]
mod tests {
    use vorchess_core::{Position, Variant};

    use super::*;
    use crate::search_board::on_board;

    #[test]
    fn every_move_comes_once_by_score_and_those_set_aside_come_again() {
        let score = |mv: RawMove| (i32::from(mv.to()) % 5 - 2) * 130_000;
        let (position, mut lists) = (Position::new(Variant::Vortex), Lists::default());
        let mut list = on_board!(position, board => lists.add(board, Stage::All, score));
        let (mut aside, mut taken, mut expected_again) = (list.aside(), Vec::new(), Vec::new());
        while let Some((mv, key)) = lists.take_best(&mut list) {
            taken.push(mv);
            if taken.len() % 3 == 1 {
                lists.set_aside(&mut aside, key);
                expected_again.push(mv);
            }
        }
        assert!(taken.is_sorted_by_key(|&mv| -score(mv)));
        let distinct: std::collections::HashSet<_> = taken.iter().collect();
        assert_eq!([taken.len(), distinct.len()], [position.legal_moves().len(); 2]);
        let again = std::iter::from_fn(|| lists.take_best(&mut aside)).map(|(mv, _)| mv);
        assert_eq!(again.collect::<Vec<_>>(), expected_again);
    }
}
