//! Stands in for `encodings` where the host has decoded the text already.

pub(super) type Unicode<R> = R;

pub(super) fn unicode<R>(source: R) -> Unicode<R> {
    source
}

pub(super) fn push_windows_1252(text: &mut String, bytes: &[u8]) {
    text.push_str(&String::from_utf8_lossy(bytes));
}
