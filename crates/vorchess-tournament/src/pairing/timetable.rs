//! Packs tables of three into few rounds.
//!
//! The search starts with the fewest rounds that counting allows. A waiting table goes into the
//! round where it turns out the fewest others, and those may not go straight back. Only if that
//! gets nowhere for long does it add a round.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{Tables, below, cheapest};

const STEPS_PER_TABLE: usize = 40;

pub(super) fn fewest_rounds(players: usize, tables: &[[usize; 3]], rng: &mut Rng) -> Vec<Tables> {
    let games = |player| tables.iter().filter(|table| table.contains(&player)).count();
    let least = (0..players).map(games).fold(tables.len().div_ceil(players / 3), usize::max);

    let empty = Slot { table_of: vec![None; players], barred_until: vec![0; tables.len()] };
    let mut rounds = vec![empty.clone(); least];
    let mut waiting: Vec<usize> = (0..tables.len()).collect();
    let mut step = 0;
    while !waiting.is_empty() {
        step += 1;
        if step % (STEPS_PER_TABLE * tables.len()) == 0 {
            rounds.push(empty.clone());
        }
        let pick = below(rng, waiting.len());
        let (table, seated) = (waiting[pick], tables[waiting[pick]]);
        let open = rounds.iter_mut().filter(|round| round.barred_until[table] <= step);
        let choices = open.map(|round| (round.clashes(seated), round));
        let Some((clashes, round)) = cheapest(rng, choices) else { continue };
        // Turning out several is a step back. Few are needed.
        if clashes > 1 && below(rng, tables.len()) > 0 {
            continue;
        }
        waiting.swap_remove(pick);
        for player in seated {
            if let Some(other) = round.table_of[player] {
                tables[other].iter().for_each(|&player| round.table_of[player] = None);
                round.barred_until[other] = step + 2 + below(rng, 8);
                waiting.push(other);
            }
            round.table_of[player] = Some(table);
        }
    }

    let mut plan: Vec<Tables> = rounds.iter().map(|round| round.tables(tables)).collect();
    plan.retain(|round| !round.is_empty());
    plan.sort_by_key(|round| Reverse(round.len()));
    plan
}

/// A round being filled.
#[derive(Clone)]
struct Slot {
    table_of: Vec<Option<usize>>,
    /// For each table, the step from which it may come back.
    barred_until: Vec<usize>,
}

impl Slot {
    /// How many tables here share a player with this one.
    fn clashes(&self, [a, b, c]: [usize; 3]) -> usize {
        let (a, b, c) = (self.table_of[a], self.table_of[b], self.table_of[c]);
        usize::from(a.is_some())
            + usize::from(b.is_some() && b != a)
            + usize::from(c.is_some() && c != a && c != b)
    }

    fn tables(&self, all: &[[usize; 3]]) -> Tables {
        let here = all.iter().enumerate().filter(|&(i, table)| self.table_of[table[0]] == Some(i));
        here.map(|(_, table)| table.to_vec()).collect()
    }
}
