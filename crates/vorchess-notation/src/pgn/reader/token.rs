//! Recognising the token that a piece of text starts with. Nothing here reads or remembers.

use super::window::{cut, first_line};
use crate::pgn::tags::{is_name_char, known};
use crate::pgn::{GameResult, MAX_TAG_BYTES, Nag, PgnErrorKind};
use crate::read::{is_dash, looks_like_ply};

/// Longer than any move: a longer word is refused by its start.
const LONGEST_WORD: usize = 64;
/// Enough to tell moves from prose. A whole file may stand on one line.
const CENSUS_TOKENS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A move number. `is_first` is for `1.`, with which a game may start.
    Number {
        is_first: bool,
    },
    /// A move, or else text that should not be there.
    Word,
    Result(GameResult, Option<usize>),
    Nag(Nag),
    /// `e.p.`, or dots or a check mark standing apart from their move.
    Filler,
    Open,
    Close,
    /// `{` or `;`.
    Comment,
    /// `[`.
    Tag,
    /// `}` or `]`.
    Stray,
    End,
}

/// The token that `text` starts with, and its length. `text` does not start with a space.
pub(super) fn token(text: &str) -> (Token, usize) {
    let Some(&first) = text.as_bytes().first() else { return (Token::End, 0) };
    match first {
        b'(' => (Token::Open, 1),
        b')' => (Token::Close, 1),
        b'{' | b';' => (Token::Comment, 1),
        b'[' => (Token::Tag, 1),
        b'}' | b']' => (Token::Stray, 1),
        b'*' => (Token::Result(GameResult::Unfinished, None), 1),
        b'0'..=b'9' => number(text).unwrap_or_else(|| symbol(text)),
        b'.' => (Token::Filler, 1),
        b'e' if text.starts_with("e.p") => (Token::Filler, 3),
        b'a'..=b'z' | b'A'..=b'Z' => (Token::Word, word(text).len()),
        _ => symbol(text),
    }
}

fn number(text: &str) -> Option<(Token, usize)> {
    let bytes = cut(text, LONGEST_WORD).as_bytes();
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let dots = bytes[digits..].iter().take_while(|&&byte| byte == b'.').count();
    let rest = &text[digits..];
    let is_number = match dots {
        0 => {
            let stands_alone = rest.chars().next().is_none_or(|c| is_space(c) || c == '…');
            stands_alone && bytes[0] != b'0' && after_spaced_dash(rest).is_none()
        }
        _ => !text.starts_with("0.5"),
    };
    let is_first = bytes[0] == b'1' && digits == 1 && dots <= 1 && !rest.starts_with('…');
    is_number.then_some((Token::Number { is_first }, digits + dots))
}

/// A token that starts with no letter and is no move number.
fn symbol(text: &str) -> (Token, usize) {
    if text.starts_with('…') {
        return (Token::Filler, '…'.len_utf8());
    }
    let symbol = word(text);
    // A result may be spaced out: `1 - 0`.
    let mut end = symbol.len();
    for _ in 0..2 {
        if let Some(rest) = after_spaced_dash(&text[end..]) {
            end = text.len() - rest.len() + word(rest).len();
        }
    }
    let result = |end| {
        GameResult::parse(&text[..end])
            .map(|(result, players)| (Token::Result(result, players), end))
    };
    let nag = || Nag::parse_all(symbol)?.first().map(|&(nag, length)| (Token::Nag(nag), length));
    result(end).or_else(|| result(symbol.len())).or_else(nag).unwrap_or_else(|| {
        let is_check_mark = matches!(symbol, "+" | "++" | "#");
        (if is_check_mark { Token::Filler } else { Token::Word }, symbol.len())
    })
}

/// A word's move, and the glyphs that are joined to it, as in `Qxd5?±`.
#[inline]
pub(super) fn split_glyphs(word: &str) -> (&str, Vec<(Nag, usize)>) {
    let is_sign = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '@' | ')');
    let bare = word.trim_end_matches(is_sign).len();
    if matches!(&word[bare..], "" | "+" | "#") {
        return (word, Vec::new());
    }
    // The signs may start with a check mark or a figurine, or be a null move.
    let starts = word.char_indices().map(|(at, _)| at).filter(|&at| at >= bare.max(2));
    let mut splits = starts.filter_map(|at| Some((&word[..at], Nag::parse_all(&word[at..])?)));
    splits.next().unwrap_or((word, Vec::new()))
}

/// Whether `text`, which follows a token, starts with what ends a game or lies beyond its end.
pub(super) fn ends_game(mut text: &str) -> bool {
    loop {
        let rest = text.trim_start_matches(is_space);
        let is_new_line = text[..text.len() - rest.len()].contains('\n');
        match token(rest) {
            (Token::End | Token::Tag | Token::Number { is_first: true }, _) => return true,
            (Token::Comment, _) => {
                let closer = if rest.starts_with('{') { '}' } else { '\n' };
                text = rest.split_once(closer).map_or("", |(_, after)| after);
            }
            (Token::Word, _) => return is_new_line && Census::of(first_line(rest)).moves == 0,
            _ => return false,
        }
    }
}

fn after_spaced_dash(text: &str) -> Option<&str> {
    const SPACES: [char; 2] = [' ', '\u{a0}'];
    let rest = text.strip_prefix(SPACES)?.strip_prefix(is_dash)?.strip_prefix(SPACES)?;
    rest.starts_with(['0', '1', '½']).then_some(rest)
}

