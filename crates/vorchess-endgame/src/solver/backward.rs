//! One distance of the second pass: taking moves back from the positions decided at it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16};

use vorchess_core::Role;
use vorchess_core::board::{Bits, with_cpu_features};

use crate::Board;
use crate::layout::{Image, Layout, is_on_axis};
use crate::value::{Code, is_win};

/// Whether `code` is the value of an entry with so many open moves, and not just a bound on it.
#[inline(always)]
pub(super) fn stands(code: Code, open_moves: u8) -> bool {
    is_win(code) || open_moves == 0
}

/// The entries of a block whose value has the code `level`.
pub(super) fn decided_at(
    level: Code,
    codes: &mut [AtomicU16],
    open_moves: &mut [AtomicU8],
) -> Vec<u32> {
    const RUN: usize = 64;
    let mut entries = Vec::new();
    for (run, start) in codes.chunks_mut(RUN).zip((0..).step_by(RUN)) {
        // Most runs have none, which this finds out many entries at a time.
        if run.iter_mut().fold(false, |found, code| found | (*code.get_mut() == level)) {
            for (code, entry) in run.iter_mut().zip(start..) {
                if *code.get_mut() == level && stands(level, *open_moves[entry].get_mut()) {
                    entries.push(entry as u32);
                }
            }
        }
    }
    entries
}

pub(super) struct Pass<'a> {
    pub(super) layout: &'a Layout,
    pub(super) codes: &'a [AtomicU16],
    pub(super) open_moves: &'a [AtomicU8],
    pub(super) level: Code,
    /// Whether other threads are at work on the same table.
    pub(super) is_shared: bool,
}

impl Pass<'_> {
    pub(super) fn take_back(&self, block: usize, entries: &[u32]) {
        let entries = entries.iter().map(|&entry| entry as usize);
        with_cpu_features(
            #[inline(always)]
            || {
                for entry in entries {
                    if is_win(self.level) {
                        self.for_each_predecessor(
                            block,
                            entry,
                            #[inline(always)]
                            |it| self.close_move(it),
                        );
                    } else {
                        self.for_each_predecessor(
                            block,
                            entry,
                            #[inline(always)]
                            |it| self.mark_won(it),
                        );
                    }
                }
            },
        );
    }

    /// One more move of `entry` is known to lose.
    #[inline(always)]
    fn close_move(&self, entry: usize) {
        let open_moves = &self.open_moves[entry];
        let before = if self.is_shared {
            open_moves.fetch_sub(1, Relaxed)
        } else {
            let before = open_moves.load(Relaxed);
            open_moves.store(before - 1, Relaxed);
            before
        };
        if before == 1 {
            // A move that leaves the ending may hold out longer still.
            let code = &self.codes[entry];
            code.store(code.load(Relaxed).max(self.level + 1), Relaxed);
        }
    }

    /// Threads that meet here all write the same value. The code of what is no position counts as
    /// a quicker win than any, so it stays.
    #[inline(always)]
    fn mark_won(&self, entry: usize) {
        let (code, won) = (self.codes[entry].load(Relaxed), self.level + 1);
        self.codes[entry].store(if is_win(code) { code.min(won) } else { won }, Relaxed);
    }

    /// Visits an entry once for each of its moves that leads to this one or to its mirror image.
    #[inline(always)]
    fn for_each_predecessor(&self, block: usize, entry: usize, visit: impl Fn(usize)) {
        let layout = self.layout;
        let (placement, turn) = layout.placement(block, entry);
        let (mover, spaces) = (turn.opponent(), &placement[..layout.men.len()]);
        let occupied = spaces.iter().fold(0, |set, &space| set | u128::bit(layout.index(space)));
        let flat = |(block, entry): (usize, usize)| block * layout.block_size + entry;
        let unmoved = flat(layout.locate(&placement, mover, Image::Turned));

        for (number, man) in layout.men.iter().enumerate().filter(|(_, man)| man.owner == mover) {
            let to = layout.index(placement[number]);
            let origins = Board::origins(man.role, to, occupied, layout.ending.house_rules());
            if man.role != Role::King {
                let stride = layout.strides[number] as usize;
                let first = unmoved - usize::from(placement[number]) * stride;
                for from in origins.ones() {
                    visit(first + usize::from(layout.space(from)) * stride);
                }
                continue;
            }
            for from in origins.ones() {
                let mut before = placement;
                before[number] = layout.space(from);
                if Image::Turned.is_kept(&before) {
                    visit(flat(layout.locate(&before, mover, Image::Turned)));
                }
                // Off the axis an entry stands for its mirror image too, which has its own origins.
                if Image::Mirrored.is_kept(&before) && !is_on_axis(&placement) {
                    visit(flat(layout.locate(&before, mover, Image::Mirrored)));
                }
            }
        }
    }
}
