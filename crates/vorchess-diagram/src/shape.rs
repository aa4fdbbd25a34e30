//! Arrows and circles that a person has drawn.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use vorchess_core::Square;

/// The colours that PGN has letters for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Brush {
    /// `G`
    Green,
    /// `R`
    Red,
    /// `B`
    Blue,
    /// `Y`
    Yellow,
}

impl Brush {
    const ALL: [Brush; 4] = [Brush::Green, Brush::Red, Brush::Blue, Brush::Yellow];

    fn letter(self) -> char {
        ['G', 'R', 'B', 'Y'][self as usize]
    }

    pub(crate) fn color(self) -> &'static str {
        ["#15781b", "#882020", "#003088", "#e68f00"][self as usize]
    }
}

/// An arrow, or a circle if it ends where it starts. It is read and printed as an entry of PGN's
/// `[%cal]` or `[%csl]`.
///
/// ```
/// use vorchess_diagram::{Brush, Shape};
///
/// let arrow: Shape = "Re5@".parse()?;
/// assert_eq!((arrow.brush, arrow.to.is_vortex()), (Brush::Red, true));
/// assert_eq!(Shape { to: arrow.from, ..arrow }.to_string(), "Re5");
/// # Ok::<(), vorchess_diagram::ParseShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Its colour.
    pub brush: Brush,
    /// Where it starts.
    pub from: Square,
    /// Where it ends.
    pub to: Square,
}

impl Shape {
    /// Whether it is a circle round one space.
    pub fn is_circle(self) -> bool {
        self.from == self.to
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.brush.letter(), self.from)?;
        if self.is_circle() { Ok(()) } else { write!(f, "{}", self.to) }
    }
}

impl FromStr for Shape {
    type Err = ParseShapeError;

    fn from_str(text: &str) -> Result<Shape, ParseShapeError> {
        let read = |brush: Brush| {
            let ends = text.strip_prefix(brush.letter())?;
            let (from, to) = ends.split_at_checked(if ends.starts_with('@') { 1 } else { 2 })?;
            let to = if to.is_empty() { from } else { to };
            Some(Shape { brush, from: from.parse().ok()?, to: to.parse().ok()? })
        };
        Brush::ALL.into_iter().find_map(read).ok_or(ParseShapeError)
    }
}

/// Text that describes no arrow or circle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseShapeError;

impl fmt::Display for ParseShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a shape is G, R, B or Y and then one space or two, such as Gd4 or Re2e4")
    }
}

impl Error for ParseShapeError {}
