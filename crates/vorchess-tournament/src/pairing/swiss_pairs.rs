//! A Swiss round at tables for two: the perfect matching of least cost, by the blossom algorithm.
//! In an odd field, the bye is one more player to be matched with.

use integer_blossom::min_weight_perfect_matching;

use super::swiss::{bye_cost, meeting_cost};
use super::{History, Tables};

pub(super) fn pair(history: &History) -> Tables {
    let players = history.players();
    let nodes = players.next_multiple_of(2);
    let mut costs = vec![0; nodes * nodes];
    for a in 0..nodes {
        for b in a + 1..nodes {
            costs[a * nodes + b] =
                if b == players { bye_cost(history, a) } else { meeting_cost(history, a, b) };
        }
    }
    let mates = min_weight_perfect_matching(&costs, nodes).into_iter().enumerate();
    mates.filter(|&(a, b)| a < b && b < players).map(|(a, b)| vec![a, b]).collect()
}
