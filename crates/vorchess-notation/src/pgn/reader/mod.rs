//! Finding the games in a file, and finding the next one after a bad one.

mod header;
mod movetext;
mod null_move;
mod scanner;
mod token;
mod window;

use std::io::Read;
use std::mem;
use std::str::FromStr;

use vorchess_core::{HouseRules, Position, Variant};

use super::notes::append_words;
use super::write::variant_tag;
use super::{GameResult, MAX_COMMENT_BYTES, NodeId, PgnError, PgnErrorKind, Place, Record, Ruling};
use header::Header;
use movetext::Movetext;
use scanner::{Refusal, Scanner};
use token::{Census, Token};

/// The games of a PGN file, one at a time, in memory that does not grow with the file.
///
/// It reads every encoding that [`Decoder`](crate::text::Decoder) does, gzipped or not, and
/// passes over prose between games. A game that is wrong, or past a limit such as 100,000 plies,
/// is an error, and reading goes on with the next.
///
/// ```
/// use vorchess_core::Variant;
/// use vorchess_notation::pgn::Reader;
///
/// let file = "Club night\n\n1. e4 l4 2. Ke3 *\n\n1. d3 i3 1/2-1/2\n";
/// let mut games = Reader::new(file.as_bytes()).with_variant(Variant::VorChess);
/// assert_eq!(
///     games.next().unwrap().unwrap_err().to_string(),
///     "game 1, line 3, column 13: Ke3 is not legal: a king cannot move from e1 to e3 (rule V4)"
/// );
/// assert_eq!(games.next().unwrap()?.main_line().count(), 2);
/// assert!(games.next().is_none());
/// # Ok::<(), vorchess_notation::pgn::PgnError>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    scanner: Scanner<R>,
    untagged: Variant,
    untagged_house_rules: HouseRules,
    games: u64,
    has_variant_tag: bool,
    /// The part of the game being read, or of the last one if that was refused.
    part: Part,
    /// The comments before the game's first move.
    preface: String,
    /// The last usual start position, which is cheaper to copy than to set up.
    usual_start: Position,
    /// For [`PgnError::record_without_signal`].
    without_signal: Option<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Tags,
    Moves,
    Done,
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which needs no buffering of its own.
    pub fn new(source: R) -> Reader<R> {
        Reader {
            scanner: Scanner::new(source),
            untagged: Variant::Chess,
            untagged_house_rules: HouseRules::NONE,
            games: 0,
            has_variant_tag: false,
            part: Part::Done,
            preface: String::new(),
            usual_start: Position::new(Variant::Chess),
            without_signal: None,
        }
    }

    /// Sets the variant of games that have no `Variant` tag, which is otherwise chess.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Reader<R> {
        Reader { untagged: variant, ..self }
    }

    /// Sets the house rules of games that have no `HouseRules` tag, which otherwise have none.
    #[must_use]
    pub fn with_house_rules(self, house_rules: HouseRules) -> Reader<R> {
        Reader { untagged_house_rules: house_rules, ..self }
    }

    /// Passes over prose. Returns whether a game is next.
    fn find_game(&mut self) -> bool {
        self.preface.clear();
        loop {
            let (token, _) = self.scanner.peek();
            if self.scanner.window.rest().starts_with('{')
                && self.scanner.closing_brace(1).is_some()
            {
                // Outside a game, too much comment is prose like any other.
                let _ = self.read_preface();
                self.scanner.finish_comment();
                continue;
            }
            let line = self.scanner.window.line();
            match token {
                Token::End => return false,
                Token::Tag if token::starts_with_tag(line) => return true,
                Token::Word | Token::Number { .. } if Census::of(line).is_movetext() => {
                    return true;
                }
                // A game may start in the middle of a line when files have been joined.
                _ => match line
                    .match_indices('[')
                    .find(|&(at, _)| at > 0 && line[at..].starts_with("[Event \""))
                {
                    Some((at, _)) if token != Token::Comment => self.scanner.take(at),
                    _ => self.scanner.skip_line(),
                },
            }
        }
    }

    fn read_preface(&mut self) -> Result<(), Refusal> {
        self.scanner.read_comment(MAX_COMMENT_BYTES.saturating_sub(self.preface.len()))?;
        append_words(&mut self.preface, &self.scanner.comment);
        Ok(())
    }

    fn read_game(&mut self) -> Result<Record, Refusal> {
        self.part = Part::Tags;
        let mut header = Header::default();
        let has_moves = loop {
            match self.scanner.peek() {
                (Token::Tag, _) if header.read_tag(&mut self.scanner)? => {}
                (Token::Tag, _) => break false,
                (Token::Comment, _) => self.read_preface()?,
                (Token::Word, length) if self.is_among_tags() => {
                    return Err(self.scanner.refuse(length, PgnErrorKind::Tag));
                }
                _ => break true,
            }
        };
        self.part = if has_moves { Part::Moves } else { Part::Done };
        let named = header.variant()?;
        self.has_variant_tag = named.is_some();
        let ruleset = header.ruleset(named.unwrap_or(self.untagged), self.untagged_house_rules)?;
        let start = header.start(ruleset)?.unwrap_or_else(|| {
            if self.usual_start.ruleset() != ruleset {
                self.usual_start = Position::start(ruleset);
            }
            self.usual_start.clone()
        });
        if let (Token::Number { is_first: false }, length) = self.scanner.peek()
            && header.tags.iter().len() == 0
        {
            return Err(self.scanner.refuse(length, PgnErrorKind::MidGame));
        }
        let mut record = Record::with_tags(start, header.tags);
        if !self.preface.is_empty() {
            record.notes_mut(NodeId::ROOT).add_comment(&self.preface);
        }
        record.ruling = record.tags.get("Result").and_then(Ruling::parse);
        let signal =
            if has_moves { Movetext::new(&mut self.scanner, &mut record).read()? } else { None };
        let ending = self.read_result(&mut record, header.result_place);
        let Some(refusal) = signal else { return ending.map(|()| record) };
        let is_finished = ending.is_ok() && record.result != GameResult::Unfinished;
        self.without_signal = is_finished.then_some(record);
        Err(refusal)
    }

    /// Whether what is next is no moves and has a tag on the line below, as a damaged tag would.
    fn is_among_tags(&mut self) -> bool {
        let window = &mut self.scanner.window;
        Census::of(window.line()).may_be_prose()
            && window.far_ahead().lines().nth(1).is_some_and(token::starts_with_tag)
    }

    /// Settles the result from the token that may be next, the tag, or else the board.
    fn read_result(&mut self, record: &mut Record, tag_place: Place) -> Result<(), Refusal> {
        let variant = record.variant();
        let suits =
            |players: Option<usize>| players.is_none_or(|count| count == variant.players().len());
        let ruled = record.ruling.map(Ruling::as_result);
        let tagged = ruled.or_else(|| record.tags.get("Result").and_then(GameResult::parse));
        let stated = match self.scanner.peek() {
            (Token::Result(_, players), length) if !suits(players) => {
                return Err(self.scanner.refuse(length, PgnErrorKind::ResultPlayers(variant)));
            }
            _ if tagged.is_some_and(|(_, players)| !suits(players)) => {
                return Err(Box::new((tag_place, PgnErrorKind::ResultPlayers(variant))));
            }
            (Token::Result(result, _), length) => {
                let result = match (result, tagged.map_or(result, |(tagged, _)| tagged)) {
                    (GameResult::Unfinished, known) => known,
                    (known, GameResult::Unfinished) if ruled.is_none() => known,
                    (_, tagged) if tagged == result => result,
                    (_, tagged) => {
                        record.result = tagged;
                        let kind = PgnErrorKind::ResultConflict(record.result_text());
                        return Err(self.scanner.refuse(length, kind));
                    }
                };
                self.scanner.take(length);
                self.read_afterword(record)?;
                Some(result)
            }
            (Token::Word | Token::Nag(_), length) if ruled.is_some() => {
                self.scanner.take(length);
                self.read_afterword(record)?;
                tagged.map(|(result, _)| result)
            }
            _ => tagged.map(|(result, _)| result),
        };
        record.result = stated.unwrap_or_else(|| record.game_at(record.end()).outcome().into());
        for (name, canonical) in
            [("Result", record.result_text()), ("Variant", variant_tag(variant))]
        {
            if record.tags.get(name).is_some_and(|typed| typed != canonical) {
                record.tags.set(name, canonical);
            }
        }
        self.part = Part::Done;
        Ok(())
    }

    /// A comment on the same line as the result belongs to the last move.
    fn read_afterword(&mut self, record: &mut Record) -> Result<(), Refusal> {
        // Peeking further would wait for the next game when the source is a pipe.
        if self.scanner.window.ahead().trim_start_matches(' ').starts_with('{') {
            self.scanner.peek();
            let notes = record.notes_mut(record.end());
            self.scanner.read_comment(MAX_COMMENT_BYTES.saturating_sub(notes.comment.len()))?;
            notes.add_comment(&self.scanner.comment);
        }
        Ok(())
    }

    /// Passes over what is left of a refused game.
    fn skip_rest(&mut self) {
        self.scanner.finish_comment();
        let mut part = mem::replace(&mut self.part, Part::Done);
        let mut has_skipped_moves = false;
        while part != Part::Done {
            let (token, length) = self.scanner.peek();
            match token {
                Token::End => return,
                Token::Tag if part == Part::Tags => match token::tag(self.scanner.window.line()) {
                    Ok((_, _, length)) => self.scanner.take(length),
                    Err(_) => self.scanner.skip_line(),
                },
                Token::Tag if token::starts_with_tag(self.scanner.window.line()) => return,
                Token::Number { is_first: true } if has_skipped_moves && self.scanner.gap >= 2 => {
                    return;
                }
                Token::Comment => {
                    // One complaint about a game is enough.
                    let _ = self.scanner.read_comment(MAX_COMMENT_BYTES);
                    self.scanner.finish_comment();
                }
                _ if part == Part::Tags && self.is_among_tags() => self.scanner.skip_line(),
                _ => {
                    self.scanner.take(length);
                    has_skipped_moves = true;
                    part = Part::Moves;
                    let ends_line = matches!(token, Token::Result(..))
                        && self.scanner.window.line().trim().is_empty();
                    if ends_line {
                        return;
                    }
                }
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        // Not done as soon as a game is refused, so that the refusal does not wait for it.
        self.skip_rest();
        let mut game = self.find_game().then(|| self.read_game());
        // A game that a failure has cut short must not pass for a whole one.
        if let Some(failure) = self.scanner.window.failure.take() {
            game = Some(Err(self.scanner.refuse(0, PgnErrorKind::Io(failure))));
            self.without_signal = None;
        }
        self.games += u64::from(game.is_some());
        game.map(|game| {
            game.map_err(|refusal| {
                PgnError::new(self.games, refusal.0, refusal.1)
                    .with_variant_assumed(!self.has_variant_tag)
                    .with_record_without_signal(self.without_signal.take())
            })
        })
    }
}

/// Reads the first game of the text. One without a `Variant` tag is chess.
impl FromStr for Record {
    type Err = PgnError;

    fn from_str(text: &str) -> Result<Record, PgnError> {
        Reader::new(text.as_bytes()).next().unwrap_or_else(|| {
            Err(PgnError::new(
                1,
                Place { line: 1, column: 1, ..Place::default() },
                PgnErrorKind::NoGame,
            ))
        })
    }
}
