use crate::Role;

/// A move between two of a board's own spaces, small enough for a search to store by the million.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RawMove(u32);

impl RawMove {
    /// How many bits [`RawMove::to_bits`] uses.
    pub const BITS: u32 = 20;

    /// A value that is no legal move on any board.
    pub const NONE: RawMove = RawMove(0);

    #[inline(always)]
    pub(crate) fn new(mover: Option<Role>, from: u8, to: u8, promotion: Option<Role>) -> RawMove {
        let mover = mover.map_or(6, |role| role as u32);
        let promotion = promotion.map_or(0, |role| role as u32 + 1);
        RawMove(u32::from(to) | mover << 7 | u32::from(from) << 10 | promotion << 17)
    }

    /// What moves, unless it is a portal.
    #[inline(always)]
    pub fn mover(self) -> Option<Role> {
        role_of(self.mover_index() as u32)
    }

    /// The index of the role that moves, or 6 for a portal.
    #[inline(always)]
    pub fn mover_index(self) -> usize {
        self.arrival() >> 7
    }

    /// What moves and where to: 128 times [`RawMove::mover_index`], plus the space.
    #[inline(always)]
    pub fn arrival(self) -> usize {
        self.0 as usize & 1023
    }

    /// The space the move starts on.
    #[inline(always)]
    pub fn from(self) -> u8 {
        (self.0 >> 10 & 127) as u8
    }

    /// The space the move ends on.
    #[inline(always)]
    pub fn to(self) -> u8 {
        (self.0 & 127) as u8
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        role_of((self.0 >> 17).wrapping_sub(1))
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

/// Spelt out, since a match compiles to a comparison where an array would be read from memory.
#[inline(always)]
pub(super) fn role_of(index: u32) -> Option<Role> {
    match index {
        0 => Some(Role::Pawn),
        1 => Some(Role::Knight),
        2 => Some(Role::Bishop),
        3 => Some(Role::Rook),
        4 => Some(Role::Queen),
        5 => Some(Role::King),
        _ => None,
    }
}
