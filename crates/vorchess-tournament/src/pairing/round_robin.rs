//! The rounds in which every pair meets as often as it still has to.

use fastrand::Rng;
use integer_blossom::max_weight_matching;

use super::{History, Tables, cover, seats, timetable};

/// `meetings` is 1 for a single round robin and 2 for a double.
pub(super) fn plan(history: History, meetings: u32) -> Vec<Tables> {
    let players = history.players();
    if players < history.table_size {
        return vec![];
    }
    match history.table_size {
        2 if history.is_blank() => berger(players, meetings),
        2 => remaining_pairs(history, meetings),
        _ => {
            let mut plan = triples(&history, meetings);
            seats::in_stretches(players, &mut plan);
            plan
        }
    }
}

/// The Berger tables: one player stays put, or is the bye, while the others go round.
fn berger(players: usize, meetings: u32) -> Vec<Tables> {
    let circle = (players - 1) | 1;
    let round = |number: usize| -> Tables {
        let pivot = number * circle.div_ceil(2) % circle;
        let fixed =
            if number.is_multiple_of(2) { vec![pivot, circle] } else { vec![circle, pivot] };
        let others =
            (1..=circle / 2).map(|i| vec![(pivot + i) % circle, (pivot + circle - i) % circle]);
        (circle < players).then_some(fixed).into_iter().chain(others).collect()
    };
    let mut plan: Vec<Tables> = (0..circle).map(round).collect();
    if meetings == 2 {
        let mut returns = plan.clone();
        returns.iter_mut().flatten().for_each(|table| table.reverse());
        // Otherwise somebody has one colour three times running where the two halves join.
        if circle < players && circle > 1 {
            plan.swap(circle - 2, circle - 1);
        }
        plan.extend(returns);
    }
    plan
}

/// After the field has changed: each round serves first those who have most games to go, and then
/// prefers first meetings and a change of colour.
fn remaining_pairs(mut history: History, meetings: u32) -> Vec<Tables> {
    let players = history.players();
    let mut plan = vec![];
    loop {
        let due = due(&history, meetings);
        let to_go: Vec<i64> = due.iter().map(|row| row.iter().sum::<i32>().into()).collect();
        // A return game swaps the colours.
        let seated = |a, b| match (history.games_ahead(a, b), history.games_ahead(b, a)) {
            (0, 0) => seats::by_history(&history, &[a, b]),
            (0, _) => vec![a, b],
            _ => vec![b, a],
        };
        let weight = |a: usize, b: usize| {
            if a > b || due[a][b] == 0 {
                return 0;
            }
            let run =
                |(seat, &player): (usize, &usize)| history.records[player].run_in(seat).min(4);
            let runs: u32 = seated(a, b).iter().enumerate().map(run).map(|run| run.pow(3)).sum();
            ((to_go[a].pow(2) + to_go[b].pow(2)) << 16) + 4 * i64::from(due[a][b]) - i64::from(runs)
        };
        let weights: Vec<i64> =
            (0..players * players).map(|i| weight(i / players, i % players)).collect();
        let mates = max_weight_matching(&weights, players);
        let tables: Tables =
            (0..players).filter_map(|a| Some(seated(a, mates[a].filter(|&b| a < b)?))).collect();
        if tables.is_empty() {
            return plan;
        }
        tables.iter().for_each(|table| history.add_game(table.iter().copied().map(Some)));
        plan.push(tables);
    }
}

/// First as few tables as will do, then as few rounds as those tables fit in.
fn triples(history: &History, meetings: u32) -> Vec<Tables> {
    let players = history.players();
    // With these fields nobody need meet twice in one cycle, so two cycles cannot be bettered.
    if meetings == 2 && history.is_blank() && matches!(players % 6, 1 | 3) {
        let cycle = triples(history, 1);
        return [cycle.clone(), cycle].concat();
    }
    // The event's seed has shuffled the players. A fixed one here means that a field of a given
    // size always gets the same design, which the tests can then vouch for.
    let mut rng = Rng::with_seed(1);
    let due = due(history, meetings);
    let attempts = if players <= 15 { 12 } else { 1 };
    let plans = (0..attempts).map(|_| {
        let tables = match players {
            15 if history.is_blank() => kirkman_fifteen(),
            _ => cover::fewest_tables(&due, &mut rng),
        };
        (tables.len(), timetable::fewest_rounds(players, &tables, &mut rng))
    });
    plans.min_by_key(|(tables, plan)| (*tables, plan.len())).unwrap_or_default().1
}

/// The lines of the projective space PG(3, 2). They fit in seven full rounds, as hardly any
/// design found by search does.
fn kirkman_fifteen() -> Vec<[usize; 3]> {
    let pairs = (1..16).flat_map(|a| (a + 1..16).map(move |b| (a, b)));
    pairs.filter(|&(a, b)| a ^ b > b).map(|(a, b)| [a - 1, b - 1, (a ^ b) - 1]).collect()
}

/// How many more times each pair must meet.
fn due(history: &History, meetings: u32) -> Vec<Vec<i32>> {
    let players = 0..history.players();
    let due = |a, b| if a == b { 0 } else { meetings.saturating_sub(history.meetings(a, b)) };
    players.clone().map(|a| players.clone().map(|b| due(a, b) as i32).collect()).collect()
}
