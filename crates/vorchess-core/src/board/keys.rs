//! Zobrist keys.

use crate::{Player, Role};

/// `N` well-mixed words (SplitMix64); each `stream` gives other ones.
const fn keys<const N: usize>(stream: u64) -> [u64; N] {
    let mut keys = [0; N];
    let mut i = 0;
    while i < N {
        let mut z = ((stream << 32) + i as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        keys[i] = z ^ z >> 31;
        i += 1;
    }
    keys
}

static PIECES: [u64; 3 * 6 * 128] = keys(1);
static PORTALS: [u64; 2 * 64] = keys(2);
static STATES: [u64; 128] = keys(3);
static EN_PASSANT: [u64; 64] = keys(4);

#[inline(always)]
pub(super) fn piece(owner: Player, role: Role, index: u8) -> u64 {
    PIECES[(owner.index() * 6 + role.index()) * 128 + usize::from(index & 127)]
}

#[inline(always)]
pub(super) fn portals([white, black]: [u8; 2]) -> u64 {
    PORTALS[usize::from(white & 63)] ^ PORTALS[64 + usize::from(black & 63)]
}

/// Seven bits of whatever else tells a board's positions apart.
#[inline(always)]
pub(super) fn state(bits: u8) -> u64 {
    STATES[usize::from(bits & 127)]
}

#[inline(always)]
pub(super) fn en_passant(index: u8) -> u64 {
    EN_PASSANT[usize::from(index & 63)]
}
