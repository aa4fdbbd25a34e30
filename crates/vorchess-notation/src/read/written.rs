//! What the text of a move says, before any position is consulted.

use vorchess_core::{Position, Role, Square, Variant, Wing};

/// Room for the longest spelling, such as `Pe7xd8=(Q)e.p.++!?`.
const LONGEST: usize = 20;

/// Piece letters of other languages that would otherwise pass for a pawn or its file.
const FOREIGN_LETTERS: [(&[u8], Role); 4] = [
    (b"DH", Role::Queen),
    (b"TW", Role::Rook),
    (b"AFGLS", Role::Bishop),
    (b"ACHJPS", Role::Knight),
];

pub(super) enum Written {
    Castling(Wing),
    Step(Step),
}

/// Any move but `O-O` and `O-O-O`.
pub(super) struct Step {
    /// The text in ASCII, without check marks and annotations.
    spelling: Spelling,
    /// The letters before the destination, in the case they were typed in.
    letters: [Option<u8>; 2],
    from_rank: Option<u8>,
    pub(super) to: Square,
    pub(super) promotion: Option<Role>,
}

/// What a move's text says is moving.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mover {
    Piece(Role),
    Portal,
    /// A long move names only the square.
    Anything,
}

/// One way to read the part of a move before its destination.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) mover: Mover,
    pub(super) file: Option<u8>,
    pub(super) rank: Option<u8>,
}

impl Origin {
    /// Whether what stands on `square` fits, whoever owns it.
    #[inline]
    pub(super) fn admits(&self, position: &Position, square: Square) -> bool {
        self.file.is_none_or(|file| square.file() == Some(file))
            && self.rank.is_none_or(|rank| square.rank() == Some(rank))
            && match self.mover {
                Mover::Piece(role) => position.piece_at(square).is_some_and(|p| p.role == role),
                Mover::Portal => position.portal_at(square).is_some(),
                Mover::Anything => true,
            }
    }
}

impl Written {
    pub(super) fn parse(text: &str) -> Option<Written> {
        let spelling = Spelling::of(text)?;
        let bytes = spelling.bytes();
        if let Some(wing) = castling(bytes) {
            return Some(Written::Castling(wing));
        }
        let (rest, promotion) = match bytes {
            [rest @ .., b'(', letter, b')'] | [rest @ .., letter @ (b'A'..=b'Z' | b'a'..=b'z')] => {
                let role = Role::from_letter(char::from(*letter))?;
                (strip_last(rest, b"=/"), Some(role))
            }
            _ => (bytes, None),
        };
        let (rest, to) = match rest {
            [rest @ .., b'@'] => (rest, Square::VORTEX),
            [rest @ .., letter, digit @ b'1'..=b'8'] => {
                (rest, Square::new(file(*letter)?, digit - b'1')?)
            }
            _ => return None,
        };
        let (rest, from_rank) = match strip_last(rest, b"xX-:") {
            [rest @ .., digit @ b'1'..=b'8'] if !rest.is_empty() => (rest, Some(digit - b'1')),
            rest => (rest, None),
        };
        let letters = match *rest {
            [] if !to.is_vortex() => [None, None],
            [letter] if file(letter).is_some() => [Some(letter), None],
            [piece, letter] if mover(piece).is_some() && file(letter).is_some() => {
                [Some(piece), Some(letter)]
            }
            _ => return None,
        };
        Some(Written::Step(Step { spelling, letters, from_rank, to, promotion }))
    }
}

impl Step {
    /// The readings of the origin, the one that keeps the letter case first.
    ///
    /// There can be two because `b`, and on a round board `k`, `n`, `p`, `q` and `r`, name files
    /// as well as pieces. A capital among small letters is only the piece, and two spaces in one
    /// case are only a long move.
    #[inline]
    pub(super) fn origins(&self, variant: Variant) -> [Option<Origin>; 2] {
        let rank = self.from_rank;
        let pawn = Mover::Piece(Role::Pawn);
        let letter = match self.letters {
            [None, _] => return [Some(Origin { mover: pawn, file: self.to.file(), rank }), None],
            [Some(piece), Some(letter)] => {
                return [
                    mover(piece).map(|mover| Origin { mover, file: file(letter), rank }),
                    None,
                ];
            }
            [Some(letter), None] => letter,
        };
        let file = file(letter);
        let is_file = file.is_some_and(|file| file < variant.files());
        let is_long = is_file && rank.is_some() && !self.has_initial_capital();
        let as_piece = mover(letter)
            .filter(|_| !is_long)
            .filter(|&mover| mover != Mover::Portal || variant.has_portals() || !is_file)
            .filter(|&mover| mover != pawn || letter == b'P' || !is_file)
            .map(|mover| Origin { mover, file: None, rank });
        let mover = if rank.is_some() { Mover::Anything } else { pawn };
        let as_file = (as_piece.is_none() || is_file && !self.has_initial_capital())
            .then_some(Origin { mover, file, rank });
        if letter.is_ascii_uppercase() { [as_piece, as_file] } else { [as_file, as_piece] }
    }

