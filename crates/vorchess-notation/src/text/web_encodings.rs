//! Stands in for `encodings` in a browser. `encoding_rs` links the tables of every encoding that
//! it knows, which would be a sixth of the static site.

use std::io::{self, Cursor, Read};

/// A browser has no files or pipes, so the source is in memory already and is taken whole.
#[derive(Debug)]
pub(super) struct Unicode<R> {
    source: Option<R>,
    text: Cursor<Vec<u8>>,
}

pub(super) fn unicode<R: Read>(source: R) -> Unicode<R> {
    Unicode { source: Some(source), text: Cursor::default() }
}

impl<R: Read> Read for Unicode<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(source) = &mut self.source {
            source.read_to_end(self.text.get_mut())?;
            self.text = Cursor::new(match &self.text.get_ref()[..] {
                [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
                [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
                [0xef, 0xbb, 0xbf, rest @ ..] | rest => rest.to_vec(),
            });
            self.source = None;
        }
        self.text.read(buffer)
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, odd) = bytes.as_chunks();
    let units = pairs.iter().copied().map(unit).chain(odd.iter().map(|_| 0xfffd));
    String::from_utf16_lossy(&units.collect::<Vec<_>>()).into_bytes()
}

pub(super) fn push_windows_1252(text: &mut String, bytes: &[u8]) {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = |byte: u8| FROM_128.chars().nth(byte.checked_sub(128)?.into());
    text.extend(bytes.iter().map(|&byte| special(byte).unwrap_or(byte.into())));
}

#[test]
fn it_agrees_with_the_library() {
    use super::encodings as library;

    let (every_byte, mut ours, mut theirs) =
        (Vec::from_iter(0..=255), String::new(), String::new());
    push_windows_1252(&mut ours, &every_byte);
    library::push_windows_1252(&mut theirs, &every_byte);
    assert_eq!(ours, theirs);
    let files: [&[u8]; 6] = [
        b"",
        b"Zo\xc3\xab",
        b"\xef\xbb\xbfe4",
        b"\xff\xfee\x00\x3d\xd8\x00\xde",
        b"\xfe\xff\x00e\xd8\x3d\x004",
        b"\xff\xfee\x004",
    ];
    for file in files {
        let theirs = io::read_to_string(library::unicode(file)).unwrap();
        assert_eq!(io::read_to_string(unicode(file)).unwrap(), theirs);
    }
}
