//! What a name may be, and when two are the same.

use unicode_normalization::UnicodeNormalization;

use crate::Error;

pub(crate) const MAX_NAME_LENGTH: usize = 80;

/// The text with composed accents, single plain spaces and none of the invisible marks that
/// come along when text is pasted.
pub(crate) fn tidy(text: &str) -> String {
    let invisible = |c: &char| {
        matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let visible: String = text.chars().filter(|c| !invisible(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name as it will be kept.
pub(crate) fn checked(text: &str) -> Result<String, Error> {
    let name = tidy(text);
    if name.is_empty() || name.chars().count() > MAX_NAME_LENGTH || name.contains(char::is_control)
    {
        return Err(Error::BadName(name.chars().take(MAX_NAME_LENGTH + 1).collect()));
    }
    Ok(name)
}

/// Equal for two spellings of one name.
pub(crate) fn key(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_ascii_lowercase();
    }
    tidy(text).to_lowercase().replace('’', "'")
}

/// As [`checked`], for a name that is new to an event: it must also show something.
pub(crate) fn visible(text: &str) -> Result<String, Error> {
    let name = checked(text)?;
    if appearance(&name).is_empty() { Err(Error::BadName(name)) } else { Ok(name) }
}

/// Equal for two names that differ only in letter case and in characters that show nothing.
/// Those stay in a name, since joiners shape scripts and emoji.
pub(crate) fn appearance(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    key(&name.replace(BLANKS, " ").replace(is_ignorable, ""))
}

/// Hangul fillers and the empty Braille cell: letters and a symbol that look like a space.
const BLANKS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];

/// Unicode's default ignorable code points, but for the [`BLANKS`].
fn is_ignorable(c: char) -> bool {
    matches!(u32::from(c),
        0xad | 0x34f | 0x61c | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
        | 0x202a..=0x202e | 0x2060..=0x206f | 0xfe00..=0xfe0f | 0xfeff | 0xfff0..=0xfff8
        | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}
