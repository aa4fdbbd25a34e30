//! A sliding view of the input that knows its line and column.

use std::io::{self, Read};
use std::ops::Range;

use crate::pgn::{MAX_TAG_BYTES, Place};
use crate::text::Decoder;
use crate::unpack::Unpacker;

/// How much of a long line is in view. More than any token, so none is ever cut in two.
pub(super) const LOOKAHEAD: usize = 2 * MAX_TAG_BYTES;
/// How much of a line is kept on each side of an error.
const CONTEXT: usize = 120;

#[derive(Debug)]
pub(super) struct Window<R> {
    decoder: Decoder<Unpacker<R>>,
    text: String,
    at: usize,
    /// Before this offset, the rest of the line or `LOOKAHEAD` bytes of it are in `text`.
    ready: usize,
    /// No line ends between `at` and this offset, so that long lines are searched only once.
    searched: usize,
    line: u64,
    /// An offset on the current line and its column, so that long lines are counted only once.
    counted: (usize, u64),
    at_end: bool,
    /// A failure of the source, which looks like the end of the input until it is taken.
    pub(super) failure: Option<io::Error>,
}

impl<R: Read> Window<R> {
    pub(super) fn new(source: R) -> Window<R> {
        let decoder = Decoder::new(Unpacker::new(source));
        Window {
            decoder,
            text: String::new(),
            at: 0,
            ready: 0,
            searched: 0,
            line: 1,
            counted: (0, 1),
            at_end: false,
            failure: None,
        }
    }

    /// What lies ahead: at least the rest of the line, or `LOOKAHEAD` bytes. Empty at the end.
    #[inline]
    pub(super) fn ahead(&mut self) -> &str {
        while self.at >= self.ready && !self.at_end {
            self.slide();
        }
        self.rest()
    }

    /// What lies ahead and has been read already.
    #[inline]
    pub(super) fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// The next `LOOKAHEAD` bytes, whatever lines they are on.
    pub(super) fn far_ahead(&mut self) -> &str {
        while self.rest().len() < LOOKAHEAD && !self.at_end {
            self.slide();
        }
        cut(self.rest(), LOOKAHEAD)
    }

    /// The rest of the line without its end, or `LOOKAHEAD` bytes of it.
    pub(super) fn line(&mut self) -> &str {
        self.ahead();
        let start = self.searched.max(self.at);
        self.searched = start + first_line(&self.text[start..]).len();
        cut(&self.text[self.at..self.searched], LOOKAHEAD)
    }

    /// Moves on within the line.
    #[inline]
    pub(super) fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Moves past a line end.
    #[inline]
    pub(super) fn newline(&mut self) {
        self.at += 1;
        self.line += 1;
        self.counted = (self.at, 1);
    }

    /// Moves to the end of the line, however far that is.
    pub(super) fn skip_line(&mut self) {
        while let length @ 1.. = self.line().len() {
            self.advance(length);
        }
    }

    /// The place of some bytes of the current line, counted from here.
    pub(super) fn place(&mut self, bytes: Range<usize>) -> Place {
        self.count_to_here();
        let behind =
            &self.text[self.text.floor_char_boundary(self.at.saturating_sub(CONTEXT))..self.at];
        let behind = behind.rsplit('\n').next().unwrap_or_default();
        let ahead = first_line(cut(self.rest(), bytes.end + CONTEXT));
        let [start, end] = [bytes.start, bytes.end].map(|offset| cut(ahead, offset));
        Place {
            line: self.line,
            column: self.counted.1 + start.chars().count() as u64,
            excerpt: [behind, ahead].concat(),
            span: behind.len() + start.len()..behind.len() + end.len(),
        }
    }

    fn count_to_here(&mut self) {
        let (offset, column) = self.counted;
        self.counted = (self.at, column + self.text[offset..self.at].chars().count() as u64);
    }

    #[cold]
    fn slide(&mut self) {
        self.count_to_here();
        let dropped = self.text.floor_char_boundary(self.at.saturating_sub(CONTEXT));
        self.text.drain(..dropped);
        self.at -= dropped;
        self.counted.0 = self.at;
        self.ready = self.ready.saturating_sub(dropped);
        self.searched = self.searched.saturating_sub(dropped);
        match self.decoder.next_piece() {
            Ok("") => self.at_end = true,
            Ok(piece) => {
                let last_line = piece.rfind('\n').map_or(0, |end| self.text.len() + end + 1);
                self.text.push_str(piece);
                self.ready =
                    self.ready.max(last_line).max(self.text.len().saturating_sub(LOOKAHEAD));
            }
            Err(error) => (self.at_end, self.failure) = (true, Some(error)),
        }
    }
}

/// At most `length` bytes from the start of `text`.
pub(super) fn cut(text: &str, length: usize) -> &str {
    &text[..text.floor_char_boundary(length)]
}

pub(super) fn first_line(text: &str) -> &str {
    text.find('\n').map_or(text, |end| &text[..end])
}
