#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod analysis;
mod chances;
mod computer;
mod editor;
mod endings;
mod error;
mod evaluation;
mod import;
mod lessons;
mod lines;
mod opinion;
mod picture;
mod remarks;
mod review;
mod reviewer;
mod rules;
mod shares;

pub use analysis::{Analysis, AnalysisCommand, AnalysisRequest, AnalysisState, AnalysisView};
pub use analysis::{NodeView, Shares};
pub use chances::{Chances, Fit};
pub use computer::computer_action;
pub use editor::{CastlingRight, Edit, EditorRequest, EditorView, FaultView};
pub use endings::{SolvedMove, SolvedResult, needs_solving, solve_endings_of, solved_moves};
pub use error::Error;
pub use evaluation::Evaluation;
pub use import::{ImportedGame, Reading, import, import_with};
pub use lessons::{Course, LessonRequest, LessonState, LessonTitle, LessonView, courses};
pub use lines::{LineMove, LineView, LinesRequest, LinesView};
pub use opinion::{Opinion, Slip};
pub use picture::{PictureRequest, art};
pub use review::{ReviewRequest, ReviewView};
pub use reviewer::{Judged, Reviewer};
pub use rules::{HouseExample, HouseRuleView, RulesView, Sentence, Topic, house_example};
