//! Ids, tokens and luck, all from the operating system's generator.

use sha2::{Digest, Sha256};

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system provides random numbers");
    bytes
}

/// Five bits to a character, with no letter that looks like another.
fn random_text<const N: usize>() -> String {
    const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    random::<N>().into_iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

pub(crate) fn new_id() -> String {
    random_text::<12>()
}

pub(crate) fn new_token() -> String {
    random_text::<32>()
}

pub(crate) fn luck() -> u32 {
    u32::from_le_bytes(random())
}

/// What is stored in place of a token. With 160 random bits behind it, it needs no salt.
pub(crate) fn key_of(token: &str) -> String {
    Sha256::digest(token).iter().map(|byte| format!("{byte:02x}")).collect()
}
