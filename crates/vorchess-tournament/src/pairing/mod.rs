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

use fastrand::Rng;

use crate::event::Lineup;
use crate::{Event, Format};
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
pub(crate) fn round_robin_plan(event: &Event) -> Vec<Lineup> {
    let field = shuffled(event, round_robin_field(event));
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
