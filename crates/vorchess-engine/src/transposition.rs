//! The transposition table, shared by all threads without locks.
//!
//! A slot is two atomic words, the data and the key XOR the data. A slot torn between two writers
//! matches no key, so an entry that matches has been checked on all 64 bits.

use std::collections::TryReserveError;
use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use vorchess_core::board::{RawMove, prefer_huge_pages, prefetch};

use crate::score::is_decided;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) best: RawMove,
    pub(crate) value: i32,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
}

const AGES: u64 = 32;

impl Entry {
    /// Whether the bound tells that the true value is at least `threshold`, or that it is below.
    #[inline(always)]
    pub(crate) fn settles(&self, threshold: i32) -> bool {
        self.bound != if self.value >= threshold { Bound::Upper } else { Bound::Lower }
    }

    /// Wins are stored by their distance from the position, not from the root.
    #[inline(always)]
    fn pack(self, ply: usize, age: u64) -> u64 {
        u64::from(shift_win(self.value, ply as i32) as u16)
            | u64::from(self.depth as u8) << 16
            | u64::from(self.best.to_bits()) << 32
            | (self.bound as u64) << 57
            | age << 59
    }

    #[inline(always)]
    fn unpack(data: u64, ply: usize) -> Entry {
        Entry {
            value: shift_win((data as i16).into(), -(ply as i32)),
            depth: depth_of(data),
            best: RawMove::from_bits((data >> 32) as u32),
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 57) as usize % 4],
        }
    }
}

#[inline(always)]
fn shift_win(value: i32, plies: i32) -> i32 {
    if is_decided(value) { value + value.signum() * plies } else { value }
}

#[inline(always)]
fn depth_of(data: u64) -> i32 {
    ((data >> 16) as u8).into()
}

#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn read(&self) -> (u64, u64) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, data)
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u64,
}

impl TranspositionTable {
    pub(crate) fn new(kilobytes: usize) -> TranspositionTable {
        TranspositionTable::filling(Vec::with_capacity(bucket_count(kilobytes)), kilobytes)
    }

    fn filling(mut buckets: Vec<Bucket>, kilobytes: usize) -> TranspositionTable {
        prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(bucket_count(kilobytes), Bucket::default);
        TranspositionTable { buckets, age: 0 }
    }

    /// On failure the table keeps its size. Either way it is emptied.
    pub(crate) fn resize(&mut self, kilobytes: usize) -> Result<(), TryReserveError> {
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(bucket_count(kilobytes)).inspect_err(|_| self.clear())?;
        // The old table goes before the new one is touched, so the two are never resident together.
        self.buckets = Vec::new();
        *self = TranspositionTable::filling(buckets, kilobytes);
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub(crate) fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn slots(&self, key: u64) -> &[Slot; 4] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize].0
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.slots(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let matching = |(tt_move, data)| select_unpredictable(tt_move == key, data, 0);
        let data = self.slots(key).iter().map(Slot::read).map(matching).fold(0, u64::max);
        (data != 0).then(|| Entry::unpack(data, ply))
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slots = self.slots(key);
        let staleness = |data: u64| (self.age.wrapping_sub(data >> 59) % AGES) as i32;
        // The position's own slot is the first to go, then an empty one.
        let worth = |(tt_move, data): (u64, u64)| {
            let filled =
                select_unpredictable(data == 0, -200, depth_of(data) - 4 * staleness(data));
            select_unpredictable(tt_move == key, -300, filled)
        };
        let places = slots.iter().zip(0..).map(|(slot, place)| 4 * worth(slot.read()) + place);
        let victim = &slots[places.fold(i32::MAX, i32::min) as usize % 4];
        let (tt_move, old) = victim.read();
        let old = select_unpredictable(tt_move == key, old, 0);
        if (entry.depth + 4 <= depth_of(old)) && entry.bound != Bound::Exact && staleness(old) == 0
        {
            return;
        }
        entry.best = select_unpredictable(
            entry.best == RawMove::NONE,
            Entry::unpack(old, ply).best,
            entry.best,
        );
        let data = entry.pack(ply, self.age);
        victim.check.store(key ^ data, Relaxed);
        victim.data.store(data, Relaxed);
    }

    /// The share of a sample of slots that the current search has written.
    pub(crate) fn permille_full(&self) -> u32 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000);
        sample.map(Slot::read).filter(|&(_, data)| data != 0 && data >> 59 == self.age).count()
            as u32
    }
}

fn bucket_count(kilobytes: usize) -> usize {
    kilobytes.saturating_mul(1024 / size_of::<Bucket>()).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::win_in;

    const ENTRY: Entry = Entry { best: RawMove::NONE, value: -321, depth: 9, bound: Bound::Lower };

    #[test]
    fn an_entry_comes_back_only_under_its_own_key() {
        let table = TranspositionTable::new(1);
        let entry = Entry { best: RawMove::from_bits(u32::MAX), ..ENTRY };
        table.store(77, 3, entry);
        assert_eq!(table.probe(77, 5), Some(entry));
        assert_eq!(table.probe(78, 3), None);
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(1);
        table.store(77, 3, Entry { value: -win_in(7), ..ENTRY });
        assert_eq!(table.probe(77, 5).map(|entry| entry.value), Some(-win_in(9)));
    }

    #[test]
    fn a_torn_slot_matches_nothing() {
        let table = TranspositionTable::new(1);
        table.store(77, 0, ENTRY);
        table.slots(77)[0].data.store(Entry { depth: 2, ..ENTRY }.pack(0, 0), Relaxed);
        assert_eq!(table.probe(77, 0), None);
    }
}
