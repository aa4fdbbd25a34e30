//! Reading tokens and comments from the window.

use std::io::Read;

use super::token::{self, Token, is_space};
use super::window::{LOOKAHEAD, Window, cut};
use crate::pgn::{MAX_COMMENT_BYTES, PgnErrorKind, Place};

/// What is wrong and where. The reader adds the number of the game.
pub(super) type Refusal = Box<(Place, PgnErrorKind)>;

#[derive(Debug)]
pub(super) struct Scanner<R> {
    pub(super) window: Window<R>,
    /// The line ends between the last token and the next: 2 or more for a new paragraph.
    pub(super) gap: u32,
    /// The text of the last comment read.
    pub(super) comment: String,
    /// The character that ends a comment which was given up on for its length.
    unfinished: Option<u8>,
}

impl<R: Read> Scanner<R> {
    pub(super) fn new(source: R) -> Scanner<R> {
        Scanner { window: Window::new(source), gap: 2, comment: String::new(), unfinished: None }
    }

    /// The next token and its length. It stays next until it is taken.
    #[inline]
    pub(super) fn peek(&mut self) -> (Token, usize) {
        loop {
            match self.window.ahead().chars().next() {
                Some(' ') => self.window.advance(1),
                Some('\n') => {
                    self.window.newline();
                    self.gap = self.gap.saturating_add(1);
                }
                Some('%') if self.gap > 0 => self.window.skip_line(),
                Some(c) if !c.is_ascii_alphanumeric() && is_space(c) => {
                    self.window.advance(c.len_utf8());
                }
                _ => return token::token(self.window.rest()),
            }
        }
    }

    #[inline]
    pub(super) fn take(&mut self, length: usize) {
        self.window.advance(length);
        self.gap = 0;
    }

    pub(super) fn skip_line(&mut self) {
        self.window.skip_line();
        self.gap = 0;
    }

    /// Blames the next `length` bytes.
    pub(super) fn refuse(&mut self, length: usize, kind: PgnErrorKind) -> Refusal {
        Box::new((self.window.place(0..length), kind))
    }

    /// Reads the comment that is next into `self.comment`, if it is no longer than `room`.
    pub(super) fn read_comment(&mut self, room: usize) -> Result<(), Refusal> {
        let room = room.min(MAX_COMMENT_BYTES);
        let closer = if self.window.rest().starts_with('{') { b'}' } else { b'\n' };
        self.comment.clear();
        let rest = self.window.rest();
        if let Some(end) =
            stop(rest, closer).filter(|&end| rest.as_bytes()[end] == b'}' && end <= room)
        {
            self.comment.push_str(&rest[1..end]);
            self.take(end + 1);
            return Ok(());
        }
        let place = self.window.place(0..1);
        self.take(1);
        self.read_until(closer, room).map_err(|kind| Box::new((place, kind)))
    }

    /// Passes over the rest of a comment that was too long.
    pub(super) fn finish_comment(&mut self) {
        while let Some(closer) = self.unfinished.take() {
            self.comment.clear();
            // The game has been refused already.
            let _ = self.read_until(closer, MAX_COMMENT_BYTES);
        }
    }

    fn read_until(&mut self, closer: u8, room: usize) -> Result<(), PgnErrorKind> {
        // Bytes of the comment that are known to lie before its closing brace.
        let mut vouched = 0;
        loop {
            let text = cut(self.window.ahead(), LOOKAHEAD);
            let end = stop(text, closer).unwrap_or(text.len());
            let next = text.as_bytes().get(end).copied();
            self.comment.push_str(&text[..end]);
            self.window.advance(end);
            if self.comment.len() > room {
                self.unfinished = Some(closer);
                return Err(PgnErrorKind::TooMuchComment);
            }
            match next {
                None if end > 0 => {}
                None | Some(b'\n') if closer == b'\n' => return Ok(()),
                None => return Err(PgnErrorKind::UnclosedComment),
                Some(b'\n') => {
                    self.window.newline();
                    self.comment.push(' ');
                    if self.comment.len() > vouched && self.is_at_tag() {
                        // A forgotten brace must not swallow the games that follow.
                        let brace = self.closing_brace(0).ok_or(PgnErrorKind::UnclosedComment)?;
                        vouched = self.comment.len() + brace;
                    }
                }
                Some(_) => {
                    self.window.advance(1);
                    return Ok(());
                }
            }
        }
    }

    /// The offset of the first brace after `skipped` bytes, if it is near and closes a comment.
    pub(super) fn closing_brace(&mut self, skipped: usize) -> Option<usize> {
        let ahead = &self.window.far_ahead()[skipped..];
        ahead.find(['{', '}']).filter(|&at| ahead[at..].starts_with('}'))
    }

    fn is_at_tag(&mut self) -> bool {
        token::tag(self.window.line()).is_ok()
    }
}

/// The offset of the first `closer` or line end.
fn stop(text: &str, closer: u8) -> Option<usize> {
    text.bytes().position(|byte| byte == closer || byte == b'\n')
}
