//! Annotators pass the turn to show a threat. No rule allows that, so such a line is kept as text.

use std::io::Read;

use super::scanner::{Refusal, Scanner};
use super::token::{self, Token};
use crate::pgn::notes::append_words;
use crate::pgn::{MAX_COMMENT_BYTES, PgnErrorKind};
use crate::read::is_dash;

pub(super) fn is_null_move(word: &str) -> bool {
    let word = word.trim_end_matches(['+', '#']);
    let is_spelled = |spelling: &&str| word.eq_ignore_ascii_case(spelling);
    // Word processors make one long dash of two hyphens.
    let is_dashes = word.chars().all(is_dash) && (2..=6).contains(&word.len());
    is_dashes || ["Z0", "0000", "@@@@", "<>", "null", "pass"].iter().any(is_spelled)
}

/// Adds the rest of the open variation to `text`, up to its closing bracket, which stays next.
pub(super) fn copy_variation<R: Read>(
    scanner: &mut Scanner<R>,
    text: &mut String,
    room: usize,
) -> Result<(), Refusal> {
    let mut depth = 0_usize;
    loop {
        let (token, length) = scanner.peek();
        match token {
            Token::End => return Ok(()),
            Token::Tag if token::starts_with_tag(scanner.window.line()) => return Ok(()),
            Token::Close if depth == 0 => return Ok(()),
            Token::Stray | Token::Tag => return Err(scanner.refuse(1, PgnErrorKind::StrayBracket)),
            Token::Comment => {
                scanner.read_comment(MAX_COMMENT_BYTES)?;
                // Commands such as `[%eval]` must not pass for those of the move before the line.
                let words = scanner.comment.replace(['[', '{'], "(").replace([']', '}'], ")");
                append_words(text, &format!("\"{}\"", words.trim()));
            }
            _ => {
                let word = &scanner.window.rest()[..length];
                if token == Token::Close || text.ends_with('(') {
                    text.push_str(word);
                } else {
                    append_words(text, word);
                }
                depth =
                    depth + usize::from(token == Token::Open) - usize::from(token == Token::Close);
                scanner.take(length);
            }
        }
        if text.len() > room {
            return Err(scanner.refuse(0, PgnErrorKind::TooMuchComment));
        }
    }
}
