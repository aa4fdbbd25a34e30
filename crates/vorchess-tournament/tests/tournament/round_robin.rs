//! The seed only decides who is who, so trying every size of field tries every schedule.

use fastrand::Rng;
use vorchess_core::Variant;
use vorchess_tournament::{Error, Format};

use crate::support::{BOTH_SIZES, Tally, event, play_out};

#[test]
fn two_player_fields_meet_exactly_and_share_the_colors() {
    for n in 2..=40_usize {
        for (format, cycles) in [(Format::RoundRobin, 1), (Format::DoubleRoundRobin, 2)] {
            let rounds = event(Variant::VorChess, format, n, n as u64).upcoming();
            let tally = Tally::of(&rounds);
            assert_eq!(rounds.len(), (n.next_multiple_of(2) - 1) * cycles);
            assert!(rounds.iter().all(|round| round.byes.len() == n % 2));
            assert_eq!(tally.meetings.len(), n * (n - 1) / 2);
            assert!(tally.meetings.values().all(|&times| times as usize == cycles));
            assert_eq!(tally.color_gap(2), (n - 1) * cycles % 2, "{n} players, {format}");
            assert!(tally.longest_run() <= 2, "{n} players, {format}");

            let mut games: Vec<_> =
                rounds.iter().flat_map(|r| &r.tables).map(|t| &t.players).collect();
            games.sort();
            assert!(games.is_sorted_by(|a, b| a < b), "a return game must swap colours");
        }
    }
}

#[test]
fn three_player_fields_meet_at_the_fewest_tables_there_can_be() {
    for n in 3..=40_usize {
        let rounds = event(Variant::VorChess3, Format::RoundRobin, n, n as u64).upcoming();
        let tally = Tally::of(&rounds);
        let tables: usize = rounds.iter().map(|round| round.tables.len()).sum();
        assert_eq!(tally.meetings.len(), n * (n - 1) / 2, "{n} players");
        // Everyone needs a table for each two opponents.
        assert_eq!(tables, (n * (n - 1).div_ceil(2)).div_ceil(3), "{n} players");
        assert!(rounds.iter().all(|round| round.tables.len() * 3 + round.byes.len() == n));
        assert!(rounds.len() <= tables.div_ceil(n / 3) + 3, "{n} players: {}", rounds.len());
        assert!(tally.color_gap(3) <= 1, "{n} players");
        assert!(tally.longest_run() <= 2, "{n} players");
    }
}

#[test]
fn nine_and_fifteen_players_fill_every_round() {
    for (players, format, rounds) in
        [(9, Format::RoundRobin, 4), (9, Format::DoubleRoundRobin, 8), (15, Format::RoundRobin, 7)]
    {
        let plan = event(Variant::VorChess3, format, players, 7).upcoming();
        assert_eq!(plan.len(), rounds);
        assert!(plan.iter().all(|round| round.tables.len() == players / 3));
    }
}

#[test]
fn three_player_fields_meet_twice_in_a_double_round_robin() {
    for n in (3..=16_usize).chain([20, 39]) {
        let rounds = event(Variant::VorChess3, Format::DoubleRoundRobin, n, 1).upcoming();
        let tally = Tally::of(&rounds);
        let tables: usize = rounds.iter().map(|round| round.tables.len()).sum();
        assert_eq!(tally.meetings.values().filter(|&&times| times >= 2).count(), n * (n - 1) / 2);
        // When the pairs do not divide into tables, the first spare table cannot be filled evenly.
        assert_eq!(tables, (n * (n - 1)).div_ceil(3) + usize::from(n % 3 == 2), "{n} players");
        assert!(tally.color_gap(3) <= 1, "{n} players");
    }
}

#[test]
fn an_event_follows_its_announced_schedule_to_the_end() {
    for variant in BOTH_SIZES {
        let mut event = event(variant, Format::RoundRobin, 7, 3);
        let announced = event.upcoming();
        play_out(&mut event, &mut Rng::with_seed(0));
        for round in event.rounds().to_vec() {
            round.tables.iter().for_each(|t| drop(event.clear_result(round.number, t.number)));
        }
        assert_eq!(event.rounds(), announced);
    }
}

#[test]
fn a_limit_on_rounds_ends_it_early() {
    let mut event = event(Variant::VorChess, Format::RoundRobin, 8, 0);
    event.set_rounds(3).unwrap();
    assert_eq!(event.upcoming().len(), 3);
    play_out(&mut event, &mut Rng::with_seed(0));
    assert_eq!(event.rounds().len(), 3);
    assert_eq!(event.pair(), Err(Error::NoRoundLeft));
}
