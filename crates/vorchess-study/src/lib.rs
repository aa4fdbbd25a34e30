#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod analysis;
mod book;
mod chances;
mod coach;
mod comments;
mod computer;
mod data;
mod drills;
mod editor;
mod endings;
mod error;
mod evaluation;
mod import;
mod lessons;
mod lines;
mod odds;
mod opinion;
mod picture;
mod progress;
mod puzzles;
mod remarks;
mod review;
mod reviewer;
mod rules;
mod shares;
mod summary;

pub use analysis::{Analysis, AnalysisCommand, AnalysisRequest, AnalysisState, AnalysisView};
pub use analysis::{NodeView, Shares};
pub use book::{Book, ExplorerMove, ExplorerRequest, ExplorerView, explore};
pub use chances::{Chances, Fit};
pub use coach::{Aim, Capture, Fact, Finish, Fork, Man, Threat, Trade, Way, fault, merit};
pub use coach::{HintRequest, HintView, RetryRequest, RetryView, hint, retry};
pub use coach::{Theme, best_exchange, forces_win, material_won, themes_of, wins_at_once};
pub use coach::{ThreatView, ThreatsRequest, ThreatsView, threats};
pub use comments::{comment_shapes, comment_words, set_comment_words};
pub use computer::{computer_action, uses_book};
pub use data::{book, load_data, puzzles};
pub use drills::{DrillRequest, DrillTitle, DrillView, drills};
pub use editor::{CastlingRight, Edit, EditorRequest, EditorView, FaultView};
pub use endings::{SolvedMove, SolvedResult, needs_solving, solve_endings_of, solved_moves};
pub use error::Error;
pub use evaluation::Evaluation;
pub use import::{ImportedGame, Reading, import, import_with};
pub use lessons::{Course, LessonRequest, LessonState, LessonTitle, LessonView, courses};
pub use lines::{LineMove, LineView, LinesRequest, LinesView};
pub use odds::{OddsRequest, OddsView, odds_position};
pub use opinion::{Opinion, Slip};
pub use picture::{PictureRequest, art};
pub use progress::{GameResult, Progress, ProgressEvent, ProgressRequest, ProgressView};
pub use progress::{LevelResults, ThemeResults, VariantProgress};
pub use puzzles::{Difficulty, WorksheetPuzzle, WorksheetRequest};
pub use puzzles::{NextPuzzleRequest, Puzzle, PuzzleInfo, PuzzleRequest, PuzzleView};
pub use puzzles::{ThemeView, ThemesRequest, symmetry_key};
pub use review::{ReviewRequest, ReviewView};
pub use reviewer::{Judged, Reviewer};
pub use rules::{
    EndingView, HouseExample, HouseRuleView, RulesView, Sentence, Topic, house_example,
};
pub use summary::{MoveReview, PlayerSummary, Practice, ReviewSummary, TurningPoint};
