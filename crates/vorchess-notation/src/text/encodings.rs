//! The encodings other than UTF-8.

use std::io::Read;

use encoding_rs::WINDOWS_1252;

pub(super) type Unicode<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;

/// Drops a BOM, turns UTF-16 into UTF-8, and passes anything else through.
pub(super) fn unicode<R: Read>(source: R) -> Unicode<R> {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

pub(super) fn push_windows_1252(text: &mut String, bytes: &[u8]) {
    text.push_str(&WINDOWS_1252.decode_without_bom_handling(bytes).0);
}
