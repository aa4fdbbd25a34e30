//! Who plays whom. Every server that sees the same seeks comes to the same tables.

use std::collections::{HashMap, HashSet};

use super::seek::Seek;
use super::wire::Wish;

/// Of the first so many who suit, a seeker gets those nearest in rating.
const CANDIDATES: usize = 16;

/// Seeks, by their places in the list, and the game that they are to play. The computer takes any
/// seat that is left.
#[derive(Debug)]
pub(super) struct Match {
    pub(super) wish: Wish,
    pub(super) seeks: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Entry {
    seek: usize,
    rating: i32,
    takes_computer: bool,
}

/// Those who would play one kind of game, the longest waiting first.
struct Pool {
    wish: Wish,
    entries: Vec<Entry>,
}

fn pools(seeks: &[Seek]) -> Vec<Pool> {
    let wishes = || {
        let wishes_of = |(place, seek): (usize, _)| {
            let Seek { wishes, .. } = seek as &Seek;
            wishes.iter().map(move |(wish, tag)| {
                let (rating, takes_computer) = (tag.rating.unwrap_or(0), wish.computer);
                (wish, Entry { seek: place, rating, takes_computer })
            })
        };
        seeks.iter().enumerate().flat_map(wishes_of)
    };
    let (mut pools, mut places) = (Vec::<Pool>::new(), HashMap::new());
    // Someone who names a clock comes before two who would take any.
    for (wish, entry) in
        wishes().filter(|it| !it.0.any_clock).chain(wishes().filter(|it| it.0.any_clock))
    {
        let clock = wish.clock.map(|it| (it.initial_ms, it.increment_ms, it.days));
        let place =
            *places.entry((wish.variant, &wish.house, wish.rated, clock)).or_insert(pools.len());
        if place == pools.len() {
            pools.push(Pool { wish: wish.clone(), entries: Vec::new() });
        }
        pools[place].entries.push(entry);
    }
    for (wish, entry) in wishes().filter(|(wish, _)| wish.any_clock) {
        let game = |it: &Wish| (it.variant, it.rated);
        let will_do = |pool: &&mut Pool| {
            let other = &pool.wish;
            other.is_quick()
                && other.clock != wish.clock
                && game(other) == game(wish)
                && other.house == wish.house
        };
        pools.iter_mut().filter(will_do).for_each(|pool| pool.entries.push(entry));
    }
    pools
}

/// Seats as many of `seeks`, which are in the order of arrival, as can be. Nobody is seated twice.
pub(super) fn matches(seeks: &[Seek]) -> Vec<Match> {
    let (pools, mut seated, mut matches) = (pools(seeks), HashSet::new(), Vec::new());
    // People come first: the computer sits down only with two who are left over.
    for with_computer in [false, true] {
        for Pool { wish, entries } in &pools {
            let size = wish.variant().0.players().len() - usize::from(with_computer);
            let entries: Vec<_> =
                entries.iter().filter(|it| it.takes_computer || !with_computer).collect();
            for (place, first) in entries.iter().enumerate() {
                let is_free = |entry: &Entry| !seated.contains(&seeks[entry.seek].person.id);
                if !is_free(first) {
                    continue;
                }
                let later = entries[place + 1..].iter().copied().filter(|entry| is_free(entry));
                if let Some(table) = table_for(first, later, size, seeks) {
                    seated.extend(table.iter().map(|&seek| &seeks[seek].person.id));
                    matches.push(Match { wish: wish.clone(), seeks: table });
                }
            }
        }
    }
    matches
}

fn table_for<'a>(
    first: &Entry,
    others: impl Iterator<Item = &'a Entry>,
    size: usize,
    seeks: &[Seek],
) -> Option<Vec<usize>> {
    let suit = |one: usize, other: usize| seeks[one].suits(&seeks[other]);
    let mut near: Vec<_> = others.filter(|it| suit(first.seek, it.seek)).take(CANDIDATES).collect();
    near.sort_by_key(|entry| entry.rating.abs_diff(first.rating));
    near.iter().enumerate().find_map(|(place, second)| match size {
        2 => Some(vec![first.seek, second.seek]),
        _ => (near[place + 1..].iter().find(|third| suit(second.seek, third.seek)))
            .map(|third| vec![first.seek, second.seek, third.seek]),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// The tables for seeks that are each given as a name, wishes, and what else differs.
    fn tables(seeks: &[(&str, Value, Value)]) -> Vec<(Vec<usize>, Option<u32>)> {
        let seek = |(name, wishes, rest): &(&str, Value, Value)| {
            let bot = rest["bot"] == true;
            let tag = json!({"name": name, "account": true, "bot": bot, "rating": rest["rating"], "provisional": false});
            let wishes: Vec<_> =
                wishes.as_array().unwrap().iter().map(|it| json!([it, tag])).collect();
            let person = json!({"id": name, "name": name, "has_account": true, "bot": bot});
            let blocked: Vec<_> = rest["blocks"].as_str().into_iter().collect();
            json!({"person": person, "key": "", "wishes": wishes, "bots": rest["bots"] != false, "blocked": blocked})
        };
        let seeks: Vec<Seek> = serde_json::from_value(seeks.iter().map(seek).collect()).unwrap();
        let clock = |wish: Wish| wish.clock.and_then(|clock| clock.initial_ms);
        matches(&seeks).into_iter().map(|it| (it.seeks, clock(it.wish))).collect()
    }

    fn pace(ms: u32) -> Value {
        json!({"clock": {"initial_ms": ms}})
    }

    #[test]
    fn someone_with_several_seeks_and_paces_is_seated_once_and_never_alone() {
        let plain = |name, paces| (name, paces, json!({}));
        let seeks = [
            plain("ann", json!([pace(1), pace(2)])),
            plain("ann", json!([pace(1), pace(3)])),
            plain("bo", json!([pace(2)])),
            plain("cy", json!([pace(3)])),
        ];
        assert_eq!(tables(&seeks), [(vec![0, 2], Some(2))]);
    }

    #[test]
    fn blocks_the_choice_about_bots_and_ratings_decide_among_those_who_wait() {
        let seek = |name, rest| (name, json!([pace(1)]), rest);
        let seeks = [
            seek("ann", json!({"bots": false, "rating": 1500})),
            seek("bot", json!({"bot": true, "rating": 1500})),
            seek("foe", json!({"blocks": "ann", "rating": 1500})),
            seek("far", json!({"rating": 2000})),
            seek("near", json!({"rating": 1600})),
        ];
        assert_eq!(tables(&seeks), [(vec![0, 4], Some(1)), (vec![1, 2], Some(1))]);
    }

    #[test]
    fn whoever_takes_any_clock_plays_at_the_others_pace_but_not_for_days() {
        let any = ("bot", json!([{"clock": {"initial_ms": 1}, "any_clock": true}]), json!({}));
        let slow = ("bo", json!([{"clock": {"days": 1}}]), json!({}));
        let quick = ("ann", json!([pace(7)]), json!({}));
        assert_eq!(tables(&[any, slow, quick]), [(vec![2, 0], Some(7))]);
    }

    #[test]
    fn the_computer_takes_a_third_seat_only_if_both_agree_and_no_person_would() {
        let three = |name, computer| {
            (name, json!([{"variant": "vorchess3", "computer": computer}]), json!({}))
        };
        assert_eq!(tables(&[three("ann", true), three("bo", false)]), []);
        assert_eq!(tables(&[three("ann", true), three("bo", true)]), [(vec![0, 1], None)]);
        let all = [three("ann", true), three("bo", true), three("cy", false)];
        assert_eq!(tables(&all), [(vec![0, 1, 2], None)]);
    }
}
