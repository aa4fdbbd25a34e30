use std::fmt;

use vorchess_core::{IllegalMove, Move, Variant};

/// Text that names no single legal move. It prints as a sentence that names the text and the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct MoveError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    text: String,
    kind: MoveErrorKind,
    suggestions: Vec<String>,
}

/// Why text names no single legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is not a move in any position.
    Unreadable,
    /// The move that was most likely meant breaks a rule.
    Illegal(IllegalMove),
    /// The player has nothing that fits the text. Holds that as a sentence.
    NoSuchPiece(String),
    /// The variant has no castling, or the king is not where it could castle from.
    NoCastling(Variant),
    /// These legal moves all fit.
    Ambiguous(Vec<Move>),
    /// The text seems to name a piece by another language's letter, as `Cc3` and `Sf3` do.
    PieceLetter,
}

impl MoveError {
    pub(super) fn new(text: &str, kind: MoveErrorKind, suggestions: Vec<String>) -> MoveError {
        MoveError(Box::new(Details { text: crate::quote(text.trim()), kind, suggestions }))
    }

    pub(super) fn illegal(text: &str, why: IllegalMove) -> MoveError {
        MoveError::new(text, MoveErrorKind::Illegal(why), Vec::new())
    }

    /// The text that was read, cut short if it is far too long, and without control characters.
    fn text(&self) -> &str {
        &self.0.text
    }

    /// What is wrong.
    pub fn kind(&self) -> &MoveErrorKind {
        &self.0.kind
    }

    /// Legal moves that may have been meant, in short form, the nearest first. There may be none.
    pub fn suggestions(&self) -> &[String] {
        &self.0.suggestions
    }

    /// The suggestions as a question, such as `did you mean Nc3 or Na3?`.
    ///
    /// An ambiguous move has none, because its message lists them.
    pub fn hint(&self) -> Option<String> {
        let is_listed = matches!(self.kind(), MoveErrorKind::Ambiguous(_));
        (!is_listed && !self.suggestions().is_empty())
            .then(|| format!("did you mean {}?", either(self.suggestions())))
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.text();
        match self.kind() {
            MoveErrorKind::Unreadable => {
                write!(f, "\"{text}\" is not a move: moves look like e4, Nc3 or e2e4")
            }
            MoveErrorKind::Illegal(why) => write!(f, "{text} is not legal: {why}"),
            MoveErrorKind::NoSuchPiece(why) => write!(f, "{text} is not legal: {why}"),
            MoveErrorKind::NoCastling(variant) if variant.is_round() => {
                write!(f, "{text} is not legal: {} has no castling (rule V7)", variant.name())
            }
            MoveErrorKind::NoCastling(_) => {
                write!(f, "{text} is not legal: the right to castle on that side is gone")
            }
            MoveErrorKind::PieceLetter => write!(
                f,
                "{text} cannot be read: piece letters are K, Q, R, B and N, \
                 and a pawn's file is in lower case"
            ),
            MoveErrorKind::Ambiguous(_) => {
                write!(f, "{text} is ambiguous: it could be {}", either(self.suggestions()))
            }
        }
    }
}

/// `a, b or c`.
fn either(names: &[String]) -> String {
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
