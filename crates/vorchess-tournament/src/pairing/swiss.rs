//! What makes one Swiss round better than another.

use std::cmp::Reverse;

use super::{History, Tables, foresight, seats, swiss_pairs, swiss_triples};

pub(super) type Cost = i128;

// The aims, gravest first. Within the limits on players and rounds, no sum of lesser costs
// reaches one unit of a greater.
const EARLIER_FREE_POINT: Cost = 1 << 100;
pub(super) const REMATCH: Cost = 1 << 76;
const COLOR_ONCE_TOO_OFTEN: Cost = 1 << 64;
const SCORE_OF_BYE: Cost = 1 << 50;
const SCORE_GAP: Cost = 1 << 18;
const MAX_COLOR_CLASH: u32 = 127;

pub(super) fn pair(history: &History, rounds_after: u32) -> Tables {
    let best = match history.table_size {
        2 => swiss_pairs::pair(history),
        _ => swiss_triples::pair(history),
    };
    let mut tables = foresight::improve(history, best, rounds_after);
    tables.sort_by_key(|table| {
        let scores = table.iter().map(|&player| history.records[player].score);
        Reverse((scores.clone().max(), scores.sum::<u32>()))
    });
    tables.iter().map(|table| seats::by_history(history, table)).collect()
}

/// The cost of seating `a` and `b` at one table.
pub(super) fn meeting_cost(history: &History, a: usize, b: usize) -> Cost {
    let (one, other) = (&history.records[a], &history.records[b]);
    let (mut clash, mut both_barred) = (0, false);
    for seat in 0..history.table_size {
        clash += 4 * one.owed(seat) * other.owed(seat);
        clash += one.run_in(seat).min(other.run_in(seat)).min(3).pow(4);
        both_barred |=
            history.table_size == 2 && one.has_had_enough(seat, 2) && other.has_had_enough(seat, 2);
    }
    REMATCH * Cost::from(history.meetings(a, b))
        + COLOR_ONCE_TOO_OFTEN * Cost::from(both_barred)
        + SCORE_GAP * Cost::from(one.score.abs_diff(other.score)).pow(2)
        + Cost::from(clash.min(MAX_COLOR_CLASH))
}

/// The cost of giving this player a bye.
pub(super) fn bye_cost(history: &History, player: usize) -> Cost {
    let record = &history.records[player];
    // A late entry has the lowest score, but came to play.
    let score = if record.run.is_none() { 1000 } else { record.score };
    EARLIER_FREE_POINT * Cost::from(record.free_points) + SCORE_OF_BYE * Cost::from(score)
}
