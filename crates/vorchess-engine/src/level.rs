use std::fmt;
use std::time::Duration;

use crate::search::Handicap;
use crate::{Limits, TimeBudget};

/// A playing strength, from 1 for a child's first games to 8 for the whole engine.
///
/// Levels below 8 count nodes, not time, so a seed gives the same move on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// How a level below 8 falls short.
struct Weakness {
    nodes: u64,
    /// Each first move is misjudged by up to so many centipawns.
    misjudgement: i32,
    /// The percentage of turns on which it does not ask what the opponent can do in reply.
    carelessness: u32,
}

const WEAKNESSES: [Weakness; 7] = [
    Weakness { nodes: 1, misjudgement: 90, carelessness: 40 },
    Weakness { nodes: 100, misjudgement: 70, carelessness: 12 },
    Weakness { nodes: 350, misjudgement: 50, carelessness: 3 },
    Weakness { nodes: 1_200, misjudgement: 35, carelessness: 0 },
    Weakness { nodes: 4_000, misjudgement: 22, carelessness: 0 },
    Weakness { nodes: 13_000, misjudgement: 14, carelessness: 0 },
    Weakness { nodes: 45_000, misjudgement: 8, carelessness: 0 },
];

/// What level 8 takes when it is given no budget.
const UNHURRIED: TimeBudget = TimeBudget::PerMove(Duration::from_secs(1));

/// More than one thread searches in that second, so that it counts only where the host has no clock.
const UNHURRIED_NODES: u64 = 6_000_000;

impl Level {
    /// Level 1.
    pub const WEAKEST: Level = Level(1);

    /// Level 8.
    pub const STRONGEST: Level = Level(8);

    /// The level with this number, from 1 to 8.
    pub const fn new(number: u8) -> Option<Level> {
        if matches!(number, 1..=8) { Some(Level(number)) } else { None }
    }

    /// The number, from 1 to 8.
    pub const fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn limits(self, time: Option<TimeBudget>, threads: usize) -> Limits {
        let limits = Limits::default();
        match (self.weakness(), time) {
            (None, Some(time)) => limits.time(time),
            (None, None) => limits.time(UNHURRIED).nodes(UNHURRIED_NODES * threads as u64),
            // A clock may cut a weak level short, but never shapes its search.
            (Some(weakness), Some(time)) => {
                limits.nodes(weakness.nodes).time(TimeBudget::PerMove(time.deadline()))
            }
            (Some(weakness), None) => limits.nodes(weakness.nodes),
        }
    }

    pub(crate) fn handicap(self, seed: u64) -> Option<Handicap> {
        let weakness = self.weakness()?;
        let mut random = fastrand::Rng::with_seed(seed);
        Some(Handicap {
            careless: random.u32(0..100) < weakness.carelessness,
            misjudgement: weakness.misjudgement,
            seed: random.u64(..),
        })
    }

    pub(crate) fn finishes_won_games(self) -> bool {
        self.0 >= 3
    }

    fn weakness(self) -> Option<&'static Weakness> {
        WEAKNESSES.get(usize::from(self.0) - 1)
    }
}

/// The number.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
