//! Who sits where. In here a player is a number: their place in a field shuffled by the seed.

mod cover;
mod foresight;
mod history;
mod round_robin;
mod seats;
mod swiss;
mod swiss_pairs;
mod swiss_triples;
mod timetable;

use std::collections::HashSet;

use fastrand::Rng;

use crate::event::Lineup;
use crate::{Event, Format, Round};
use history::History;

/// The players at each table of one round.
type Tables = Vec<Vec<usize>>;

pub(crate) fn swiss_round(event: &Event) -> Lineup {
    let present = event.players.iter().filter(|player| !player.withdrawn);
    let field = shuffled(event, present.map(|player| player.name.clone()).collect());
    let paired = event.rounds.len() as u32;
    let rounds_after = event.total_rounds().unwrap_or(0).saturating_sub(paired + 1);
    named(&field, swiss::pair(&History::new(event, &field), rounds_after))
}

/// The players whom a round robin is planned for. At tables for two that includes those who left
/// after it began, so that everyone's score counts the same opponents.
pub(crate) fn round_robin_field(event: &Event) -> Vec<String> {
    let forfeits = |name| event.settings.seats() == 2 && event.has_been_paired(name);
    let field = event.players.iter().filter(|player| !player.withdrawn || forfeits(&player.name));
    field.map(|player| player.name.clone()).collect()
}

/// The rounds that complete a round robin.
///
/// A field that is again as it was goes back to the schedule that it was following, which a plan
/// made from here might not match in rounds or in colours.
pub(crate) fn round_robin_plan(event: &Event) -> Vec<Lineup> {
    let field = round_robin_field(event);
    let since = field_unchanged_since(event, &field);
    let played = &event.rounds[since..];
    if !played.is_empty() {
        let mut earlier = event.clone();
        earlier.rounds.truncate(since);
        let mut plan = plan_for(&earlier, field.clone());
        let followed = |(round, lineup): (&Round, &Lineup)| {
            round.tables.iter().map(|table| &table.players).eq(lineup)
        };
        if plan.len() >= played.len() && played.iter().zip(&plan).all(followed) {
            return plan.split_off(played.len());
        }
    }
    plan_for(event, field)
}

/// The index of the round from which on every round was paired for just this field.
fn field_unchanged_since(event: &Event, field: &[String]) -> usize {
    let mut in_field_then = HashSet::new();
    let mut since = 0;
    for (index, round) in event.rounds.iter().enumerate() {
        // At tables for two, whoever leaves stays in the field.
        if event.settings.seats() > 2 {
            in_field_then.clear();
        }
        in_field_then.extend(round.names());
        if in_field_then != field.iter().collect() {
            since = index + 1;
        }
    }
    since
}

fn plan_for(event: &Event, field: Vec<String>) -> Vec<Lineup> {
    let field = shuffled(event, field);
    let meetings = if event.settings.format == Format::DoubleRoundRobin { 2 } else { 1 };
    let plan = round_robin::plan(History::new(event, &field), meetings);
    plan.into_iter().map(|tables| named(&field, tables)).collect()
}

fn shuffled(event: &Event, mut field: Vec<String>) -> Vec<String> {
    let round = (event.rounds.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut lots = Rng::with_seed(event.settings.seed ^ round);
    field.sort_by_cached_key(|_| lots.u64(..));
    field
}

fn named(field: &[String], tables: Tables) -> Lineup {
    tables.iter().map(|table| table.iter().map(|&player| field[player].clone()).collect()).collect()
}

/// A number below `bound` that is the same on 32-bit and 64-bit machines.
fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u32(..bound as u32) as usize
}

/// The cheapest of some choices, with ties broken by lot.
fn cheapest<T, C: Ord>(rng: &mut Rng, choices: impl Iterator<Item = (C, T)>) -> Option<(C, T)> {
    let mut ties = 1;
    choices.reduce(|best, next| {
        if next.0 > best.0 {
            return best;
        }
        ties = if next.0 < best.0 { 1 } else { ties + 1 };
        if below(rng, ties) == 0 { next } else { best }
    })
}

/// The players in a set that has a bit for each.
fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}
