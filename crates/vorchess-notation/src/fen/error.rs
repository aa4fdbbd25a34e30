use std::ops::Range;

use vorchess_core::{InvalidSetup, Variant};

/// Text that is not a position, and where in the text the trouble is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct FenError {
    pub(super) kind: FenErrorKind,
    pub(super) span: Range<usize>,
}

impl FenError {
    /// The offending bytes of the text.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum FenErrorKind {
    /// There is no text.
    #[error("the FEN is empty")]
    Empty,
    /// The board has this many rows, which does not suit the variant.
    #[error("a {} board has {} rows between slashes, not {}", .0.name(), super::rows(*.0).count(), .1)]
    RowCount(Variant, usize),
    /// The row with this name has more than the spaces it should have.
    #[error("{} has more than {}", .0, spaces(*.1))]
    RowTooLong(String, usize),
    /// The row with this name has the first number of spaces and should have the second.
    #[error("{} has {}, not {}", .0, spaces(*.1), .2)]
    RowTooShort(String, usize, usize),
    /// This text stands for nothing on a board.
    #[error("\"{0}\" is not a piece, a portal or a number of empty spaces")]
    Symbol(String),
    /// The turn field cannot be read.
    #[error("{}", if *.0 == Variant::VorChess3 {
        "the turn lists the players still in, with the one to move as a capital, such as Wbr"
    } else {
        "the turn is w or b"
    })]
    Turn(Variant),
    /// The castling field cannot be read.
    #[error("the castling rights are some of KQkq, or -")]
    Castling,
    /// The en passant field cannot be read.
    #[error("the en passant field is a square, or -")]
    EnPassant,
    /// The half-move clock or the move number cannot be read.
    #[error(
        "the half-move clock and the move number are whole numbers up to {}",
        super::parse::MAX_COUNTER
    )]
    Counter,
    /// The seventh field cannot be read.
    #[error("the resting portals are V, v, Vv or -")]
    Resting,
    /// Text follows the last field.
    #[error("text follows the last field of the FEN")]
    Surplus,
    /// The text is well formed, but the position is impossible for these reasons.
    #[error("the position is not valid: {0}")]
    Invalid(InvalidSetup),
}

fn spaces(count: usize) -> String {
    format!("{count} space{}", if count == 1 { "" } else { "s" })
}
