//! What an exercise asks of the study, and its answer in one form for every kind.

use vorchess_core::{Game, Move, Player, Ruleset, Square, Variant};
use vorchess_protocol::BoardView;
use vorchess_study::{HintView, LessonState, PuzzleInfo};

/// A position with a goal.
#[derive(Clone)]
pub(crate) enum Problem {
    Lesson(Variant, String),
    Puzzle(PuzzleInfo),
    /// Its id, and the seed of its position.
    Drill(String, u32),
    /// Find a better move than the mistake that followed this game.
    Retry {
        game: Box<Game>,
        mistake: Move,
        better: Move,
    },
}

impl Problem {
    pub(crate) fn ruleset(&self) -> Ruleset {
        match self {
            Problem::Lesson(variant, _) => (*variant).into(),
            Problem::Puzzle(puzzle) => puzzle.variant.0.into(),
            Problem::Drill(..) => Variant::VorChess.into(),
            Problem::Retry { game, .. } => game.start().ruleset(),
        }
    }
}

/// How a problem stands after the solver's moves.
#[derive(Debug)]
pub(crate) struct Judgement {
    pub(crate) state: LessonState,
    /// After the last try and after each reply; at first, the start alone.
    pub(crate) boards: Vec<BoardView>,
    pub(crate) text: String,
    pub(crate) task: String,
    /// The spaces that the task names.
    pub(crate) spaces: Vec<Square>,
    /// The rival to keep out of the Vortex, if that is the task.
    pub(crate) barred: Option<Player>,
    pub(crate) hint: Option<HintView>,
    /// A move that does the task.
    pub(crate) solution: Option<Move>,
}
