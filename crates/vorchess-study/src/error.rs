use std::io;

use vorchess_core::{Fault, HouseRuleError, IllegalMove, Player, Role, Square, Variant};
use vorchess_diagram::ParseShapeError;
use vorchess_notation::MoveError;
use vorchess_notation::fen::FenError;
use vorchess_notation::pgn::PgnError;
use vorchess_protocol::{Code, Problem};

use crate::Theme;

/// Why a request has no answer. It prints as a sentence for the player.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each is described by its message")]
pub enum Error {
    #[error(transparent)]
    HouseRule(#[from] HouseRuleError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Pgn(#[from] PgnError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    #[error(transparent)]
    Shape(#[from] ParseShapeError),
    #[error("{} has no space {}", .1.name(), .0)]
    NoSuchSpace(Square, Variant),
    #[error("a position has at most {0} arrows and circles")]
    TooManyShapes(usize),
    #[error("a caption has at most {0} characters")]
    LongCaption(usize),
    #[error("a worksheet has 1 to {0} puzzles")]
    WorksheetSize(u32),
    #[error("{0}")]
    Edit(Fault),
    #[error("give a pgn or a fen, not both")]
    PgnAndFen,
    #[error("there is no game here")]
    NoGame,
    #[error("the game has no node {0}")]
    NoSuchNode(u32),
    #[error("lines is 1 to {0}")]
    LineCount(u32),
    #[error("the game is over")]
    GameOver,
    #[error("this is neither a FEN nor a game in PGN")]
    NothingToImport,
    #[error("this unpacks to more than {0} MiB")]
    UnpacksTooLarge(u64),
    #[error("the file cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("there is no such lesson")]
    NoSuchLesson,
    #[error("the lesson is over")]
    LessonOver,
    #[error("there is no such puzzle")]
    NoSuchPuzzle,
    #[error("the puzzle is already solved")]
    PuzzleOver,
    #[error("there are no puzzles for {}", .0.name())]
    NoPuzzles(Variant),
    #[error("no puzzle of {} has the theme {}", .0.name(), .1)]
    NoPuzzlesOnTheme(Variant, Theme),
    #[error("there is no such drill")]
    NoSuchDrill,
    #[error("the drill is over")]
    DrillOver,
    #[error("{0} has not been loaded")]
    NotLoaded(&'static str),
    #[error("{} does not play in {}", .0, .1.name())]
    NoSuchPlayer(Player, Variant),
    #[error("the king cannot be given as odds")]
    KingAsOdds,
    #[error("too many {0}s are given as odds: an army has {1}")]
    TooManyOdds(Role, usize),
    #[error("this cannot be read as exported progress: {0}")]
    NotProgress(serde_json::Error),
    #[error("progress of version {0} needs another release of vorchess")]
    ProgressVersion(u32),
    #[error("there is no level {0}")]
    NoSuchLevel(u8),
    #[error("an id is longer than {0} bytes")]
    LongId(usize),
}

impl Error {
    /// What programs test for.
    pub fn code(&self) -> Code {
        match self {
            Error::Move(_) | Error::IllegalMove(_) => Code::IllegalMove,
            Error::GameOver => Code::GameOver,
            Error::LessonOver | Error::PuzzleOver | Error::DrillOver => Code::NotAllowed,
            Error::NoSuchPuzzle | Error::NoSuchDrill => Code::NotFound,
            Error::NoPuzzles(_) | Error::NoPuzzlesOnTheme(..) => Code::NotFound,
            _ => Code::Invalid,
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        Problem::new(error.code(), error.to_string())
    }
}
