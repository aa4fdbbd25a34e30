use std::io;
use std::ops::Range;

use vorchess_core::{HouseRuleError, Variant};

use super::{
    MAX_COMMENT_BYTES, MAX_GAME_COMMENT_BYTES, MAX_NESTING, MAX_PLIES, MAX_TAG_BYTES, MAX_TAGS,
    Record,
};
use crate::MoveError;
use crate::fen::FenError;

/// A game that cannot be read, and where the trouble is. The games after it still can be.
#[derive(Debug, thiserror::Error)]
#[error("game {}, line {}, column {}: {}", .0.game, .0.place.line, .0.place.column, .0.kind)]
pub struct PgnError(Box<Details>);

#[derive(Debug)]
struct Details {
    game: u64,
    place: Place,
    kind: PgnErrorKind,
    is_variant_assumed: bool,
    without_signal: Option<Record>,
}

impl PgnError {
    pub(super) fn new(game: u64, place: Place, kind: PgnErrorKind) -> PgnError {
        PgnError(Box::new(Details {
            game,
            place,
            kind,
            is_variant_assumed: false,
            without_signal: None,
        }))
    }

    pub(super) fn with_variant_assumed(mut self, is_assumed: bool) -> PgnError {
        self.0.is_variant_assumed = is_assumed;
        self
    }

    pub(super) fn with_record_without_signal(mut self, record: Option<Record>) -> PgnError {
        self.0.without_signal = record;
        self
    }

    /// The rest of a finished game whose only fault is a last king move to the centre.
    ///
    /// Players signal the result to an electronic board by putting the kings there, and the board
    /// records that as a move.
    pub fn record_without_signal(&self) -> Option<&Record> {
        self.0.without_signal.as_ref()
    }

    /// Whether a move or the FEN was refused in a game that has no `Variant` tag, and so may have
    /// been read by the wrong rules.
    pub fn is_variant_assumed(&self) -> bool {
        self.0.is_variant_assumed
            && self.0.without_signal.is_none()
            && matches!(self.kind(), PgnErrorKind::Move(_) | PgnErrorKind::Fen(_))
    }

    /// Which game of the file it is, from 1. Bad games count.
    pub fn game(&self) -> u64 {
        self.0.game
    }

    /// Where the offending text stands.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// What is wrong. It prints as the message without the place.
    pub fn kind(&self) -> &PgnErrorKind {
        &self.0.kind
    }

    /// A question that suggests legal moves, if a move was refused and some are near it.
    pub fn hint(&self) -> Option<String> {
        match self.kind() {
            _ if self.0.without_signal.is_some() => {
                Some("did an electronic board record this when the result was signalled?".into())
            }
            PgnErrorKind::Move(error) => error.hint(),
            _ => None,
        }
    }
}

/// A piece of text in a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    /// The line, or the part of a long one around the text. It may hold control characters.
    pub excerpt: String,
    /// The bytes of `excerpt` that are the text.
    pub span: Range<usize>,
}

/// Why a game cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PgnErrorKind {
    /// The source failed. No more games follow.
    #[error(transparent)]
    Io(io::Error),
    /// Text that should hold a game holds none.
    #[error("there is no game here")]
    NoGame,
    /// A tag is malformed.
    #[error("a tag is a name and a quoted value on one line, such as [White \"Ann\"]")]
    Tag,
    /// The `Variant` tag has this value, which names a game not played here.
    #[error(
        "the variant \"{0}\" is not supported: only VorChess, VorChess 3, Vortex Chess, Vortex Chess Free and Standard are"
    )]
    Variant(String),
    /// The `FEN` tag is not a position.
    #[error("the FEN tag is wrong: {0}")]
    Fen(FenError),
    /// The `Order` tag is not an order of play.
    #[error("the Order tag must name White, Black and Red once each")]
    Order,
    /// A move is unreadable, illegal or ambiguous.
    #[error(transparent)]
    Move(MoveError),
    /// A move of the main line passes the turn, as `--` and `Z0` do.
    #[error("a null move is not legal: a player may not pass")]
    NullMove,
    /// A game without tags starts at a later move.
    #[error("these moves start in the middle of a game, and no FEN tag gives the position")]
    MidGame,
    /// The result is for another number of players than this variant has.
    #[error("this is not a result for the {} players of {}", .0.players().len(), .0.name())]
    ResultPlayers(Variant),
    /// The result after the moves contradicts the `Result` tag, which has this value.
    #[error("this result contradicts the Result tag, which says {0}")]
    ResultConflict(&'static str),
    /// A comment has no end.
    #[error("this comment is never closed")]
    UnclosedComment,
    /// A variation has no end.
    #[error("this variation is never closed")]
    UnclosedVariation,
    /// A closing bracket has no opening one.
    #[error("this bracket closes nothing")]
    StrayBracket,
    /// A variation stands where there is no move for it to replace.
    #[error("a variation must follow the move that it replaces")]
    EarlyVariation,
    /// The game has too many plies.
    #[error("the game has more than {MAX_PLIES} moves, variations included")]
    TooManyPlies,
    /// Variations are nested too deep.
    #[error("variations are nested more than {MAX_NESTING} deep")]
    TooDeep,
    /// A comment is too long, or the game's are together.
    #[error("a move may have {} KiB of comment and a game {} MiB, and this is more", MAX_COMMENT_BYTES >> 10, MAX_GAME_COMMENT_BYTES >> 20)]
    TooMuchComment,
    /// The game has too many tags.
    #[error("the game has more than {MAX_TAGS} tags")]
    TooManyTags,
    /// A tag is too long.
    #[error("this tag is longer than {MAX_TAG_BYTES} bytes")]
    TagTooLong,
    /// A house rule is unknown, or not one of the variant's.
    #[error(transparent)]
    HouseRule(HouseRuleError),
}
