use std::io::read_to_string;

use vorchess_notation::text::{Decoder, decode};

use crate::Trickle;

#[track_caller]
fn assert_decodes(bytes: &[u8], expected: &str) {
    assert_eq!(decode(bytes), expected);
    assert_eq!(read_to_string(Decoder::new(Trickle(bytes))).unwrap(), expected);
}

#[test]
fn unicode_in_every_form() {
    let (saved, expected) = ("Zoë\r\n½–½\r\r♘ 🏆\n", "Zoë\n½–½\n\n♘ 🏆\n");
    let marked = format!("\u{feff}{saved}");
    assert_decodes(saved.as_bytes(), expected);
    assert_decodes(marked.as_bytes(), expected);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_decodes(&marked.encode_utf16().flat_map(order).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn windows_1252_alone_or_joined_to_utf8() {
    assert_decodes(b"\x8aimon \x96 \x93Jos\xe9\x94 \xbd \x80 Andr\xe9", "Šimon – “José” ½ € André");
    assert_decodes(b"Zo\xc3\xab and Zo\xeb!", "Zoë and Zoë!");
}

#[test]
fn the_shortest_files() {
    assert_decodes(b"", "");
    assert_decodes(b"a", "a");
    assert_decodes(b"\xef\xbb\xbf", "");
    assert_decodes(b"\xef\xbb", "ï»");
    assert_decodes(b"\xff\xfe\x3d\xd8", "\u{fffd}");
}
