use crate::Role;

/// A move between two of a board's own spaces, small enough for a search to store by the million.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RawMove(u32);

impl RawMove {
    /// How many bits [`RawMove::to_bits`] uses.
    pub const BITS: u32 = 17;

    /// A value that is no legal move on any board.
    pub const NONE: RawMove = RawMove(0);

    #[inline(always)]
    pub(crate) fn new(from: u8, to: u8, promotion: Option<Role>) -> RawMove {
        let promotion = promotion.map_or(0, |role| role as u32 + 1);
        RawMove(u32::from(to) | u32::from(from) << 7 | promotion << 14)
    }

    /// The space the move starts on.
    #[inline(always)]
    pub fn from(self) -> u8 {
        (self.0 >> 7 & 127) as u8
    }

    /// The space the move ends on.
    #[inline(always)]
    pub fn to(self) -> u8 {
        (self.0 & 127) as u8
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        Role::ALL.get(((self.0 >> 14) as usize).wrapping_sub(1)).copied()
    }

    /// The move as a number. Numbers may differ between releases.
    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The move whose number is in the low [`RawMove::BITS`] bits.
    #[inline(always)]
    pub fn from_bits(bits: u32) -> RawMove {
        RawMove(bits & ((1 << RawMove::BITS) - 1))
    }
}
