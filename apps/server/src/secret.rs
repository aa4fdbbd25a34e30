//! Ids, tokens and luck, all from the operating system's generator.

use sha2::{Digest, Sha256};

#[derive(Debug, thiserror::Error)]
#[error("a secret has 32 to 128 random letters, digits, - and _")]
pub(crate) struct BadSecret;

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

/// Its dot is in no other token, so that only these need be looked up.
pub(crate) fn new_account_token() -> String {
    format!("a.{}", new_token())
}

pub(crate) fn is_account_token(token: &str) -> bool {
    token.starts_with("a.")
}

/// Five groups of five characters, for copying by hand.
pub(crate) fn new_recovery_code() -> String {
    [(); 5].map(|()| random_text::<5>()).join("-")
}

/// What is stored in place of a recovery code, however it is spaced, and whichever of the letters
/// that look like a digit is written for one.
pub(crate) fn key_of_code(code: &str) -> String {
    let code = code.to_lowercase().replace('o', "0").replace(['i', 'l'], "1");
    key_of(&code.replace(|c: char| !c.is_alphanumeric(), ""))
}

pub(crate) fn salt() -> [u8; 16] {
    random()
}

/// The token of someone who joins: the secret that they chose, so that they can ask again, or else
/// a new one.
pub(crate) fn chosen_or_new(secret: Option<String>) -> Result<String, BadSecret> {
    let Some(secret) = secret else { return Ok(new_token()) };
    // A token must fit in a link and in the name of a subprotocol.
    let fits = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    if (32..=128).contains(&secret.len()) && secret.chars().all(fits) {
        Ok(secret)
    } else {
        Err(BadSecret)
    }
}

pub(crate) fn luck() -> u32 {
    u32::from_le_bytes(random())
}

/// What is stored in place of a token. With 160 random bits behind it, it needs no salt.
pub(crate) fn key_of(token: &str) -> String {
    Sha256::digest(token).iter().map(|byte| format!("{byte:02x}")).collect()
}
