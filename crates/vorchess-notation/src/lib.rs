#![doc = include_str!("../README.md")]

pub mod fen;
pub mod long;
pub mod pgn;
mod read;
pub mod san;
pub mod text;
#[doc(hidden)]
pub mod unpack;

pub use read::{MoveError, MoveErrorKind, parse_move, parse_ply};

/// The start of `text`, made safe to show in a message.
fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let mut quoted: String = shown.by_ref().take(LONGEST).collect();
    quoted.extend(shown.next().map(|_| '…'));
    quoted
}
