//! Keeps a small Swiss from pairing itself into a corner. Three rounds can leave six players as two
//! triangles of strangers, and the fourth then needs a rematch that other pairings would have spared.

use std::cell::Cell;

use super::swiss::{Cost, bye_cost, meeting_cost};
use super::{History, Tables, members};

/// Larger fields have strangers enough for any usual number of rounds.
const LARGEST_FIELD: usize = 14;
/// Proving that there is no way on can take for ever, so each search gives up after this.
const STEPS: u32 = 50_000;

/// A round as sets of players: the tables, and a set of one for each bye.
type Groups = Vec<u32>;

/// `best`, unless a costlier round leaves room for more of the later ones without a rematch.
pub(super) fn improve(history: &History, best: Tables, rounds_after: u32) -> Tables {
    if history.players() > LARGEST_FIELD {
        return best;
    }
    let steps = Cell::new(0);
    let open = Open::new(history, &steps);
    let mut chosen: Groups = best.iter().map(|table| table.iter().map(|p| 1 << p).sum()).collect();
    let sitting_out = open.everyone() - chosen.iter().sum::<u32>();
    chosen.extend(members(sitting_out).map(|player| 1 << player));

    for later in (1..=rounds_after.min(open.most_rounds().saturating_sub(1))).rev() {
        steps.set(STEPS);
        if open.after(&chosen).lasts(later) {
            break;
        }
        let mut others = vec![];
        open.any_round(&mut |round| {
            others.push(round.clone());
            false
        });
        others.sort_by_cached_key(|round| cost(history, round));
        if let Some(round) = others.iter().find(|round| open.after(round).lasts(later)) {
            let tables = round.iter().filter(|group| group.count_ones() > 1);
            return tables.map(|&table| members(table).collect()).collect();
        }
    }
    best
}

fn cost(history: &History, round: &Groups) -> Cost {
    let of_group = |&group: &u32| match group.count_ones() {
        1 => members(group).map(|player| bye_cost(history, player)).sum::<Cost>(),
        _ => members(group)
            .flat_map(|a| {
                members(group >> a << a).skip(1).map(move |b| meeting_cost(history, a, b))
            })
            .sum(),
    };
    round.iter().map(of_group).sum()
}

/// The meetings and byes that have not happened yet.
#[derive(Clone)]
struct Open<'a> {
    table_size: u32,
    strangers: Vec<u32>,
    without_bye: u32,
    steps: &'a Cell<u32>,
}

impl<'a> Open<'a> {
    fn new(history: &History, steps: &'a Cell<u32>) -> Open<'a> {
        let set = |test: &dyn Fn(usize) -> bool| {
            (0..history.players()).filter(|&p| test(p)).map(|p| 1 << p).sum()
        };
        let strangers = |a| set(&|b| a != b && history.meetings(a, b) == 0);
        Open {
            table_size: history.table_size as u32,
            strangers: (0..history.players()).map(strangers).collect(),
            without_bye: set(&|player| history.records[player].free_points == 0),
            steps,
        }
    }

    fn everyone(&self) -> u32 {
        (1 << self.strangers.len()) - 1
    }

    /// A limit on how many more rounds can be paired, from counting alone.
    fn most_rounds(&self) -> u32 {
        let has_byes = !self.everyone().count_ones().is_multiple_of(self.table_size);
        let rounds = |(player, strangers): (usize, &u32)| {
            let bye = has_byes && self.without_bye >> player & 1 == 1;
            strangers.count_ones() / (self.table_size - 1) + u32::from(bye)
        };
        self.strangers.iter().enumerate().map(rounds).min().unwrap_or(0)
    }

    fn after(&self, round: &Groups) -> Open<'a> {
        let mut rest = self.clone();
        for &group in round {
            members(group).for_each(|player| rest.strangers[player] &= !group);
            if group.count_ones() == 1 {
                rest.without_bye &= !group;
            }
        }
        rest
    }

    /// Whether so many more rounds can be found without a rematch or a second free point.
    fn lasts(&self, rounds: u32) -> bool {
        rounds == 0
            || (self.most_rounds() >= rounds
                && self.any_round(&mut |round| self.after(round).lasts(rounds - 1)))
    }

    fn any_round(&self, accept: &mut dyn FnMut(&Groups) -> bool) -> bool {
        self.extend(self.everyone(), &mut vec![], accept)
    }

    fn extend(
        &self,
        free: u32,
        round: &mut Groups,
        accept: &mut dyn FnMut(&Groups) -> bool,
    ) -> bool {
        let Some(a) = members(free).next() else { return accept(round) };
        if self.steps.replace(self.steps.get().saturating_sub(1)) == 0 {
            return false;
        }
        let mut works = |group: u32| {
            round.push(group);
            let found = self.extend(free ^ group, round, accept);
            round.pop();
            found
        };
        let strangers = self.strangers[a] & free;
        let plays = members(strangers).any(|b| match self.table_size {
            2 => works(1 << a | 1 << b),
            _ => members((strangers & self.strangers[b]) >> b << b)
                .any(|c| works(1 << a | 1 << b | 1 << c)),
        });
        let bye_is_left = !free.count_ones().is_multiple_of(self.table_size);
        plays || (bye_is_left && self.without_bye >> a & 1 == 1 && works(1 << a))
    }
}