/// Up to the next space or bracket, and at least one character.
fn word(text: &str) -> &str {
    let bytes = text.as_bytes();
    let mut end = text.ceil_char_boundary(1);
    while end < LONGEST_WORD {
        end += match bytes[end..] {
            [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9', ..] => 1,
            [] | [b' ' | b'\n', ..] => break,
            // A promotion: `e8(Q)`.
            [b'(', b'a'..=b'z' | b'A'..=b'Z', b')', ..] => 3,
            [b'(' | b')' | b'{' | b'}' | b'[' | b']' | b';' | b'$' | b'*', ..] => break,
            _ => match text[end..].chars().next() {
                Some(c) if !is_space(c) => c.len_utf8(),
                _ => break,
            },
        };
    }
    &text[..end]
}

/// Spaces of every width, commas between moves, and marks that editors leave in files.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\0' | '\x1a' | '\u{200b}' | '\u{feff}')
}

/// The name and value of the tag that `line` starts with, and its length.
pub(super) fn tag(line: &str) -> Result<(&str, String, usize), PgnErrorKind> {
    let is_long = line.len() > MAX_TAG_BYTES;
    let malformed = || if is_long { PgnErrorKind::TagTooLong } else { PgnErrorKind::Tag };
    let line = cut(line, MAX_TAG_BYTES);
    let (name, rest) = tag_name(line).ok_or_else(malformed)?;
    let quoted = rest.strip_prefix(is_quote).ok_or_else(malformed)?;
    let (value, rest) = standard_value(rest)
        .or_else(|| tag_value(quoted, Some('\\')))
        // A value such as "C:\" was written by someone who knew of no escapes.
        .or_else(|| tag_value(quoted, None))
        .ok_or_else(malformed)?;
    let value = if value.is_ascii() { value } else { value.replace('\u{a0}', " ") };
    Ok((name, value, line.len() - rest.len()))
}

/// A value as it is written: in straight quotes, with those inside escaped. Curly ones are text.
fn standard_value(text: &str) -> Option<(String, &str)> {
    let (mut value, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (plain, special) = rest.split_at(rest.bytes().position(|b| matches!(b, b'"' | b'\\'))?);
        value.push_str(plain);
        match special.as_bytes() {
            [b'\\', escaped @ (b'"' | b'\\'), ..] => value.push(char::from(*escaped)),
            _ => return Some((value, special.strip_prefix('"')?.trim_start().strip_prefix(']')?)),
        }
        rest = &special[2..];
    }
}

fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c| !is_name_char(c)).unwrap_or(inside.len()));
    (!name.is_empty()).then_some((name, rest.trim_start()))
}

/// The value runs to the first quote that a bracket follows, so it may hold unescaped quotes.
fn tag_value(text: &str, escape: Option<char>) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut rest = text;
    loop {
        let (plain, special) = rest.split_at(rest.find(|c| is_quote(c) || Some(c) == escape)?);
        value.push_str(plain);
        let mut chars = special.chars();
        let c = chars.next()?;
        if Some(c) == escape && chars.as_str().starts_with(['"', '\\']) {
            value.extend(chars.next());
        } else if let Some(after) =
            chars.as_str().trim_start().strip_prefix(']').filter(|_| is_quote(c))
        {
            return Some((value, after));
        } else {
            value.push(c);
        }
        rest = chars.as_str();
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

/// Whether a line starts with a tag, well formed or not, rather than with prose in brackets.
pub(super) fn starts_with_tag(line: &str) -> bool {
    // Skipping one of these for its missing quotes would change how the moves are read.
    let matters = |name| matches!(known(name), Some("Variant" | "HouseRules" | "FEN" | "Order"));
    tag_name(line).is_some_and(|(name, rest)| rest.starts_with(is_quote) || matters(name))
}

/// What a line holds before its first comment, tag or result, as far as its first words show.
#[derive(Default)]
pub(super) struct Census {
    starts_with_number: bool,
    has_result: bool,
    moves: usize,
    others: usize,
    /// The moves before the first word that is none.
    leading_moves: usize,
}

impl Census {
    pub(super) fn of(line: &str) -> Census {
        let starts_with_number = matches!(token(line).0, Token::Number { .. });
        let mut census = Census { starts_with_number, ..Census::default() };
        let mut rest = line;
        for _ in 0..CENSUS_TOKENS {
            let (found, length) = token(rest);
            match found {
                Token::End | Token::Comment | Token::Tag => return census,
                Token::Result(result, _) if result != GameResult::Unfinished => {
                    return Census { has_result: true, ..census };
                }
                // Before any move, a star is a bullet.
                Token::Result(..) if census.moves > 0 => return census,
                Token::Word if looks_like_ply(split_glyphs(&rest[..length]).0) => {
                    census.moves += 1;
                    census.leading_moves += usize::from(census.others == 0);
                }
                Token::Word => census.others += 1,
                _ => {}
            }
            rest = rest[length..].trim_start_matches(is_space);
        }
        census
    }

    /// Whether the line, met between games, starts a game without tags.
    pub(super) fn is_movetext(&self) -> bool {
        match self.starts_with_number {
            true => self.leading_moves >= 2 || self.moves >= self.others.max(1),
            false => self.leading_moves >= 3 || self.moves >= 1 && self.others == 0,
        }
    }

    /// Whether the line, met as a paragraph in a game that has had no result yet, may be prose.
    pub(super) fn may_be_prose(&self) -> bool {
        self.others > self.moves && (!self.has_result || self.moves == 0)
    }
}
