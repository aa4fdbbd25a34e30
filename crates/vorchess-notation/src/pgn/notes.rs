use std::fmt;
use std::time::Duration;

/// What a record says about one ply, or about the game before its first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The comment before the move, as at the start of a variation.
    pub before: String,
    /// The comment after the move, without its `[%clk]` and `[%eval]`.
    pub comment: String,
    /// The annotation glyphs.
    pub nags: Vec<Nag>,
    /// `[%clk]`: the time that the mover has left, to the millisecond.
    pub clock: Option<Duration>,
    /// `[%eval]`: the value of the position after the move.
    pub eval: Option<Eval>,
    /// The depth of the search behind `eval`.
    pub depth: Option<u32>,
}

/// A numeric annotation glyph. It prints as PGN writes it, such as `$4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nag(pub u8);

const SYMBOLS: [(&str, u8); 20] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("⩲", 14),
    ("+=", 14),
    ("+/=", 14),
    ("⩱", 15),
    ("=+", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

/// Signs that are read but never shown: other spellings, and those that few fonts have.
const RARER_SYMBOLS: [(&str, u8); 16] = [
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("=/+", 15),
    ("+−", 18),
    ("+–", 18),
    ("−+", 19),
    ("–+", 19),
    ("⨀", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("=/∞", 44),
    ("⇆", 132),
    ("∆", 140),
];

impl Nag {
    /// `!`
    pub const GOOD: Nag = Nag(1);
    /// `?`
    pub const MISTAKE: Nag = Nag(2);
    /// `!!`
    pub const BRILLIANT: Nag = Nag(3);
    /// `??`
    pub const BLUNDER: Nag = Nag(4);
    /// `!?`
    pub const INTERESTING: Nag = Nag(5);
    /// `?!`
    pub const DUBIOUS: Nag = Nag(6);

    /// The sign that people write for the commonest glyphs, such as `??` or `±`.
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.iter().find(|&&(_, number)| number == self.0).map(|&(symbol, _)| symbol)
    }

    /// Reads `$4`, `??`, or signs that are joined, as in `?±`. Gives each with its length.
    pub(super) fn parse_all(mut text: &str) -> Option<Vec<(Nag, usize)>> {
        if let Some(number) = text.strip_prefix('$') {
            return Some(vec![(Nag(number.parse().ok()?), text.len())]);
        }
        let mut nags = Vec::new();
        while !text.is_empty() {
            let signs = SYMBOLS.iter().chain(&RARER_SYMBOLS);
            let &(sign, number) = signs
                .filter(|(sign, _)| text.starts_with(sign))
                .max_by_key(|(sign, _)| sign.len())?;
            // A sign that repeats is a line drawn across the page.
            if nags.contains(&(Nag(number), sign.len())) {
                return None;
            }
            nags.push((Nag(number), sign.len()));
            text = &text[sign.len()..];
        }
        Some(nags)
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

/// An engine's verdict, from White's side. It prints as `0.17` or `#-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Eval {
    /// White's lead in hundredths of a pawn.
    Centipawns(i32),
    /// White wins in so many moves, or if it is negative, loses.
    WinIn(i32),
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Eval::Centipawns(lead) => {
                let (sign, size) = (if lead < 0 { "-" } else { "" }, lead.unsigned_abs());
                write!(f, "{sign}{}.{:02}", size / 100, size % 100)
            }
            Eval::WinIn(moves) => write!(f, "#{moves}"),
        }
    }
}

impl Notes {
    pub(super) const NONE: Notes = Notes {
        before: String::new(),
        comment: String::new(),
        nags: Vec::new(),
        clock: None,
        eval: None,
        depth: None,
    };

    pub(super) fn add_nag(&mut self, nag: Nag) {
        if !self.nags.contains(&nag) {
            self.nags.push(nag);
        }
    }

