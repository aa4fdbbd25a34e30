//! A Swiss round at tables for two: the perfect matching of least cost, by the blossom algorithm.
//! In an odd field, the bye is one more player to be matched with.

use integer_blossom::min_weight_perfect_matching;

use super::swiss::{Cost, bye_cost, meeting_cost};
use super::{History, Tables};

/// Up to this many players, a round is chosen with the later ones in mind.
const LOOK_AHEAD_FIELD: usize = 10;

type Matching = Vec<(usize, usize)>;

pub(super) fn pair(history: &History, rounds_after: u32) -> Tables {
    let players = history.players();
    let nodes = players.next_multiple_of(2);
    let cost = |a, b| if b == players { bye_cost(history, a) } else { meeting_cost(history, a, b) };
    let mut costs = vec![0; nodes * nodes];
    for a in 0..nodes {
        for b in a + 1..nodes {
            costs[a * nodes + b] = cost(a, b);
        }
    }
    let mates = min_weight_perfect_matching(&costs, nodes);
    let mut matching: Matching = mates.into_iter().enumerate().filter(|(a, b)| a < b).collect();

    // A small field can pair itself into a corner: three rounds can leave six players as two
    // triangles, and the fourth then needs a rematch.
    if nodes <= LOOK_AHEAD_FIELD {
        let unmet = Unmet::new(history, nodes);
        let later = rounds_after.min(unmet.most_rounds().saturating_sub(1));
        if !unmet.without(&matching).lasts(later) {
            let mut others = unmet.matchings();
            others.sort_by_cached_key(|m| m.iter().map(|&(a, b)| cost(a, b)).sum::<Cost>());
            matching =
                others.into_iter().find(|m| unmet.without(m).lasts(later)).unwrap_or(matching);
        }
    }
    matching.into_iter().filter(|&(_, b)| b < players).map(|(a, b)| vec![a, b]).collect()
}

/// For each player, the set of those they have not met, with the bye if they have had none.
#[derive(Clone)]
struct Unmet(Vec<u16>);

impl Unmet {
    fn new(history: &History, nodes: usize) -> Unmet {
        let unmet = |a: usize, b: usize| match a.max(b) == history.players() {
            true => history.records[a.min(b)].byes == 0,
            false => history.meetings(a, b) == 0,
        };
        let set = |a| (0..nodes).filter(|&b| a != b && unmet(a, b)).map(|b| 1 << b).sum();
        Unmet((0..nodes).map(set).collect())
    }

    fn most_rounds(&self) -> u32 {
        self.0.iter().map(|set| set.count_ones()).min().unwrap_or(0)
    }

    fn without(&self, matching: &[(usize, usize)]) -> Unmet {
        let mut rest = self.clone();
        for &(a, b) in matching {
            rest.0[a] &= !(1 << b);
            rest.0[b] &= !(1 << a);
        }
        rest
    }

    /// Whether so many more rounds can be paired without a rematch or a second bye.
    fn lasts(&self, rounds: u32) -> bool {
        rounds == 0 || self.any_matching(&mut |matching| self.without(matching).lasts(rounds - 1))
    }

    fn matchings(&self) -> Vec<Matching> {
        let mut all = vec![];
        self.any_matching(&mut |matching| {
            all.push(matching.clone());
            false
        });
        all
    }

    fn any_matching(&self, accept: &mut dyn FnMut(&Matching) -> bool) -> bool {
        self.extend((1 << self.0.len()) - 1, &mut vec![], accept)
    }

    fn extend(
        &self,
        free: u16,
        so_far: &mut Matching,
        accept: &mut dyn FnMut(&Matching) -> bool,
    ) -> bool {
        if free == 0 {
            return accept(so_far);
        }
        let a = free.trailing_zeros() as usize;
        (a + 1..self.0.len()).filter(|b| (self.0[a] & free) >> b & 1 == 1).any(|b| {
            so_far.push((a, b));
            let found = self.extend(free & !(1 << a | 1 << b), so_far, accept);
            so_far.pop();
            found
        })
    }
}
