//! A Swiss round at tables for three. No fast exact method is known, so a small field is searched
//! in full and a large one is improved by swapping players.

use std::cmp::Reverse;
use std::collections::HashMap;

use fastrand::Rng;

use super::swiss::{Cost, REMATCH, bye_cost, meeting_cost};
use super::{History, Tables, below, cheapest, members};

const EXACT_FIELD: usize = 18;
const REMATCH_STEPS: usize = 5000;

pub(super) fn pair(history: &History) -> Tables {
    let players = history.players();
    let row = |a| (0..players).map(|b| meeting_cost(history, a, b)).collect();
    let costs = Costs {
        meeting: (0..players).map(row).collect(),
        bye: (0..players).map(|player| bye_cost(history, player)).collect(),
    };
    if players <= EXACT_FIELD {
        return exact(&costs);
    }
    let mut order: Vec<usize> = (0..players).collect();
    order.sort_by_key(|&player| Reverse(history.records[player].score));
    let mut seating = Seating { costs: &costs, order };
    seating.descend();
    seating.shake_off_rematches();
    seating.descend();
    seating.order.chunks_exact(3).map(<[usize]>::to_vec).collect()
}

struct Costs {
    meeting: Vec<Vec<Cost>>,
    bye: Vec<Cost>,
}

/// For each set of players, the least cost of seating them, and the table or bye of the first.
type Solved = HashMap<u32, (Cost, u32)>;

fn exact(costs: &Costs) -> Tables {
    let mut solved = Solved::new();
    let mut left = (1 << costs.bye.len()) - 1;
    solve(costs, left, &mut solved);
    let mut tables = vec![];
    while let Some(&(_, group)) = solved.get(&left) {
        tables.push(members(group).collect::<Vec<_>>());
        left ^= group;
    }
    tables.retain(|group| group.len() == 3);
    tables
}

fn solve(costs: &Costs, left: u32, solved: &mut Solved) -> Cost {
    let Some(a) = members(left).next() else { return 0 };
    if let Some(&(cost, _)) = solved.get(&left) {
        return cost;
    }
    let mut best = (Cost::MAX, 0);
    let mut consider = |cost: Cost, group: u32| {
        if cost < best.0 {
            best = best.min((cost + solve(costs, left ^ group, solved), group));
        }
    };
    for b in members(left).skip(1) {
        for c in members(left >> b << b).skip(1) {
            let cost = costs.meeting[a][b] + costs.meeting[a][c] + costs.meeting[b][c];
            consider(cost, 1 << a | 1 << b | 1 << c);
        }
    }
    if !left.count_ones().is_multiple_of(3) {
        consider(costs.bye[a], 1 << a);
    }
    solved.insert(left, best);
    best.0
}

struct Seating<'a> {
    costs: &'a Costs,
    /// The players three by three, and then the byes.
    order: Vec<usize>,
}

impl Seating<'_> {
    /// What it costs to have `player` in this place, beside those who are there now.
    fn cost_at(&self, place: usize, player: usize) -> Cost {
        let first = place - place % 3;
        if first + 3 > self.order.len() {
            return self.costs.bye[player];
        }
        let row = &self.costs.meeting[player];
        row[self.order[first + (place + 1) % 3]] + row[self.order[first + (place + 2) % 3]]
    }

    /// The change in cost if the players in two places, at different tables, swap.
    fn swap_cost(&self, i: usize, j: usize) -> Cost {
        let (a, b) = (self.order[i], self.order[j]);
        self.cost_at(i, b) + self.cost_at(j, a) - self.cost_at(i, a) - self.cost_at(j, b)
    }

    /// Swaps until no swap helps.
    fn descend(&mut self) {
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for i in 0..self.order.len() {
                for j in i - i % 3 + 3..self.order.len() {
                    if self.swap_cost(i, j) < 0 {
                        self.order.swap(i, j);
                        improved = true;
                    }
                }
            }
        }
    }

    /// Moves players out of rematches even when that costs, and keeps the best seating it passes.
    fn shake_off_rematches(&mut self) {
        let mut rng = Rng::with_seed(1);
        let places = self.order.len();
        let mut resting_until = vec![0; places];
        let (mut cost, mut best) = (0, (0, self.order.clone()));
        for step in 0..REMATCH_STEPS {
            let seated = 0..places - places % 3;
            let troubled: Vec<usize> =
                seated.filter(|&i| self.cost_at(i, self.order[i]) >= REMATCH).collect();
            if troubled.is_empty() {
                break;
            }
            let i = troubled[below(&mut rng, troubled.len())];
            // Only whole rematches count here, or the wish for like scores would pen the walk in.
            let swaps = (0..places)
                .filter(|&j| j / 3 != i / 3 && resting_until[self.order[j]] <= step)
                .map(|j| ((self.swap_cost(i, j) + REMATCH / 2) >> REMATCH.trailing_zeros(), j));
            let Some((rematches, j)) = cheapest(&mut rng, swaps) else { continue };
            if rematches > 0 && below(&mut rng, 16) > 0 {
                continue;
            }
            cost += self.swap_cost(i, j);
            resting_until[self.order[i]] = step + 2 + below(&mut rng, 3);
            self.order.swap(i, j);
            if cost < best.0 {
                best = (cost, self.order.clone());
            }
        }
        self.order = best.1;
    }
}
