//! Building the tree of one game from its tokens.

use std::io::Read;
use std::mem;

use super::null_move::{copy_variation, is_null_move};
use super::scanner::{Refusal, Scanner};
use super::token::{self, Census, Token};
use crate::pgn::notes::append_words;
use crate::pgn::{GameResult, MAX_COMMENT_BYTES, MAX_GAME_COMMENT_BYTES, MAX_NESTING, MAX_PLIES};
use crate::pgn::{Nag, NodeId, Notes, PgnErrorKind, Place, Record, Ruling};
use crate::read::play_ply;
use crate::san;

pub(super) struct Movetext<'a, R> {
    scanner: &'a mut Scanner<R>,
    record: &'a mut Record,
    /// The node that the next ply follows.
    node: NodeId,
    /// For each open variation, the node to go on from after it.
    open: Vec<NodeId>,
    /// Where the outermost open variation starts.
    opened_at: Place,
    /// What came last. It decides which ply a comment belongs to.
    last: Last,
    /// Notes that wait for the next ply.
    waiting: Notes,
    plies: usize,
    comment_bytes: usize,
    follows_number: bool,
    /// The refusal of a king move that may only signal the result, if no other move follows.
    signal: Option<Refusal>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Ply,
    Open,
    Close,
}

impl<'a, R: Read> Movetext<'a, R> {
    pub(super) fn new(scanner: &'a mut Scanner<R>, record: &'a mut Record) -> Movetext<'a, R> {
        Movetext {
            scanner,
            record,
            node: NodeId::ROOT,
            open: Vec::new(),
            opened_at: Place::default(),
            last: Last::Ply,
            waiting: Notes::default(),
            plies: 0,
            comment_bytes: 0,
            follows_number: false,
            signal: None,
        }
    }

    /// Reads up to the game's result, which stays next, or to whatever else ends it.
    ///
    /// Gives the refusal of a last move that an electronic board may have taken from a signal.
    pub(super) fn read(mut self) -> Result<Option<Refusal>, Refusal> {
        match self.read_tokens() {
            Ok(()) => Ok(self.signal),
            Err(refusal) => Err(self.signal.unwrap_or(refusal)),
        }
    }

    fn read_tokens(&mut self) -> Result<(), Refusal> {
        loop {
            let (token, length) = self.scanner.peek();
            match token {
                Token::End => break,
                Token::Result(..) if self.open.is_empty() => break,
                Token::Word | Token::Nag(_) if self.is_at_ruling(length) => break,
                Token::Tag if token::starts_with_tag(self.scanner.window.line()) => break,
                Token::Number { is_first: true } if self.starts_another_game() => break,
                Token::Number { .. } | Token::Filler | Token::Result(..) => {}
                Token::Word | Token::Tag => match self.ply(length) {
                    Ok(()) => {}
                    Err(_) if self.is_at_null_move(length) && !self.open.is_empty() => {
                        self.keep_as_comment()?;
                        continue;
                    }
                    Err(refusal) if self.is_at_signal(length, &refusal) => {
                        self.signal.get_or_insert(refusal);
                    }
                    Err(refusal) if self.is_at_prose() => {
                        self.pass_prose(refusal)?;
                        break;
                    }
                    Err(refusal) => return Err(refusal),
                },
                Token::Nag(nag) => self.nag(nag),
                Token::Open => self.open()?,
                Token::Close => self.close()?,
                Token::Stray => return Err(self.scanner.refuse(1, PgnErrorKind::StrayBracket)),
                Token::Comment => {
                    self.comment()?;
                    continue;
                }
            }
            self.follows_number = matches!(token, Token::Number { .. });
            self.scanner.take(length);
        }
        if !self.open.is_empty() {
            return Err(Box::new((self.opened_at.clone(), PgnErrorKind::UnclosedVariation)));
        }
        self.settle_waiting();
        Ok(())
    }

    fn ply(&mut self, length: usize) -> Result<(), Refusal> {
        let (word, nags) = token::split_glyphs(&self.scanner.window.rest()[..length]);
        let added = match play_ply(self.record.position(self.node), word) {
            _ if self.plies == MAX_PLIES => Err(PgnErrorKind::TooManyPlies),
            Err(_) if is_null_move(word) => Err(PgnErrorKind::NullMove),
            Err(error) => Err(PgnErrorKind::Move(error)),
            // If the game goes on, the king move was a fault like any other.
            Ok(_) if self.signal.is_some() => {
                let goes_on = !is_king_to_centre(word);
                return self.signal.take_if(|_| goes_on).map_or(Ok(()), Err);
            }
            Ok((ply, next)) => Ok(self.record.append(self.node, ply, next)),
        };
        self.node = added.map_err(|kind| self.scanner.refuse(length, kind))?;
        self.plies += 1;
        if mem::replace(&mut self.last, Last::Ply) != Last::Ply && self.waiting != Notes::NONE {
            *self.record.notes_mut(self.node) = mem::take(&mut self.waiting);
        }
        for (nag, _) in nags {
            self.nag(nag);
        }
        Ok(())
    }

    /// Whether the `Result` tag's ruling is next. Before the game's end, `0-0` is castling.
    fn is_at_ruling(&mut self, length: usize) -> bool {
        self.record.ruling.is_some()
            && self.open.is_empty()
            && !(self.follows_number && self.plies > 0)
            && Ruling::parse(&self.scanner.window.rest()[..length]) == self.record.ruling
            && token::ends_game(&self.scanner.window.far_ahead()[length..])
    }

    fn is_at_null_move(&self, length: usize) -> bool {
        is_null_move(token::split_glyphs(&self.scanner.window.rest()[..length]).0)
    }

    fn is_at_signal(&self, length: usize, refusal: &Refusal) -> bool {
        matches!(refusal.1, PgnErrorKind::Move(_))
            && self.open.is_empty()
            && !self.record.variant().is_round()
            && is_king_to_centre(&self.scanner.window.rest()[..length])
    }

    /// Makes a comment of the rest of the variation, from the null move that is next.
    fn keep_as_comment(&mut self) -> Result<(), Refusal> {
        let previous = self.record.parent(self.node).map(|node| self.record.position(node));
        let mut text = san::number(previous, self.record.position(self.node));
        // The comment follows this line's last move or, if it has none, the move that it replaces.
        let is_whole = self.last == Last::Open;
        let holder = self.open.last().copied().filter(|_| is_whole).unwrap_or(self.node);
        let taken = self.record.notes(holder).comment.len() + self.waiting.before.len();
        let room = MAX_COMMENT_BYTES.saturating_sub(taken + "() ".len());
        copy_variation(self.scanner, &mut text, room.min(self.room_in_game()))?;
        self.comment_bytes += text.len();
        append_words(&mut self.waiting.before, &text);
        if is_whole {
            self.waiting.before = format!("({})", self.waiting.before);
        }
        Ok(())
    }

    fn room_in_game(&self) -> usize {
        MAX_GAME_COMMENT_BYTES - self.comment_bytes
    }

    fn nag(&mut self, nag: Nag) {
        match self.last {
            Last::Open => self.waiting.add_nag(nag),
            Last::Ply | Last::Close => self.record.notes_mut(self.node).add_nag(nag),
        }
    }

    fn comment(&mut self) -> Result<(), Refusal> {
        let so_far = match self.last {
            Last::Ply => self.record.notes(self.node).comment.len(),
            Last::Open | Last::Close => self.waiting.before.len(),
        };
        let room = MAX_COMMENT_BYTES.saturating_sub(so_far);
        self.scanner.read_comment(room.min(self.room_in_game()))?;
        let text = &self.scanner.comment;
        self.comment_bytes += text.len();
        match self.last {
            Last::Ply => self.record.notes_mut(self.node).add_comment(text),
            Last::Open | Last::Close => append_words(&mut self.waiting.before, text),
        }
        Ok(())
    }

    fn open(&mut self) -> Result<(), Refusal> {
        let Some(parent) = self.record.parent(self.node).filter(|_| self.last != Last::Open) else {
            return Err(self.scanner.refuse(1, PgnErrorKind::EarlyVariation));
        };
        match self.open.len() {
            0 => self.opened_at = self.scanner.window.place(0..1),
            MAX_NESTING => return Err(self.scanner.refuse(1, PgnErrorKind::TooDeep)),
            _ => {}
        }
        self.open.push(mem::replace(&mut self.node, parent));
        self.last = Last::Open;
        Ok(())
    }

    fn close(&mut self) -> Result<(), Refusal> {
        let Some(resumed) = self.open.pop() else {
            return Err(self.scanner.refuse(1, PgnErrorKind::StrayBracket));
        };
        if self.last == Last::Open {
            // A variation of nothing but comment speaks of the move that it follows.
            self.node = resumed;
        }
        self.settle_waiting();
        (self.node, self.last) = (resumed, Last::Close);
        Ok(())
    }

    /// Gives a comment that no ply has followed to the ply before it.
    fn settle_waiting(&mut self) {
        let waiting = mem::take(&mut self.waiting);
        if !waiting.before.is_empty() {
            self.record.notes_mut(self.node).add_comment(&waiting.before);
        }
    }

    /// Whether the `1.` that is next opens a game without tags, after one without a result.
    fn starts_another_game(&self) -> bool {
        let has_moved_on =
            self.record.position(self.node).move_number() > self.record.start().move_number();
        self.scanner.gap > 0 && self.open.is_empty() && has_moved_on
    }

    /// Whether the word that is next may open prose after a game without a result.
    fn is_at_prose(&mut self) -> bool {
        let is_paragraph = self.scanner.gap >= 2 && self.open.is_empty() && self.plies > 0;
        let line = self.scanner.window.line();
        let first_word = line.split_whitespace().next().unwrap_or_default();
        is_paragraph
            && !first_word.contains(|c: char| c.is_ascii_digit() || c == '@')
            && Census::of(line).may_be_prose()
    }

    /// Skips to the next game. If this one goes on instead, the prose was a fault after all.
    fn pass_prose(&mut self, refusal: Refusal) -> Result<(), Refusal> {
        loop {
            self.scanner.skip_line();
            let (token, _) = self.scanner.peek();
            let line = self.scanner.window.line();
            match token {
                Token::End => return Ok(()),
                Token::Tag if token::starts_with_tag(line) => return Ok(()),
                Token::Result(result, _) if result != GameResult::Unfinished => {
                    return Err(refusal);
                }
                Token::Number { is_first: true } if Census::of(line).is_movetext() => return Ok(()),
                _ if Census::of(line).is_movetext() => return Err(refusal),
                _ => {}
            }
        }
    }
}

fn is_king_to_centre(word: &str) -> bool {
    let square = word.trim_end_matches(['+', '#']).strip_prefix('K');
    square.is_some_and(|it| matches!(it.trim_start_matches('x'), "d4" | "e4" | "d5" | "e5"))
}
