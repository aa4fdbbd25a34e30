//! Zobrist keys.

use crate::{Player, Role};

/// Where each kind of key begins.
const PIECES: usize = 0;
const PORTALS: usize = PIECES + 3 * 6 * 128;
const STATES: usize = PORTALS + 2 * 64;
const EN_PASSANT: usize = STATES + 128;
const COUNT: usize = EN_PASSANT + 64;

/// A well-mixed word (SplitMix64).
#[inline(always)]
const fn mixed(number: usize) -> u64 {
    let mut z = ((1 << 32) + number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

static KEYS: [u64; COUNT] = {
    let (mut keys, mut number) = ([0; COUNT], 0);
    while number < COUNT {
        keys[number] = mixed(number);
        number += 1;
    }
    keys
};

/// The table does not compress, so the wasm module does without it.
#[inline(always)]
fn key(number: usize) -> u64 {
    if cfg!(target_family = "wasm") { mixed(number) } else { KEYS[number] }
}

#[inline(always)]
pub(super) fn piece(owner: Player, role: Role, index: u8) -> u64 {
    key(PIECES + (owner.index() * 6 + role.index()) * 128 + usize::from(index & 127))
}

#[inline(always)]
pub(super) fn portals([white, black]: [u8; 2]) -> u64 {
    key(PORTALS + usize::from(white & 63)) ^ key(PORTALS + 64 + usize::from(black & 63))
}

/// Seven bits of whatever else tells a board's positions apart.
#[inline(always)]
pub(super) fn state(bits: u8) -> u64 {
    key(STATES + usize::from(bits & 127))
}

#[inline(always)]
pub(super) fn en_passant(index: u8) -> u64 {
    key(EN_PASSANT + usize::from(index & 63))
}
