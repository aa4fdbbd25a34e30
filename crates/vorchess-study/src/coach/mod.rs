//! The coach: threats, the reasons for and against a move, hints, and second tries.
//!
//! A reason is a [`Fact`] that is read off a line of play, and only `words.rs` makes it English.

mod fact;
mod faults;
mod hint;
mod merits;
mod proof;
mod retry;
mod tactics;
mod themes;
mod threats;
mod trade;
mod walk;
mod words;

pub use fact::{Fact, Finish, Fork};
pub use faults::fault;
pub use hint::{HintRequest, HintView, hint};
pub use merits::merit;
pub use proof::forces_win;
pub use retry::{RetryRequest, RetryView, retry};
pub use tactics::{Man, Way, best_exchange, wins_at_once};
pub use themes::{Theme, themes_of};
pub use threats::{Aim, Threat, ThreatView, ThreatsRequest, ThreatsView, threats};
pub use trade::{Capture, Trade, material_won};