    /// Takes in a comment that follows the move. Commands that it cannot read stay in the text.
    pub(super) fn add_comment(&mut self, mut text: &str) {
        let mut searched = 0;
        while let Some(close) = text[searched..].find(']').map(|offset| searched + offset) {
            let open = text[searched..close].rfind('[').map(|offset| searched + offset);
            match open.filter(|open| self.read_command(&text[open + 1..close]).is_some()) {
                Some(open) => {
                    append_words(&mut self.comment, &text[..open]);
                    (text, searched) = (&text[close + 1..], 0);
                }
                None => searched = close + 1,
            }
        }
        append_words(&mut self.comment, text);
    }

    fn read_command(&mut self, command: &str) -> Option<()> {
        match command.split_once(char::is_whitespace)? {
            ("%clk", time) if self.clock.is_none() => self.clock = Some(parse_clock(time.trim())?),
            ("%eval", value) if self.eval.is_none() => {
                let (value, depth) = match value.split_once(',') {
                    Some((value, depth)) => (value, Some(depth.trim().parse().ok()?)),
                    None => (value, None),
                };
                (self.eval, self.depth) = (Some(parse_eval(value.trim())?), depth);
            }
            _ => return None,
        }
        Some(())
    }

    /// The `[%eval]` and `[%clk]` that open the comment.
    pub(super) fn commands(&self) -> impl Iterator<Item = String> {
        let depth = self.depth.map(|depth| format!(",{depth}")).unwrap_or_default();
        let eval = self.eval.map(|eval| format!("[%eval {eval}{depth}]"));
        let clock = self.clock.map(|time| {
            let seconds = time.as_secs();
            let fraction = format!(".{:03}", time.subsec_millis());
            let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
            format!(
                "[%clk {}:{:02}:{:02}{fraction}]",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            )
        });
        eval.into_iter().chain(clock)
    }
}

/// Adds `text` to a comment, with one space between any two words.
pub(super) fn append_words(comment: &mut String, text: &str) {
    for word in text.split_whitespace() {
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}

fn parse_clock(text: &str) -> Option<Duration> {
    let (millis, whole) = thousandths(text)?;
    let mut fields = whole.split(':').map(|field| field.parse::<u32>().ok().map(u64::from));
    let (hours, minutes, seconds) = (fields.next()??, fields.next()??, fields.next()??);
    if fields.next().is_some() {
        return None;
    }
    Some(Duration::from_millis((hours * 3600 + minutes * 60 + seconds) * 1000 + millis))
}

fn parse_eval(text: &str) -> Option<Eval> {
    if let Some(moves) = text.strip_prefix('#') {
        return moves.parse().ok().map(Eval::WinIn);
    }
    // Not through `f64`, whose parser would add 15 KiB to the static site.
    let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
    let (millis, pawns) = thousandths(size.strip_prefix('+').unwrap_or(size))?;
    let pawns = pawns.parse::<i32>().ok().or((pawns.is_empty() && size.len() > 1).then_some(0));
    let pawns = pawns.filter(|pawns| (0..10_000_000).contains(pawns))?;
    Some(Eval::Centipawns(sign * (100 * pawns + (millis as i32 + 5) / 10)))
}

/// What follows the decimal point of `text`, if anything, and the text before it.
fn thousandths(text: &str) -> Option<(u64, &str)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let worths = fraction.bytes().zip([100, 10, 1]);
    let is_number = fraction.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| (worths.map(|(digit, worth)| u64::from(digit - b'0') * worth).sum(), whole))
}

#[test]
fn values_are_read_to_the_centipawn() {
    for (text, lead) in [("-1.5", -150), ("+0.125", 13), (".5", 50), ("3", 300), ("-0.004", 0)] {
        assert_eq!(parse_eval(text), Some(Eval::Centipawns(lead)), "{text}");
    }
    for text in ["", ".", "-", "--1", "1.x", "10000000", "inf"] {
        assert_eq!(parse_eval(text), None, "{text}");
    }
}
