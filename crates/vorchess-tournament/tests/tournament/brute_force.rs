//! Every Swiss round of a small field, against every other way to pair it.

use fastrand::Rng;
use proptest::prelude::*;
use vorchess_core::Variant;
use vorchess_tournament::{Event, Format};

use crate::support::{Tally, event, play_round};

/// Earlier byes, rematches, tables where both have had one colour enough, the byes' scores, and
/// the squares of the gaps in score: the guide's order.
type Faults = [u32; 5];

struct Judge {
    table_size: usize,
    names: Vec<String>,
    bye: Vec<Faults>,
    meeting: Vec<Vec<Faults>>,
}

fn add(a: Faults, b: Faults) -> Faults {
    std::array::from_fn(|i| a[i] + b[i])
}

impl Judge {
    fn new(event: &Event) -> Judge {
        let table_size = event.settings().variant.players().len();
        let (lines, tally) = (event.standings(), Tally::of(event.rounds()));
        let has_had_enough = |name: &String, seat: usize| {
            tally.times_in(name, seat) >= tally.times_in(name, 1 - seat) + 2
                || tally.seats.get(name).is_some_and(|seats| seats.ends_with(&[seat, seat]))
        };
        let meeting = lines.iter().map(|a| {
            let row = lines.iter().map(|b| {
                let clash =
                    (0..2).any(|s| has_had_enough(&a.name, s) && has_had_enough(&b.name, s));
                let gap = a.points.halves().abs_diff(b.points.halves());
                [0, tally.met(&a.name, &b.name), u32::from(clash && table_size == 2), 0, gap * gap]
            });
            row.collect()
        });
        Judge {
            table_size,
            meeting: meeting.collect(),
            bye: lines.iter().map(|line| [line.byes, 0, 0, line.points.halves(), 0]).collect(),
            names: lines.iter().map(|line| line.name.clone()).collect(),
        }
    }

    fn group(&self, group: &[usize]) -> Faults {
        match *group {
            [a] => self.bye[a],
            [a, b] => self.meeting[a][b],
            [a, b, c] => add(self.meeting[a][b], add(self.meeting[a][c], self.meeting[b][c])),
            _ => unreachable!(),
        }
    }

    fn named(&self, group: &[String]) -> Faults {
        let index = |name| self.names.iter().position(|other| other == name).unwrap();
        self.group(&group.iter().map(index).collect::<Vec<_>>())
    }

    fn best(&self, left: &[usize]) -> Faults {
        let Some((&a, rest)) = left.split_first() else { return [0; 5] };
        let mut groups = vec![];
        groups.extend((!left.len().is_multiple_of(self.table_size)).then(|| vec![a]));
        for (i, &b) in rest.iter().enumerate() {
            match self.table_size {
                2 => groups.push(vec![a, b]),
                _ => groups.extend(rest[i + 1..].iter().map(|&c| vec![a, b, c])),
            }
        }
        let total = |group: &Vec<usize>| {
            let others: Vec<usize> = rest.iter().copied().filter(|p| !group.contains(p)).collect();
            add(self.group(group), self.best(&others))
        };
        groups.iter().map(total).min().unwrap()
    }
}

fn check(variant: Variant, players: usize, rounds: u32, seed: u64) -> Result<(), TestCaseError> {
    let (mut event, mut rng) = (event(variant, Format::Swiss, players, seed), Rng::with_seed(seed));
    for number in 1..=rounds {
        // With no later round to provide for, the best round is the best on its own.
        event.set_rounds(number).unwrap();
        let judge = Judge::new(&event);
        let round = play_round(&mut event, &mut rng);
        let groups = round.tables.iter().map(|t| &t.players[..]).chain(round.byes.chunks(1));
        let faults = groups.map(|group| judge.named(group)).fold([0; 5], add);
        prop_assert_eq!(faults, judge.best(&Vec::from_iter(0..players)), "round {}", number);
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..<_>::default() })]

    #[test]
    fn no_matching_is_better(players in 2..=11_usize, seed: u64) {
        check(Variant::VorChess, players, players as u32 + 1, seed)?;
    }

    #[test]
    fn no_split_into_threes_is_better(players in 3..=10_usize, seed: u64) {
        check(Variant::VorChess3, players, 6, seed)?;
    }
}
