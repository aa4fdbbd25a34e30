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
