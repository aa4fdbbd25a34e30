//! When two names are one.

use unicode_normalization::UnicodeNormalization;
use unicode_security::{GeneralSecurityProfile, MixedScript};

pub(crate) const SHORTEST: usize = 2;
pub(crate) const LONGEST: usize = 30;
/// What a deleted account's seats are called.
pub(crate) const DELETED: &str = "Deleted player";
pub(crate) const ANONYMOUS: &str = "Anonymous";

/// The name without its case.
pub(crate) fn fold(name: &str) -> String {
    name.trim().nfkc().collect::<String>().to_uppercase().to_lowercase()
}

/// The name as it looks: by Unicode's table of confusable letters, and without case, accents or
/// anything between the letters.
pub(crate) fn skeleton(name: &str) -> String {
    let confuse = |text: &str| unicode_security::skeleton(text).collect::<String>();
    let name: String = name.nfkc().collect();
    let is_filler = |c: &char| matches!(c, '\u{115f}' | '\u{1160}');
    let letters = confuse(&confuse(&name).to_lowercase());
    let letters = letters.chars().filter(|c| c.is_alphanumeric() && !is_filler(c));
    // An `i` is an `I`, which looks like an `l`.
    letters.map(|c| if c == 'i' { 'l' } else { c }).collect()
}

/// The name as an account would have it, if it has only what one may have.
pub(crate) fn for_account(name: &str) -> Option<String> {
    let name: String = name.trim().nfc().collect();
    let fits = |c: char| {
        matches!(c, '-' | '_') || c.identifier_allowed() && (c.is_alphanumeric() || is_mark(c))
    };
    let is_sound = (SHORTEST..=LONGEST).contains(&name.chars().count())
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(fits)
        && name.is_single_script();
    is_sound.then_some(name)
}

fn is_mark(c: char) -> bool {
    unicode_normalization::char::is_combining_mark(c)
}

/// Whether the server itself gives such a name to seats.
pub(crate) fn is_reserved(name: &str) -> bool {
    let looks = skeleton(name);
    let numbered = ["Player", "Computer level"]
        .into_iter()
        .flat_map(|stem| (1..=8).map(move |number| format!("{stem} {number}")));
    let plain = [DELETED, ANONYMOUS, "Computer", "Guest"].map(str::to_owned);
    plain.into_iter().chain(numbered).any(|own| skeleton(&own) == looks)
}

#[test]
fn names_that_differ_by_case_or_look_alike_letters_are_one() {
    let are_one = |a, b| fold(a) == fold(b) || skeleton(a) == skeleton(b);
    for (a, b) in [
        ("Alice", "ALICE"),
        ("Alice", "\u{410}li\u{441}e"),
        ("Alice", "AIice"),
        ("Alice", "A1ice"),
        ("Alice", "Ａlice"),
        ("Alice", "Al\u{200b}ice "),
        ("Alice", "Al\u{3164}ice"),
        ("Tom", "T0rn"),
        ("TOM", "torn"),
        ("Zoë", "Zoe\u{308}"),
        ("Борис", "бОРИС"),
        ("Straße", "STRASSE"),
    ] {
        assert!(are_one(a, b), "{a} and {b}");
    }
    assert!(!are_one("Ann", "Anna") && !are_one("Борис", "Борна") && !are_one("王明", "王朋"));
    assert!(["Zoë", "Борис", "王明", "ann_2", "हिन्दी"].iter().all(|it| for_account(it).is_some()));
    let unfit = ["A", "a b", "<b>", "_ann", "\u{410}nn", "a\0b", &"a".repeat(31)];
    assert!(unfit.iter().all(|name| for_account(name).is_none()));
    assert!(is_reserved("anonym0us") && is_reserved("Computer_level_3") && !is_reserved("Ann"));
}
