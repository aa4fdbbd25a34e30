//! Text files as people save them.

#[cfg_attr(all(feature = "plain-text", target_family = "wasm"), path = "no_encodings.rs")]
mod encodings;

use std::io::{self, BufRead, Read};
use std::mem;

use encodings::{Unicode, push_windows_1252, unicode};

const CHUNK: usize = 64 * 1024;

/// Reads UTF-8, UTF-16 with a BOM, or Windows-1252, with any line ends, and gives UTF-8 with `\n`
/// and no BOM.
///
/// It works a piece at a time, in constant memory. Bytes that are not UTF-8 are taken for
/// Windows-1252 wherever they stand, so files of both kinds may have been joined together.
///
/// ```
/// use std::io::read_to_string;
/// use vorchess_notation::text::Decoder;
///
/// assert_eq!(read_to_string(Decoder::new(&b"Zo\xeb\r\nJos\xe9"[..]))?, "Zoë\nJosé");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Decoder<R> {
    source: Unicode<R>,
    bytes: Vec<u8>,
    /// How many of `bytes` wait for the rest of their character.
    waiting: usize,
    text: String,
    consumed: usize,
    after_return: bool,
    at_end: bool,
}

/// All of `bytes` as text, decoded as [`Decoder`] does.
pub fn decode(bytes: &[u8]) -> String {
    // Reading a slice cannot fail, and the decoder gives only UTF-8.
    io::read_to_string(Decoder::new(bytes)).unwrap_or_default()
}

impl<R: Read> Decoder<R> {
    /// Decodes `source`, which needs no buffering of its own.
    pub fn new(source: R) -> Decoder<R> {
        Decoder {
            source: unicode(source),
            bytes: vec![0; CHUNK],
            waiting: 0,
            text: String::new(),
            consumed: 0,
            after_return: false,
            at_end: false,
        }
    }

    /// The next piece of text, which is empty only at the end. Not to be mixed with `read`.
    pub(crate) fn next_piece(&mut self) -> io::Result<&str> {
        self.text.clear();
        self.consumed = 0;
        while self.text.is_empty() && !self.at_end {
            match self.source.read(&mut self.bytes[self.waiting..]) {
                Ok(count) => self.take_in(count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.text)
    }

    fn take_in(&mut self, count: usize) {
        self.at_end = count == 0;
        let end = self.waiting + count;
        let whole = end - if self.at_end { 0 } else { unfinished(&self.bytes[..end]) };
        push_bytes(&mut self.text, &self.bytes[..whole]);
        self.bytes.copy_within(whole..end, 0);
        self.waiting = end - whole;
        self.unify_line_ends();
    }

    fn unify_line_ends(&mut self) {
        if self.text.is_empty() {
            return;
        }
        if mem::replace(&mut self.after_return, self.text.ends_with('\r'))
            && self.text.starts_with('\n')
        {
            self.text.remove(0);
        }
        if self.text.as_bytes().contains(&b'\r') {
            let mut lines = self.text.split('\r');
            let mut unified = String::with_capacity(self.text.len());
            unified.extend(lines.next());
            for line in lines {
                unified.push('\n');
                unified.push_str(line.strip_prefix('\n').unwrap_or(line));
            }
            self.text = unified;
        }
    }
}

/// How many of the last bytes may be the start of a character whose rest is still to come.
fn unfinished(bytes: &[u8]) -> usize {
    match bytes {
        [.., 0xc2..=0xf4] => 1,
        [.., 0xe0..=0xf4, 0x80..=0xbf] => 2,
        [.., 0xf0..=0xf4, 0x80..=0xbf, 0x80..=0xbf] => 3,
        _ => 0,
    }
}

/// Not by a statistical detector: one takes `1.`, a non-breaking space and `e4` for Chinese.
fn push_bytes(text: &mut String, bytes: &[u8]) {
    if let Ok(valid) = str::from_utf8(bytes) {
        return text.push_str(valid);
    }
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        push_windows_1252(text, chunk.invalid());
    }
}

impl<R: Read> BufRead for Decoder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed >= self.text.len() {
            self.next_piece()?;
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
