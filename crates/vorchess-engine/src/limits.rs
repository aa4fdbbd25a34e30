use std::time::Duration;

use vorchess_core::{Move, Scoring};

/// When a search ends and what it looks at. By default it runs until its host stops it, or until
/// it has reached the greatest depth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<TimeBudget>,
    pub(crate) lines: usize,
    pub(crate) root_moves: Vec<Move>,
    pub(crate) scoring: Option<Scoring>,
}

impl Limits {
    /// Stops after this many plies.
    #[must_use]
    pub fn depth(self, plies: u32) -> Limits {
        Limits { depth: Some(plies), ..self }
    }

    /// Stops after about this many nodes of all threads together. One thread stops at the same
    /// place on every machine.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Stops on time.
    #[must_use]
    pub fn time(self, budget: TimeBudget) -> Limits {
        Limits { time: Some(budget), ..self }
    }

    /// Finds this many best lines instead of one.
    #[must_use]
    pub fn lines(self, lines: usize) -> Limits {
        Limits { lines, ..self }
    }

    /// Considers only these first moves, or all if none of them is legal.
    #[must_use]
    pub fn root_moves(self, root_moves: Vec<Move>) -> Limits {
        Limits { root_moves, ..self }
    }

    /// Plays for the points of `scoring`, where a search is otherwise objective. Under 2/1/0 it
    /// shuns a draw and prefers the Vortex to checkmate, and its scores show that.
    #[must_use]
    pub fn playing_for(self, scoring: Scoring) -> Limits {
        Limits { scoring: Some(scoring), ..self }
    }
}

/// The time there is for a move. With none, the engine moves after a look of one ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeBudget {
    /// Think for this long, or less once the result is certain.
    PerMove(Duration),
    /// Share out what is on the mover's clock.
    Clock {
        /// What is left.
        remaining: Duration,
        /// What each move adds.
        increment: Duration,
        /// Moves until the clock is topped up, if it ever is.
        moves_to_go: Option<u32>,
    },
}

/// Kept back for getting the move to whoever holds the clock.
const OVERHEAD: Duration = Duration::from_millis(20);
const EXPECTED_MOVES: u32 = 24;

impl TimeBudget {
    /// The time at which the search is cut off.
    pub(crate) fn deadline(self) -> Duration {
        match self {
            TimeBudget::PerMove(time) => time,
            TimeBudget::Clock { remaining, .. } => {
                self.aim(100).saturating_mul(4).min(remaining.saturating_sub(OVERHEAD) / 4 * 3)
            }
        }
    }

    /// The time after which no new depth is begun, given how many `percent` of the usual it deserves.
    pub(crate) fn aim(self, percent: u32) -> Duration {
        match self {
            TimeBudget::PerMove(time) => time,
            TimeBudget::Clock { remaining, increment, moves_to_go } => {
                let moves =
                    moves_to_go.map_or(EXPECTED_MOVES, |moves| moves.clamp(1, EXPECTED_MOVES));
                let share =
                    (remaining.saturating_sub(OVERHEAD) / moves).saturating_add(increment / 4 * 3);
                // The depth begun last runs well past this mark.
                (share / 160).saturating_mul(percent)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_budget_outlasts_the_clock() {
        let times = [0, 1, 19, 21, 500, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|r| times.map(|i| (r, i))) {
            for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                let budget = TimeBudget::Clock { remaining, increment, moves_to_go };
                assert!(budget.deadline() <= remaining.saturating_sub(OVERHEAD), "{budget:?}");
            }
        }
    }
}
