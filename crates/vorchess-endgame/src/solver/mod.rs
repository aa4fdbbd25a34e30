//! Backward analysis.
//!
//! A first pass over every position finds the mates, values the moves that leave the ending by the
//! tables that they lead to, and counts the other moves. Then, for one distance after another, each
//! position decided at that distance has its last move taken back: before a loss stands a win, and
//! a position whose every move has turned out to lose is a loss. What is never decided is drawn.

mod backward;
mod checkpoint;
mod forward;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16};

use crate::layout::{BLOCKS, Layout};
use crate::value::Code;
use crate::{EndgameTable, Ending, MissingTable, Prober, Tablebase, Value, map_in_parallel};

/// About how many entries the first pass takes in one step.
const ENTRIES_PER_STEP: usize = 4 << 20;

/// One ending being solved, a step at a time, so that its host can show progress and save it.
pub struct Solver {
    layout: Layout,
    successors: Vec<Arc<EndgameTable>>,
    /// For each entry, the best value known. A loss stands only once no move is left open.
    codes: Vec<AtomicU16>,
    /// For each entry, its moves that are not yet known to lose.
    open_moves: Vec<AtomicU8>,
    cursor: Cursor,
}

/// How far a solver has come.
#[derive(Clone, Copy)]
struct Cursor {
    /// The blocks that the first pass has done.
    blocks: usize,
    /// The code of the positions to be taken back next.
    level: Code,
    /// No entry has a higher code.
    deepest: Code,
    /// The entries that have been taken back.
    decided: usize,
}

impl Cursor {
    const START: Cursor =
        Cursor { blocks: 0, level: Value::Loss(0).code(), deepest: 0, decided: 0 };
}

impl Solver {
    /// Begins on `ending`. The tables of the endings that it can turn into must be at hand.
    pub fn new(ending: Ending, tablebase: &Tablebase) -> Result<Solver, MissingTable> {
        Ok(Solver::with_tables(ending, tablebase.successors_of(ending)?))
    }

    pub(crate) fn with_tables(ending: Ending, successors: Vec<Arc<EndgameTable>>) -> Solver {
        let layout = Layout::new(ending);
        Solver {
            codes: (0..layout.entries()).map(|_| AtomicU16::new(0)).collect(),
            open_moves: (0..layout.entries()).map(|_| AtomicU8::new(0)).collect(),
            cursor: Cursor::START,
            layout,
            successors,
        }
    }

    /// How many entries the table of `ending` has. The time to solve it goes with this.
    pub fn entries(ending: Ending) -> usize {
        Layout::new(ending).entries()
    }

    /// About how many bytes of memory solving `ending` takes.
    pub fn memory(ending: Ending) -> usize {
        // Three for each entry, and one for the list of those being taken back and for the file.
        4 * Solver::entries(ending)
    }

    /// Whether every value is known.
    pub fn is_done(&self) -> bool {
        self.cursor.blocks == BLOCKS && self.cursor.level > self.cursor.deepest
    }

    /// From 0 to 1. Draws take no work in the second half, so a drawish ending ends early.
    pub fn progress(&self) -> f64 {
        let Cursor { blocks, decided, .. } = self.cursor;
        let second_half =
            if self.is_done() { 1.0 } else { decided as f64 / self.codes.len() as f64 };
        (blocks as f64 / BLOCKS as f64).midpoint(second_half)
    }

    /// Does a few blocks of the first pass, or one distance of the second.
    pub fn step(&mut self, threads: usize) {
        if self.cursor.blocks < BLOCKS {
            self.step_forward(threads);
        } else if !self.is_done() {
            self.step_backward(threads);
        }
    }

    /// Does what is left, and gives the table.
    pub fn finish(mut self, threads: usize) -> EndgameTable {
        while !self.is_done() {
            self.step(threads);
        }
        let size = self.layout.block_size;
        let blocks = self.codes.chunks(size).zip(self.open_moves.chunks(size));
        let sections = map_in_parallel(threads, blocks, |(codes, open_moves)| {
            EndgameTable::section_of(codes.iter().zip(open_moves).map(|(code, open_moves)| {
                let code = code.load(Relaxed);
                if backward::stands(code, open_moves.load(Relaxed)) {
                    code
                } else {
                    Value::Draw.code()
                }
            }))
        });
        EndgameTable::from_sections(self.layout.ending, sections)
    }

    fn step_forward(&mut self, threads: usize) {
        let (size, first) = (self.layout.block_size, self.cursor.blocks);
        let end = BLOCKS.min(first + (ENTRIES_PER_STEP / size).max(1) * threads.max(1));
        let blocks = self.codes.chunks_mut(size).zip(self.open_moves.chunks_mut(size));
        let blocks = blocks.enumerate().take(end).skip(first);
        let deepest = map_in_parallel(threads, blocks, |(block, (codes, open_moves))| {
            let mut prober = Prober::among(&self.successors);
            forward::begin_block(&self.layout, block, &mut prober, codes, open_moves)
        });
        self.cursor.deepest = deepest.into_iter().fold(self.cursor.deepest, Code::max);
        self.cursor.blocks = end;
    }

    fn step_backward(&mut self, threads: usize) {
        let (size, level) = (self.layout.block_size, self.cursor.level);
        // Starting threads costs more than a small table's whole step.
        let threads = if self.codes.len() < ENTRIES_PER_STEP { 1 } else { threads };
        let blocks = self.codes.chunks_mut(size).zip(self.open_moves.chunks_mut(size));
        let frontier = map_in_parallel(threads, blocks, |(codes, open_moves)| {
            backward::decided_at(level, codes, open_moves)
        });
        let count: usize = frontier.iter().map(Vec::len).sum();
        let pass = backward::Pass {
            layout: &self.layout,
            codes: &self.codes,
            open_moves: &self.open_moves,
            level,
            is_shared: threads > 1,
        };
        map_in_parallel(threads, frontier.into_iter().enumerate(), |(block, entries)| {
            pass.take_back(block, &entries);
        });
        let cursor = &mut self.cursor;
        (cursor.level, cursor.decided) = (level + 1, cursor.decided + count);
        if count > 0 {
            cursor.deepest = cursor.deepest.max(level + 1);
        }
    }
}
