//! Pictures made of characters.

mod canvas;
mod grid;
mod round;
mod signs;

use crate::Diagram;

/// What the terminal can show, and which form of a round board is wanted.
///
/// ```
/// use vorchess_core::{Position, Variant};
/// use vorchess_diagram::{Diagram, TextStyle};
///
/// let style = TextStyle::ASCII.unicode(true).unrolled(true);
/// let text = Diagram::new(&Position::new(Variant::VorChess3)).text(style);
/// assert!(text.contains("~♚"), "Red is not told by colour alone");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TextStyle {
    unicode: bool,
    color: bool,
    unrolled: bool,
    max_rows: Option<usize>,
}

impl TextStyle {
    /// Plain ASCII without colour, round boards drawn round.
    pub const ASCII: TextStyle =
        TextStyle { unicode: false, color: false, unrolled: false, max_rows: None };

    /// Whether to use chess figurines and line-drawing characters.
    pub const fn unicode(self, unicode: bool) -> TextStyle {
        TextStyle { unicode, ..self }
    }

    /// Whether to paint the board with the escape codes of a 256-colour terminal.
    pub const fn color(self, color: bool) -> TextStyle {
        TextStyle { color, ..self }
    }

    /// Whether to draw a round board as a table, with rings as rows.
    pub const fn unrolled(self, unrolled: bool) -> TextStyle {
        TextStyle { unrolled, ..self }
    }

    /// Draws a round board smaller, or failing that unrolled, if it would take more lines than this.
    pub const fn max_rows(self, rows: usize) -> TextStyle {
        TextStyle { max_rows: Some(rows), ..self }
    }
}

pub(crate) fn draw(diagram: &Diagram, style: TextStyle) -> String {
    let variant = diagram.subject.variant();
    if !variant.is_round() {
        return grid::square_board(diagram, style);
    }
    round::Scale::choices(variant)
        .iter()
        .filter(|_| !style.unrolled)
        .map(|&scale| round::draw(diagram, style, scale))
        .find(|text| style.max_rows.is_none_or(|rows| text.lines().count() <= rows))
        .unwrap_or_else(|| grid::unrolled_board(diagram, style))
}
