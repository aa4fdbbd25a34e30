//! Text files as people save them.

use std::io::{self, BufRead, Read};
use std::mem;

const CHUNK: usize = 64 * 1024;

/// Windows-1252 from 0x80 to 0x9f. Every other byte is the character of the same number.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{fffd}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{fffd}', 'Ž',
    '\u{fffd}', '\u{fffd}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{fffd}',
    'ž', 'Ÿ',
];

/// Reads UTF-8, UTF-16 or Windows-1252 with any line ends, and gives UTF-8 with `\n` and no BOM.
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
    source: R,
    /// `None` until enough has been read to tell.
    encoding: Option<Encoding>,
    bytes: Vec<u8>,
    /// How many of `bytes` wait for the rest of their character.
    waiting: usize,
    text: String,
    consumed: usize,
    after_return: bool,
    at_end: bool,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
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
            source,
            encoding: None,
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
        let (mut start, end) = (0, self.waiting + count);
        let encoding = match self.encoding {
            Some(known) => known,
            None if !self.at_end && matches!(self.bytes[..end], [_] | [0xef, 0xbb]) => {
                self.waiting = end;
                return;
            }
            None => {
                let found;
                (found, start) = sniff(&self.bytes[..end]);
                *self.encoding.insert(found)
            }
        };
        let bytes = &self.bytes[start..end];
        let whole = bytes.len() - if self.at_end { 0 } else { unfinished(encoding, bytes) };
        match encoding {
            Encoding::Bytes => push_bytes(&mut self.text, &bytes[..whole]),
            Encoding::Utf16(unit) => {
                let units = bytes[..whole].as_chunks().0.iter().copied().map(unit);
                self.text.extend(char::decode_utf16(units).map(|c| c.unwrap_or('\u{fffd}')));
            }
        }
        self.bytes.copy_within(start + whole..end, 0);
        self.waiting = end - start - whole;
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

/// The encoding, and the length of its byte order mark.
fn sniff(start: &[u8]) -> (Encoding, usize) {
    match start {
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Bytes, 3),
        [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
        [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
        [1..=0xff, 0, ..] => (Encoding::Utf16(u16::from_le_bytes), 0),
        [0, 1..=0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 0),
        _ => (Encoding::Bytes, 0),
    }
}

/// How many of the last bytes may be the start of a character whose rest is still to come.
fn unfinished(encoding: Encoding, bytes: &[u8]) -> usize {
    match (encoding, bytes) {
        (Encoding::Utf16(unit), _) => {
            let (units, odd) = bytes.as_chunks();
            let is_high_surrogate = units.last().is_some_and(|&last| unit(last) >> 10 == 0b110110);
            odd.len() + 2 * usize::from(is_high_surrogate)
        }
        (Encoding::Bytes, [.., 0xc2..=0xf4]) => 1,
        (Encoding::Bytes, [.., 0xe0..=0xf4, 0x80..=0xbf]) => 2,
        (Encoding::Bytes, [.., 0xf0..=0xf4, 0x80..=0xbf, 0x80..=0xbf]) => 3,
        (Encoding::Bytes, _) => 0,
    }
}

fn push_bytes(text: &mut String, bytes: &[u8]) {
    if let Ok(valid) = str::from_utf8(bytes) {
        return text.push_str(valid);
    }
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| match byte {
            0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
            _ => char::from(byte),
        }));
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
