//! Where someone stands with the puzzles of one game: their rating, and what is to come back.

use std::collections::BTreeMap;

use vorchess_core::Variant;

use super::{Attempt, Progress};

const FIRST_RATING: f64 = 800.0;
const LOWEST_RATING: f64 = 100.0;
/// The most that one puzzle moves the rating: at first, and once it has settled.
const STEPS: [f64; 2] = [120.0, 24.0];
/// The seconds until a failed puzzle comes back: after the failure, and after each success since.
const INTERVALS: [u32; 3] = [10 * 60, 24 * 60 * 60, 7 * 24 * 60 * 60];

#[derive(Default)]
pub(crate) struct Standing {
    /// After each first try.
    pub(super) ratings: Vec<u32>,
    /// The first try at each puzzle. Only that is rated, since afterwards the answer is known.
    pub(super) first_tries: Vec<Attempt>,
    seen: BTreeMap<String, Seen>,
}

struct Seen {
    last: u32,
    /// The successes since the last failure, if it was ever failed.
    repaired: Option<usize>,
}

impl Seen {
    fn is_due(&self, now: u32) -> bool {
        let interval = self.repaired.and_then(|successes| INTERVALS.get(successes));
        interval.is_some_and(|&interval| now.saturating_sub(self.last) >= interval)
    }
}

impl Progress {
    pub(crate) fn standing(&self, variant: Variant) -> Standing {
        let (mut standing, mut rating) = (Standing::default(), FIRST_RATING);
        for attempt in self.puzzles.iter().filter(|it| it.variant.0 == variant) {
            let earlier = standing.seen.get(&attempt.id);
            // Playing the solution that was just shown is not remembering it.
            let repaired = match earlier {
                _ if !attempt.solved => Some(0),
                Some(seen) if seen.is_due(attempt.at) => seen.repaired.map(|it| it + 1),
                Some(_) => continue,
                None => None,
            };
            if earlier.is_none() {
                rating = rated(rating, standing.ratings.len(), attempt);
                standing.ratings.push(rating.round() as u32);
                standing.first_tries.push(attempt.clone());
            }
            standing.seen.insert(attempt.id.clone(), Seen { last: attempt.at, repaired });
        }
        standing
    }
}

/// Elo's rule, with steps that shrink as the puzzles `before` this one add up.
fn rated(rating: f64, before: usize, attempt: &Attempt) -> f64 {
    let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(attempt.rating) - rating) / 400.0));
    let step = (STEPS[0] / (1.0 + before as f64 / 8.0)).max(STEPS[1]);
    (rating + step * (f64::from(attempt.solved) - expected)).max(LOWEST_RATING)
}

impl Standing {
    pub(crate) fn rating(&self) -> u32 {
        self.ratings.last().copied().unwrap_or(FIRST_RATING as u32)
    }

    pub(crate) fn last_tried(&self, id: &str) -> Option<u32> {
        self.seen.get(id).map(|seen| seen.last)
    }

    pub(crate) fn is_due(&self, id: &str, now: u32) -> bool {
        self.seen.get(id).is_some_and(|seen| seen.is_due(now))
    }

    pub(super) fn due(&self, now: u32) -> usize {
        self.seen.values().filter(|seen| seen.is_due(now)).count()
    }
}
