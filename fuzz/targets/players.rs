//! Any bytes as a list of players. The names are tidy, and line ends make no difference.

#![no_main]

use vorchess_notation::text::decode;
use vorchess_tournament::EntryList;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let list = text.parse::<EntryList>();
    assert_eq!(text.replace('\n', "\r\n").parse(), list);
    let lines = text.split(['\n', '\u{85}', '\u{2028}']).count();
    for entry in list.map(|list| list.entries).unwrap_or_default() {
        assert!((1..=lines).contains(&entry.line));
        assert!(!entry.name.is_empty() && entry.name == entry.name.trim());
        assert!(!entry.name.contains(char::is_control));
    }
});
