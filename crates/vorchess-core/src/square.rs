use std::fmt;
use std::str::FromStr;

/// T1: no file is called `x`, which marks captures.
const FILE_LETTERS: &[u8; 24] = b"abcdefghijklmnopqrstuvwy";

/// A space on any of the boards: a file and a rank, or the Vortex.
///
/// Rings are the ranks of a round board, and rank 0 is the Castle. Both coordinates count from 0.
/// [`Variant::contains`](crate::Variant::contains) tells whether a board has the square.
///
/// ```
/// use vorchess_core::Square;
///
/// let square: Square = "e2".parse()?;
/// assert_eq!((square.file(), square.rank()), (Some(4), Some(1)));
/// assert_eq!(Square::VORTEX.to_string(), "@");
/// # Ok::<(), vorchess_core::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The centre of a round board (V1).
    pub const VORTEX: Square = Square(u8::MAX);

    /// The square on `file` (below 24) and `rank` (below 8).
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 24 && rank < 8 { Some(Square::at(file, rank)) } else { None }
    }

    #[inline]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square(file << 3 | rank)
    }

    /// File and rank; the Vortex has neither.
    #[inline]
    pub const fn coords(self) -> Option<(u8, u8)> {
        if self.is_vortex() { None } else { Some((self.0 >> 3, self.0 & 7)) }
    }

    /// The file, from 0 for `a`.
    #[inline]
    pub fn file(self) -> Option<u8> {
        self.coords().map(|(file, _)| file)
    }

    /// The rank or ring, from 0 for the one called `1`.
    #[inline]
    pub fn rank(self) -> Option<u8> {
        self.coords().map(|(_, rank)| rank)
    }

    /// Whether this is the Vortex.
    #[inline]
    pub const fn is_vortex(self) -> bool {
        self.0 == u8::MAX
    }

    /// V2: `a1` is dark and colours alternate. The Vortex is not dark.
    pub fn is_dark(self) -> bool {
        self.coords().is_some_and(|(file, rank)| (file + rank) % 2 == 0)
    }

    /// The letter of a file: `a` to `w`, then `y`.
    #[inline]
    pub fn file_letter(file: u8) -> Option<char> {
        FILE_LETTERS.get(usize::from(file)).map(|&letter| char::from(letter))
    }

    /// The file with this lower-case letter.
    #[inline]
    pub const fn file_from_letter(letter: char) -> Option<u8> {
        match letter {
            'a'..='w' => Some(letter as u8 - b'a'),
            'y' => Some(23),
            _ => None,
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((file, rank)) = self.coords() else { return f.pad("@") };
        let name = [FILE_LETTERS[usize::from(file)], b'1' + rank];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a space is a letter and a digit, such as e2, or @ for the Vortex")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(name: &str) -> Result<Square, ParseSquareError> {
        match *name.as_bytes() {
            [b'@'] => Ok(Square::VORTEX),
            [letter, digit @ b'1'..=b'8'] => {
                Square::file_from_letter(char::from(letter.to_ascii_lowercase()))
                    .map(|file| Square::at(file, digit - b'1'))
                    .ok_or(ParseSquareError)
            }
            _ => Err(ParseSquareError),
        }
    }
}
