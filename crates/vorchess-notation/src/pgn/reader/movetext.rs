//! Building the tree of one game from its tokens.

use std::io::Read;
use std::mem;

use super::scanner::{Refusal, Scanner};
use super::token::{self, Census, Token};
use crate::pgn::notes::append_words;
use crate::pgn::{GameResult, MAX_COMMENT_BYTES, MAX_GAME_COMMENT_BYTES, MAX_NESTING, MAX_PLIES};
use crate::pgn::{Nag, NodeId, Notes, PgnErrorKind, Place, Record};
use crate::read::play_ply;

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
        }
    }

    /// Reads up to the game's result, which stays next, or to whatever else ends it.
    pub(super) fn read(mut self) -> Result<(), Refusal> {
        loop {
            let (token, length) = self.scanner.peek();
            match token {
                Token::End => break,
                Token::Result(..) if self.open.is_empty() => break,
                Token::Tag if token::starts_with_tag(self.scanner.window.line()) => break,
                Token::Number { is_first: true } if self.starts_another_game() => break,
                Token::Number { .. } | Token::Filler | Token::Result(..) => {}
                Token::Word | Token::Tag => match self.ply(length) {
                    Ok(()) => {}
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
            self.scanner.take(length);
        }
        if !self.open.is_empty() {
            return Err(Box::new((self.opened_at, PgnErrorKind::UnclosedVariation)));
        }
        self.settle_waiting();
        Ok(())
    }

    fn ply(&mut self, length: usize) -> Result<(), Refusal> {
        let word = &self.scanner.window.rest()[..length];
        let added = match play_ply(self.record.position(self.node), word) {
            _ if self.plies == MAX_PLIES => Err(PgnErrorKind::TooManyPlies),
            Err(_) if matches!(word, "--" | "Z0" | "0000" | "@@@@") => Err(PgnErrorKind::NullMove),
            Err(error) => Err(PgnErrorKind::Move(error)),
            Ok((ply, next)) => Ok(self.record.append(self.node, ply, next)),
        };
        let nag =
            word.ends_with(['!', '?']).then(|| &word[word.trim_end_matches(['!', '?']).len()..]);
        let nag = nag.and_then(Nag::parse);
        self.node = added.map_err(|kind| self.scanner.refuse(length, kind))?;
        self.plies += 1;
        if mem::replace(&mut self.last, Last::Ply) != Last::Ply && self.waiting != Notes::NONE {
            *self.record.notes_mut(self.node) = mem::take(&mut self.waiting);
        }
        if let Some(nag) = nag {
            self.nag(nag);
        }
        Ok(())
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
        self.scanner.read_comment(room.min(MAX_GAME_COMMENT_BYTES - self.comment_bytes))?;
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
