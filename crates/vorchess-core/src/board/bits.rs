use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A set of spaces, one bit each: `u64` on the square board and `u128` on the round ones.
pub trait Bits:
    Copy
    + Eq
    + Debug
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Into<u128>
    + sealed::Word
{
    /// No space.
    const EMPTY: Self;

    /// Every space.
    const FULL: Self;

    /// The set of one space.
    fn bit(index: u8) -> Self;

    /// How many spaces the set holds.
    fn count(self) -> u32;

    /// The lowest space of a set that is not empty.
    fn first(self) -> u8;

    /// The set without its lowest space.
    #[must_use]
    fn rest(self) -> Self;

    /// Whether the set holds a space.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// Whether the set holds this space.
    #[inline(always)]
    fn has(self, index: u8) -> bool {
        (self & Self::bit(index)).any()
    }

    /// The spaces, lowest first.
    #[inline(always)]
    fn ones(self) -> Ones<Self> {
        Ones(self)
    }
}

/// A public trait in a private module seals `Bits`.
mod sealed {
    pub trait Word {}
    impl Word for u64 {}
    impl Word for u128 {}
}

impl Bits for u64 {
    const EMPTY: u64 = 0;
    const FULL: u64 = !0;

    #[inline(always)]
    fn bit(index: u8) -> u64 {
        1 << (index & 63)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn first(self) -> u8 {
        self.trailing_zeros() as u8
    }

    #[inline(always)]
    fn rest(self) -> u64 {
        self & self.wrapping_sub(1)
    }
}

/// A load is quicker than shifting across two words.
static WIDE_BITS: [u128; 128] = {
    let mut bits = [0; 128];
    let mut index = 0;
    while index < 128 {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

impl Bits for u128 {
    const EMPTY: u128 = 0;
    const FULL: u128 = !0;

    #[inline(always)]
    fn bit(index: u8) -> u128 {
        WIDE_BITS[usize::from(index & 127)]
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn first(self) -> u8 {
        self.trailing_zeros() as u8
    }

    #[inline(always)]
    fn rest(self) -> u128 {
        self & self.wrapping_sub(1)
    }
}

/// The spaces of a set, from [`Bits::ones`].
#[derive(Clone, Debug)]
pub struct Ones<S>(S);

impl<S: Bits> Iterator for Ones<S> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        if !self.0.any() {
            return None;
        }
        let index = self.0.first();
        self.0 = self.0.rest();
        Some(index)
    }
}
