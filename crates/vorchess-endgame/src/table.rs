//! A solved ending. Each block is a section of its file: the low byte of every entry's code, and
//! then the high bytes if any is needed. A block is inflated when it is first asked for.

use std::sync::OnceLock;

use vorchess_core::Player;

use crate::format::{self, Magic};
use crate::layout::{BLOCKS, Layout};
use crate::value::{Code, ILLEGAL};
use crate::{Board, Damage, Ending, Value};

const MAGIC: Magic = *b"VORTABLE";
const EFFORT: u8 = 4;

/// The value of every position of one ending.
pub struct EndgameTable {
    pub(crate) layout: Layout,
    blocks: Vec<Block>,
}

struct Block {
    section: Vec<u8>,
    planes: OnceLock<Option<Box<[u8]>>>,
}

impl EndgameTable {
    /// Reads what [`EndgameTable::to_bytes`] gave for `ending`.
    pub fn from_bytes(ending: Ending, bytes: &[u8]) -> Result<EndgameTable, Damage> {
        let sections = format::unpack(MAGIC, ending, bytes)?;
        if sections.len() != BLOCKS {
            return Err(Damage::Contents);
        }
        let sections = sections.into_iter().map(|section| bytes[section].to_vec());
        Ok(EndgameTable::from_sections(ending, sections.collect()))
    }

    /// The table as its file holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sections: Vec<&[u8]> = self.blocks.iter().map(|block| &block.section[..]).collect();
        format::pack(MAGIC, self.ending(), &sections)
    }

    /// What it covers.
    pub fn ending(&self) -> Ending {
        self.layout.ending
    }

    pub(crate) fn from_sections(ending: Ending, sections: Vec<Vec<u8>>) -> EndgameTable {
        let blocks = sections.into_iter().map(|section| Block { section, planes: OnceLock::new() });
        EndgameTable { layout: Layout::new(ending), blocks: blocks.collect() }
    }

    /// The section of a block whose entries have these codes.
    pub(crate) fn section_of(codes: impl Iterator<Item = Code>) -> Vec<u8> {
        // What is no position is never looked up, so it repeats its neighbour and compresses away.
        let mut last = 0;
        let filled = codes.map(|code| {
            last = if code == ILLEGAL { last } else { code };
            (last as u8, (last >> 8) as u8)
        });
        let (mut planes, high): (Vec<u8>, Vec<u8>) = filled.unzip();
        if high.iter().any(|&byte| byte != 0) {
            planes.extend(high);
        }
        format::deflate(&planes, EFFORT)
    }

    /// The value of `board`, on which `stronger` has the stronger army.
    #[inline(always)]
    pub(crate) fn value(&self, board: &Board, stronger: Player) -> Option<Value> {
        let (block, entry) = self.layout.locate_board(board, stronger);
        self.value_at(block, entry)
    }

    #[inline(always)]
    pub(crate) fn value_at(&self, block: usize, entry: usize) -> Option<Value> {
        let (Block { section, planes }, size) = (&self.blocks[block], self.layout.block_size);
        let inflate = || format::inflate(section, 2 * size).map(Box::from);
        let planes = planes.get_or_init(inflate).as_ref()?;
        let bytes = [*planes.get(entry)?, planes.get(size + entry).copied().unwrap_or(0)];
        Some(Value::from_code(Code::from_le_bytes(bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_too_long_for_one_byte_is_kept_whole() {
        let values = [Value::Win(253), Value::Loss(254), Value::Draw, Value::Win(701)];
        let codes = || values.iter().cycle().take(80).map(|value| value.code());
        let sections = vec![EndgameTable::section_of(codes()); BLOCKS];
        let table = EndgameTable::from_sections("KQvK".parse().unwrap(), sections);
        assert_eq!([0, 1, 2, 79].map(|entry| table.value_at(7, entry)), values.map(Some));
    }
}
