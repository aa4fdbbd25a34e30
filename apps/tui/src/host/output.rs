//! Standard output, a whole picture at a time.

use std::io::{self, Write};

#[derive(Default)]
pub(super) struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = with_basic_colors(&String::from_utf8_lossy(&std::mem::take(&mut self.0)));
        let mut stdout = io::stdout().lock();
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
    }
}

/// Crossterm names even the first 16 colours in the codes for 256, which a terminal of 16 lacks.
fn with_basic_colors(text: &str) -> String {
    let basic = |piece: &str| {
        let (codes, rest) = piece.split_once('m')?;
        let codes = codes.split(';').map(str::parse::<u8>).collect::<Result<Vec<_>, _>>().ok()?;
        let (mut left, mut written) = (&codes[..], Vec::new());
        while let [first, ..] = *left {
            let (used, code) = match *left {
                [38 | 48, 5, index @ ..8, ..] => (3, first - 8 + index),
                [38 | 48, 5, index @ ..16, ..] => (3, first + 44 + index),
                [38 | 48, ..] => return None,
                _ => (1, first),
            };
            written.push(code.to_string());
            left = &left[used..];
        }
        Some(format!("{}m{rest}", written.join(";")))
    };
    let mut pieces = text.split("\x1b[");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |all, piece| all + "\x1b[" + basic(piece).as_deref().unwrap_or(piece))
}

#[test]
fn only_the_first_16_colours_are_rewritten() {
    assert_eq!(
        with_basic_colors("1m\x1b[38;5;1;48;5;11mx\x1b[39;48;5;0m"),
        "1m\x1b[31;103mx\x1b[39;40m"
    );
    let others = "\x1b[38;5;16m\x1b[48;2;38;5;1m\x1b[3;4H38;5;1m";
    assert_eq!(with_basic_colors(others), others);
}
