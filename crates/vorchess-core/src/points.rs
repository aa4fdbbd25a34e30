use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

use crate::{Outcome, Player, Reason};

/// A way to score games.
///
/// ```
/// use vorchess_core::{Outcome, Player, Reason, Variant};
///
/// let outcome = Outcome::win(Player::Black, Reason::Vortex);
/// assert_eq!(Variant::VorChess.scoring().points(outcome, Player::Black).to_string(), "2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// V15, T7: 1 for a win by checkmate, 2 for any other win, nothing for a draw.
    TwoOneZero,
    /// P10: 1 for a win and ½ for a draw.
    OneHalfZero,
}

impl Scoring {
    /// What `player` scores in a game that ended in `outcome`.
    pub fn points(self, outcome: Outcome, player: Player) -> Points {
        Points(match (self, outcome.winner) {
            (Scoring::OneHalfZero, None) => 1,
            (_, winner) if winner != Some(player) => 0,
            (Scoring::TwoOneZero, _) if outcome.reason != Reason::Checkmate => 4,
            _ => 2,
        })
    }
}

/// `2/1/0` or `1/½/0`.
impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Scoring::TwoOneZero => "2/1/0",
            Scoring::OneHalfZero => "1/½/0",
        })
    }
}

/// A score, exact to half a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(u32);

impl Points {
    /// No points.
    pub const ZERO: Points = Points(0);

    /// So many half points.
    pub const fn from_halves(halves: u32) -> Points {
        Points(halves)
    }

    /// The score in half points.
    pub const fn halves(self) -> u32 {
        self.0
    }

    /// The score in points.
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 2.0
    }
}

/// A decimal number: `2`, `0.5`.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.as_f64(), f)
    }
}

impl Add for Points {
    type Output = Points;

    fn add(self, other: Points) -> Points {
        Points(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Points) {
        *self = *self + other;
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(scores: I) -> Points {
        scores.fold(Points::ZERO, Add::add)
    }
}
