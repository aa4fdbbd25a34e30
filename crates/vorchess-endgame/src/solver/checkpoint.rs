//! A solver's state as bytes: a section for the cursor, and one for each block that is begun.

use std::sync::atomic::Ordering::Relaxed;

use super::{Cursor, Solver};
use crate::format::{self, Magic};
use crate::layout::BLOCKS;
use crate::value::Code;
use crate::{Damage, map_in_parallel};

const MAGIC: Magic = *b"VORCHECK";
const QUICKEST: u8 = 1;
/// The low bytes of the codes, their high bytes, and the open moves.
const PLANES: usize = 3;

impl Solver {
    /// All that [`Solver::resume`] needs to go on from here.
    pub fn checkpoint(&self, threads: usize) -> Vec<u8> {
        let Cursor { blocks, level, deepest, decided } = self.cursor;
        let cursor =
            [blocks as u32, level.into(), deepest.into(), decided as u32].map(u32::to_le_bytes);
        let size = self.layout.block_size;
        let begun = self.codes.chunks(size).zip(self.open_moves.chunks(size)).take(blocks);
        let mut sections = map_in_parallel(threads, begun, |(codes, open_moves)| {
            let plane =
                |shift: u32| codes.iter().map(move |code| (code.load(Relaxed) >> shift) as u8);
            let open_moves = open_moves.iter().map(|count| count.load(Relaxed));
            format::deflate(&Vec::from_iter(plane(0).chain(plane(8)).chain(open_moves)), QUICKEST)
        });
        sections.insert(0, format::deflate(cursor.as_flattened(), QUICKEST));
        format::pack(MAGIC, self.layout.ending, &sections)
    }

    /// Takes up the work of a checkpoint. After an error the solver starts from the beginning.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), Damage> {
        self.cursor = Cursor::START;
        let sections = format::unpack(MAGIC, self.layout.ending, checkpoint)?;
        let mut sections = sections.into_iter().map(|section| &checkpoint[section]);
        let cursor = sections.next().and_then(read_cursor);
        let cursor = cursor.filter(|it| it.blocks == sections.len()).ok_or(Damage::Contents)?;
        let size = self.layout.block_size;
        let blocks = self.codes.chunks_mut(size).zip(self.open_moves.chunks_mut(size));
        for (section, (codes, open_moves)) in sections.zip(blocks) {
            let planes = format::inflate(section, PLANES * size);
            let planes = planes.filter(|it| it.len() == PLANES * size).ok_or(Damage::Contents)?;
            for entry in 0..size {
                codes[entry] = Code::from_le_bytes([planes[entry], planes[size + entry]]).into();
                open_moves[entry] = planes[2 * size + entry].into();
            }
        }
        self.cursor = cursor;
        Ok(())
    }
}

fn read_cursor(section: &[u8]) -> Option<Cursor> {
    let bytes = format::inflate(section, size_of::<[u32; 4]>())?;
    let words: [[u8; 4]; 4] = bytes.as_chunks().0.try_into().ok()?;
    let [blocks, level, deepest, decided] = words.map(u32::from_le_bytes);
    (blocks as usize <= BLOCKS).then_some(Cursor {
        blocks: blocks as usize,
        level: level.try_into().ok()?,
        deepest: deepest.try_into().ok()?,
        decided: decided as usize,
    })
}
