#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod computer;
mod import;
mod lessons;
mod lines;
mod opinion;
mod picture;
mod remarks;
mod review;
mod reviewer;
mod shares;
mod verdict;

pub use computer::computer_action;
pub use import::{ImportedGame, import};
pub use lessons::{Course, LessonRequest, LessonState, LessonTitle, LessonView, courses};
pub use lines::{LineMove, LineView, LinesRequest, LinesView};
pub use opinion::{Opinion, Slip};
pub use picture::{PictureRequest, art};
pub use review::{ReviewRequest, ReviewView};
pub use reviewer::{Judged, Reviewer};
pub use verdict::{Verdict, expectation};
