//! Who has which colour. White, Black and Red move in that order, so this also shares out the
//! places in the order of play.

use super::{History, Tables};

const ORDERS_OF_TWO: [&[usize]; 2] = [&[0, 1], &[1, 0]];
const ORDERS_OF_THREE: [&[usize]; 6] =
    [&[0, 1, 2], &[0, 2, 1], &[1, 0, 2], &[1, 2, 0], &[2, 0, 1], &[2, 1, 0]];

/// Seats one table so that its players' colours even out, and failing that, change.
pub(super) fn by_history(history: &History, table: &[usize]) -> Vec<usize> {
    let orders: &[&[usize]] = if table.len() == 2 { &ORDERS_OF_TWO } else { &ORDERS_OF_THREE };
    let cost = |seated: &Vec<usize>| {
        let (mut once_too_often, mut unevenness, mut runs) = (0, 0, 0);
        for (seat, &player) in seated.iter().enumerate() {
            let mut record = history.records[player].clone();
            once_too_often += u32::from(record.has_had_enough(seat, table.len()));
            runs += record.run_in(seat).pow(2);
            record.seats[seat] += 1;
            unevenness += (0..table.len()).map(|seat| record.owed(seat).pow(2)).max().unwrap_or(0);
        }
        (once_too_often, unevenness, runs, history.games_ahead(seated[0], seated[1]))
    };
    let seatings = orders.iter().map(|order| order.iter().map(|&i| table[i]).collect());
    seatings.min_by_key(cost).unwrap_or_default()
}

/// Seats a whole plan for tables of three, so that each player has every colour once in their
/// first three games, once in their next three, and so on.
///
/// Those stretches and the tables form a bipartite graph of degree three, whose edges can always
/// be given three colours (Kőnig's theorem). A clash is cleared by swapping two colours along a path.
pub(super) fn in_stretches(players: usize, plan: &mut [Tables]) {
    let mut tables: Vec<&mut Vec<usize>> = plan.iter_mut().flatten().collect();
    // Tables come first, then the stretches. `ends[node][colour]` is the edge's other end.
    let mut ends = vec![[None::<usize>; 3]; tables.len()];
    let mut owners = vec![0; tables.len()];
    let mut stretches = vec![None::<usize>; players];
    let free = |ends: &[Option<usize>; 3]| ends.iter().position(Option::is_none);

    for (table, seated) in tables.iter().enumerate() {
        for &player in seated.iter() {
            let open = stretches[player].and_then(|node| Some((node, free(&ends[node])?)));
            let (stretch, spare) = open.unwrap_or_else(|| {
                ends.push([None; 3]);
                owners.push(player);
                (ends.len() - 1, 0)
            });
            stretches[player] = Some(stretch);
            let color = free(&ends[table]).expect("a table has a colour for each of its players");
            let (mut node, mut follow) = (Some(stretch), color);
            while let Some(here) = node {
                node = ends[here][follow];
                ends[here].swap(color, spare);
                follow = color + spare - follow;
            }
            ends[table][color] = Some(stretch);
            ends[stretch][color] = Some(table);
        }
    }
    for (seated, ends) in tables.iter_mut().zip(&ends) {
        **seated = ends.iter().flatten().map(|&stretch| owners[stretch]).collect();
    }
}