    /// Whether the text starts with a figurine, or with a capital that caps lock does not explain.
    #[inline]
    fn has_initial_capital(&self) -> bool {
        let bytes = self.spelling.bytes();
        self.spelling.has_figurine
            || bytes[0].is_ascii_uppercase()
                && (self.to.is_vortex()
                    || bytes.iter().any(|&b| b != b'x' && b.is_ascii_lowercase()))
    }

    /// The origins that the text would name in other languages, as `Cc3` names a knight in French.
    pub(super) fn foreign_origins(&self) -> impl Iterator<Item = Origin> {
        let is_long = self.from_rank.is_some() && !self.has_initial_capital();
        let letter = self.letters[0].filter(|_| !is_long && !self.spelling.has_figurine);
        let tables = letter.into_iter().flat_map(|letter| {
            FOREIGN_LETTERS.iter().filter(move |(letters, _)| letters.contains(&letter))
        });
        tables.map(|&(_, role)| Origin {
            mover: Mover::Piece(role),
            file: self.letters[1].and_then(file),
            rank: self.from_rank,
        })
    }

    /// Whether the first letter is beyond doubt, whatever the board and the position.
    #[inline]
    pub(super) fn has_one_reading(&self) -> bool {
        matches!(
            self.letters[0],
            None | Some(b'K' | b'Q' | b'R' | b'B' | b'N' | b'V' | b'a' | b'c'..=b'j')
        )
    }

    /// Whether the text names neither a whole space of origin nor a pawn.
    pub(super) fn is_short(&self) -> bool {
        self.from_rank.is_none() && self.letters[0] != Some(b'P')
    }

    /// Whether the text names a pawn's file although it neither captures nor leaves that file.
    pub(super) fn repeats_file(&self) -> bool {
        matches!(self.letters, [Some(letter), None] if letter != b'P' && file(letter) == self.to.file())
            && self.from_rank.is_none()
            && !self.spelling.bytes().iter().any(|byte| b"xX:".contains(byte))
    }

    /// Whether the text starts with a capital or figurine that names a piece.
    pub(super) fn names_piece(&self) -> bool {
        self.letters[0].is_some_and(|letter| letter.is_ascii_uppercase() && mover(letter).is_some())
    }

    pub(super) fn is_spelled(&self, short: &str) -> bool {
        self.spelling.bytes() == short.as_bytes()
    }
}

struct Spelling {
    buffer: [u8; LONGEST],
    len: usize,
    has_figurine: bool,
}

impl Spelling {
    fn of(text: &str) -> Option<Spelling> {
        let mut spelling = Spelling { buffer: [0; LONGEST], len: 0, has_figurine: false };
        for c in text.chars() {
            let byte = match c {
                '!'..='~' => c as u8,
                '♔'..='♟' => {
                    spelling.has_figurine |= spelling.len == 0;
                    b"KQRBNP"[(c as usize - '♔' as usize) % 6]
                }
                '×' => b'x',
                '†' | '‡' => b'+',
                '\u{fe0e}' | '\u{fe0f}' => continue,
                _ if c.is_whitespace() => continue,
                _ if is_dash(c) => b'-',
                _ => return None,
            };
            *spelling.buffer.get_mut(spelling.len)? = byte;
            spelling.len += 1;
        }
        spelling.len = without_suffixes(spelling.bytes()).len();
        Some(spelling)
    }

    fn bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}

fn without_suffixes(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b'+' | b'#' | b'!' | b'?']
    | [rest @ .., b'e', b'.', b'p', b'.']
    | [rest @ .., b'e', b'.', b'p']
    | [rest @ .., b'e', b'p'] = text
    {
        text = rest;
    }
    text
}

fn castling(text: &[u8]) -> Option<Wing> {
    if !text.iter().all(|byte| matches!(byte, b'O' | b'o' | b'0' | b'-')) {
        return None;
    }
    match text.iter().filter(|&&byte| byte != b'-').count() {
        2 => Some(Wing::King),
        3 => Some(Wing::Queen),
        _ => None,
    }
}

fn strip_last<'a>(text: &'a [u8], any_of: &[u8]) -> &'a [u8] {
    match text {
        [rest @ .., last] if any_of.iter().any(|byte| byte == last) => rest,
        _ => text,
    }
}

fn file(letter: u8) -> Option<u8> {
    Square::file_from_letter(char::from(letter.to_ascii_lowercase()))
}

fn mover(letter: u8) -> Option<Mover> {
    match letter {
        b'V' | b'v' => Some(Mover::Portal),
        _ => Role::from_letter(char::from(letter)).map(Mover::Piece),
    }
}

/// The hyphen, and what word processors turn it into.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}
