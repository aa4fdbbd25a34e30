#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod board;
mod ids;
mod moves;
mod outcome;
mod problem;

pub use board::{BoardView, CheckView, MaterialView, PieceView, PortalView, VortexView};
pub use ids::{Color, HouseRuleId, ReasonId, RoleId, Score, Space, VariantId};
pub use ids::{colors, house_ids, house_rules, ruleset};
pub use moves::{MoveView, Reach, RookMove, Targets};
pub use outcome::OutcomeView;
pub use problem::{Code, Problem};
