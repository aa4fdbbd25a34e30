use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use vorchess_core::Variant;
use vorchess_tournament::{Event, Format};

use crate::support::{BOTH_SIZES, Tally, event, play_out, play_round, scripted};

fn bye_gap(event: &Event) -> u32 {
    let byes = event.standings().into_iter().map(|line| line.byes);
    byes.clone().max().unwrap() - byes.min().unwrap()
}

// Rare results force a worse colour, and looking ahead has a limit, so the cases are the same on
// every run.
proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..<_>::default()
    })]

    #[test]
    fn two_player_fields_keep_the_promises(seed: u64) {
        for n in 2..=40 {
            let (mut event, mut rng) = (event(Variant::VorChess, Format::Swiss, n, seed), Rng::with_seed(seed));
            while !event.is_finished() {
                prop_assert_eq!(play_round(&mut event, &mut rng).byes.len(), n % 2);
                prop_assert!(bye_gap(&event) <= 1, "{n} players");
            }
            let tally = Tally::of(event.rounds());
            prop_assert_eq!(tally.rematches(), 0, "{} players", n);
            prop_assert!(tally.color_gap(2) <= 2 && tally.longest_run() <= 2, "{n} players");
        }
    }

    #[test]
    fn three_player_fields_keep_the_promises(seed: u64) {
        for n in 3..=40 {
            let (mut event, mut rng) = (event(Variant::VorChess3, Format::Swiss, n, seed), Rng::with_seed(seed));
            while !event.is_finished() {
                prop_assert_eq!(play_round(&mut event, &mut rng).byes.len(), n % 3);
                prop_assert!(bye_gap(&event) <= 1, "{n} players");
            }
            let tally = Tally::of(event.rounds());
            // Smaller fields can run out of strangers, and are checked by brute force.
            prop_assert!(n < 8 || tally.rematches() == 0, "{n} players");
            prop_assert!(tally.color_gap(3) <= 2, "{n} players");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn a_small_field_never_pairs_itself_into_a_corner(n in 2..=10_usize, seed: u64) {
        let mut event = event(Variant::VorChess, Format::Swiss, n, seed);
        event.set_rounds(n.next_multiple_of(2) as u32 - 1).unwrap();
        play_out(&mut event, &mut Rng::with_seed(seed));
        prop_assert_eq!(Tally::of(event.rounds()).rematches(), 0);
    }

    #[test]
    fn byes_go_round_however_long_it_lasts(n in 3..=11_usize, three: bool, seed: u64) {
        let mut event = event(BOTH_SIZES[usize::from(three)], Format::Swiss, n, seed);
        event.set_rounds(2 * n as u32).unwrap();
        let mut rng = Rng::with_seed(seed);
        while !event.is_finished() {
            play_round(&mut event, &mut rng);
            prop_assert!(bye_gap(&event) <= 1);
        }
    }
}

#[test]
fn twelve_players_at_tables_of_three_play_four_rounds_without_a_rematch() {
    for seed in 0..12 {
        let mut event = event(Variant::VorChess3, Format::Swiss, 12, seed);
        play_out(&mut event, &mut Rng::with_seed(seed));
        assert_eq!((event.rounds().len(), Tally::of(event.rounds()).rematches()), (4, 0));
    }
}

#[test]
fn like_scores_meet_in_a_large_field() {
    for variant in BOTH_SIZES {
        let (mut event, mut rng) = (event(variant, Format::Swiss, 60, 5), Rng::with_seed(5));
        play_round(&mut event, &mut rng);
        let standings = event.standings();
        let score =
            |name: &String| standings.iter().find(|line| line.name == *name).unwrap().points;
        let tables = &event.pair().unwrap().tables;
        let mixed =
            tables.iter().filter(|t| t.players.iter().any(|p| score(p) != score(&t.players[0])));
        // There are three scores, and so two borders between them.
        assert!(mixed.count() <= 2);
        assert_eq!(tables[0].players.iter().map(score).max(), Some(standings[0].points));
    }
}

#[test]
fn the_seed_decides_the_pairings() {
    for variant in BOTH_SIZES {
        for format in [Format::Swiss, Format::RoundRobin] {
            let play = |seed| {
                let mut event = event(variant, format, 9, seed);
                play_out(&mut event, &mut Rng::with_seed(0));
                event.rounds().to_vec()
            };
            assert_eq!(play(1), play(1));
            assert_ne!(play(1), play(2));
        }
    }
}

#[test]
fn a_win_by_forfeit_is_a_free_point_as_a_bye_is() {
    let rounds = ["AE:Af BD:Dr C", "DA:Ar EC:Cr B", "AB:Br CD:Dr E"];
    let mut event = scripted("chess", "swiss", "ABCDE", &rounds);
    event.set_rounds(4).unwrap();
    assert_eq!(event.pair().unwrap().byes, ["D"]);
}
