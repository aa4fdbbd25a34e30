//! Compressed files.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

const READS_GZIP: bool = !cfg!(all(feature = "plain-text", target_family = "wasm"));

/// How the files start that are compressed in a way that is not read.
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"PK\x03\x04", "zip"),
    (b"7z\xbc\xaf", "7-Zip"),
];

/// Whether a file that starts with these bytes is gzipped.
pub fn is_gzip(start: &[u8]) -> bool {
    // A pipe may give the first byte alone, and no text starts with it.
    matches!(start, [0x1f] | [0x1f, 0x8b, ..])
}

/// Reads a file as it is or, if it is gzipped, what it holds. Other compressed files are an error
/// that names their format.
#[derive(Debug)]
pub struct Unpacker<R> {
    plain: Option<BufReader<R>>,
    gzip: Option<MultiGzDecoder<BufReader<R>>>,
    has_started: bool,
}

impl<R: Read> Unpacker<R> {
    /// Unpacks `source`, which needs no buffering of its own.
    pub fn new(source: R) -> Unpacker<R> {
        Unpacker { plain: Some(BufReader::new(source)), gzip: None, has_started: false }
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(source) = self.plain.as_mut().filter(|_| !self.has_started) {
            let start = source.fill_buf()?;
            if let Some((_, name)) = OTHER_FORMATS.iter().find(|(it, _)| start.starts_with(it)) {
                let message = format!("it is compressed with {name}: unpack it, or use gzip");
                return Err(io::Error::new(io::ErrorKind::Unsupported, message));
            }
            self.has_started = true;
            if READS_GZIP && is_gzip(start) {
                self.gzip = self.plain.take().map(MultiGzDecoder::new);
            }
        }
        match (&mut self.plain, &mut self.gzip) {
            (Some(plain), _) => plain.read(buffer),
            (_, Some(gzip)) if READS_GZIP => gzip.read(buffer).map_err(explain),
            _ => Ok(0),
        }
    }
}

fn explain(error: io::Error) -> io::Error {
    match error.kind() {
        kind @ (io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput) => {
            io::Error::new(kind, "the gzipped file is damaged or cut short")
        }
        _ => error,
    }
}
