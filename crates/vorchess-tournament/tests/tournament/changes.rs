//! Late entries, withdrawals and corrections.

use fastrand::Rng;
use proptest::prelude::*;
use vorchess_core::{Outcome, Player, Reason, Variant};
use vorchess_tournament::{Error, Event, Format, Sheet};

use crate::support::{BOTH_SIZES, Tally, event, play_out, play_round};

const FORMATS: [Format; 3] = [Format::RoundRobin, Format::DoubleRoundRobin, Format::Swiss];

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..<_>::default() })]

    #[test]
    fn an_event_survives_any_comings_and_goings(
        n in 4..=10_usize, three: bool, format in 0..3_usize, seed: u64,
    ) {
        let format = FORMATS[format];
        let (mut event, mut rng) = (event(BOTH_SIZES[usize::from(three)], format, n, seed), Rng::with_seed(seed));
        for step in 0..8 {
            let present = event.players().iter().filter(|player| !player.withdrawn).count();
            let someone = rng.choice(event.players()).unwrap().name.clone();
            match rng.u8(..7) {
                0 if event.has_round_left() => drop(event.add_player(&format!("Late {step}")).unwrap()),
                1 if present > 3 => event.withdraw(&someone).unwrap(),
                2 => event.reinstate(&someone).unwrap(),
                3 => event.rename(&someone, &format!("Renamed {step}")).unwrap(),
                _ if event.is_finished() => {}
                4 => {
                    event.pair().unwrap();
                    let is_in = event.add_player(&format!("Just late {step}")).is_ok();
                    prop_assert!(is_in || !event.has_round_left());
                    event.unpair().unwrap();
                }
                _ => drop(play_round(&mut event, &mut rng)),
            }
            let saved = serde_json::to_string(&event).unwrap();
            prop_assert_eq!(&serde_json::from_str::<Event>(&saved).unwrap(), &event);
        }
        play_out(&mut event, &mut rng);

        let tally = Tally::of(event.rounds());
        let due = if format == Format::DoubleRoundRobin { 2 } else { 1 };
        let present: Vec<_> = event.players().iter().filter(|player| !player.withdrawn).collect();
        for (i, a) in present.iter().enumerate().filter(|_| format != Format::Swiss) {
            for b in &present[..i] {
                let met = tally.met(&a.name, &b.name);
                prop_assert!(met == due || (three && met > due), "{a:?} met {b:?} {met} times");
            }
        }
    }
}

#[test]
fn a_late_entry_takes_the_byes_of_a_round_robin() {
    let (mut event, mut rng) =
        (event(Variant::VorChess, Format::RoundRobin, 7, 0), Rng::with_seed(0));
    play_round(&mut event, &mut rng);
    event.add_player("Late").unwrap();
    assert_eq!(event.total_rounds(), Some(8));
}

#[test]
fn a_late_entry_to_a_swiss_plays_at_once() {
    for seed in 0..10 {
        let mut event = event(Variant::VorChess, Format::Swiss, 6, seed);
        play_round(&mut event, &mut Rng::with_seed(seed));
        event.add_player("Late").unwrap();
        assert!(event.pair().unwrap().seat_of("late").is_some());
    }
}

#[test]
fn a_withdrawal_forfeits_the_rest_of_a_round_robin_and_leaves_a_swiss() {
    for (format, games) in [(Format::RoundRobin, 5), (Format::Swiss, 1)] {
        let (mut event, mut rng) = (event(Variant::VorChess, format, 6, 0), Rng::with_seed(0));
        play_round(&mut event, &mut rng);
        event.withdraw("p0").unwrap();
        play_out(&mut event, &mut rng);
        let seats: Vec<_> = event.rounds().iter().filter_map(|round| round.seat_of("P0")).collect();
        assert_eq!(seats.len(), games);
        for (table, _) in &seats[1..] {
            assert_eq!(table.outcome.unwrap().reason, Reason::Forfeit);
            assert!(table.winner().is_some_and(|winner| winner != "P0"));
        }
    }
}

#[test]
fn a_player_who_leaves_before_being_paired_leaves_no_trace() {
    let mut entered = event(Variant::VorChess, Format::Swiss, 5, 0);
    entered.withdraw("P4").unwrap();
    assert_eq!(entered, event(Variant::VorChess, Format::Swiss, 4, 0));
}

#[test]
fn a_round_taken_back_comes_out_the_same() {
    for format in FORMATS {
        let mut event = event(Variant::VorChess, format, 6, 0);
        play_round(&mut event, &mut Rng::with_seed(0));
        assert_eq!(event.unpair(), Err(Error::RoundHasResults(1)));
        let first = event.pair().unwrap().clone();
        event.unpair().unwrap();
        assert_eq!(event.pair(), Ok(&first));
    }
}

#[test]
fn a_player_left_out_of_a_schedule_can_come_back_into_it() {
    let mut event = event(Variant::VorChess, Format::RoundRobin, 5, 0);
    event.pair().unwrap();
    event.withdraw("P0").unwrap();
    event.unpair().unwrap();
    let mut rng = Rng::with_seed(0);
    play_round(&mut event, &mut rng);
    assert_eq!(event.total_rounds(), Some(3));
    event.reinstate("P0").unwrap();
    play_out(&mut event, &mut rng);
    assert_eq!(Tally::of(event.rounds()).seats["P0"].len(), 4);
}

#[test]
fn a_corrected_result_changes_the_standings() {
    let mut event = event(Variant::VorChess, Format::Swiss, 2, 0);
    let black = event.pair().unwrap().tables[0].players[1].clone();
    let slip = Outcome::win(Player::White, Reason::Vortex);
    event.record(1, 1, slip).unwrap();
    assert_eq!(event.record(1, 1, Outcome::win(Player::Black, Reason::Checkmate)), Ok(Some(slip)));
    let standings = event.standings();
    assert_eq!((&standings[0].name, standings[0].points.halves()), (&black, 2));
    assert_eq!((standings[1].points.halves(), standings[1].vortex_wins), (0, 0));
}

#[test]
fn refusals_name_their_cause_and_change_nothing() {
    let mut event = event(Variant::Chess, Format::Swiss, 4, 0);
    event.rename("P3", "Zoë  Li").unwrap();
    event.pair().unwrap();
    let before = event.clone();
    let win = |reason| Outcome::win(Player::White, reason);
    let refusals = [
        (event.pair().err(), "round 1 still needs a result at tables 1, 2"),
        (event.record(2, 1, win(Reason::Time)).err(), "round 2 has not been paired"),
        (event.record(1, 0, win(Reason::Time)).err(), "round 1 has no table 0"),
        (event.record(1, 1, win(Reason::Vortex)).err(), "Chess cannot be won by \"vortex\""),
        (event.record(1, 1, Outcome::draw(Reason::Checkmate)).err(), "cannot be drawn by"),
        (event.record(1, 1, Outcome::win(Player::Red, Reason::Time)).err(), "nobody plays Red"),
        (event.add_player(" ZOE\u{308}\u{a0}li").err(), "already a player called Zoë Li"),
        (event.add_player("\u{200b} ").err(), "cannot be a name"),
        (event.add_player("a\u{1b}[31m").err(), "cannot be a name"),
        (event.rename("P0", "p1").err(), "already a player called P1"),
        (event.withdraw("Nobody").err(), "no player called Nobody"),
        (event.set_rounds(0).err(), "from 1 to 200"),
    ];
    for (error, message) in refusals {
        assert!(error.as_ref().is_some_and(|e| e.to_string().contains(message)), "{error:?}");
    }
    assert_eq!(event, before);
}

#[test]
fn a_field_can_be_too_small_or_too_large() {
    let mut pair = event(Variant::VorChess3, Format::RoundRobin, 2, 0);
    assert_eq!(pair.pair(), Err(Error::TooFewPlayers { needed: 3, present: 2 }));
    let mut full = event(Variant::VorChess, Format::RoundRobin, 64, 0);
    assert_eq!(full.add_player("One more"), Err(Error::Full(64)));
}

#[test]
fn an_event_is_not_over_while_any_round_lacks_a_result() {
    for format in FORMATS {
        let (mut event, mut rng) = (event(Variant::VorChess, format, 4, 0), Rng::with_seed(0));
        play_round(&mut event, &mut rng);
        play_round(&mut event, &mut rng);
        let cleared = event.clear_result(1, 2).unwrap().unwrap();
        while event.has_round_left() {
            play_round(&mut event, &mut rng);
        }
        assert!(!event.is_finished() && !event.can_pair());
        assert_eq!(event.pair(), Err(Error::ResultsMissing { round: 1, tables: vec![2] }));
        for sheet in [Sheet::standings(&event), Sheet::crosstable(&event)].map(|s| s.to_string()) {
            assert!(sheet.contains("with round 1 incomplete") && !sheet.contains("Final"));
        }
        event.record(1, 2, cleared).unwrap();
        assert!(event.is_finished());
    }
}

#[test]
fn the_automatic_number_of_rounds_follows_the_field_of_round_1() {
    let mut event = event(Variant::VorChess, Format::Swiss, 4, 0);
    event.pair().unwrap();
    event.add_player("Late").unwrap();
    assert_eq!(event.total_rounds(), Some(2));
    let mut event: Event = serde_json::from_value(serde_json::to_value(event).unwrap()).unwrap();
    event.unpair().unwrap();
    assert_eq!(event.total_rounds(), Some(3));

    event.set_rounds(2).unwrap();
    event.pair().unwrap();
    event.unpair().unwrap();
    assert_eq!(event.total_rounds(), Some(2));
}

#[test]
fn a_mistake_that_is_undone_leaves_a_round_robins_schedule_as_it_was() {
    for (variant, format) in
        BOTH_SIZES.into_iter().flat_map(|v| FORMATS[..2].iter().map(move |&f| (v, f)))
    {
        for (players, has_late_entry) in (5..=8).flat_map(|n| [(n, false), (n, true)]) {
            let (mut event, mut rng) = (event(variant, format, players, 1), Rng::with_seed(0));
            play_round(&mut event, &mut rng);
            if has_late_entry {
                event.add_player("Late").unwrap();
                play_round(&mut event, &mut rng);
            }
            let before = event.clone();
            event.add_player("Mistake").unwrap();
            event.withdraw("Mistake").unwrap();
            assert_eq!(event, before);

            event.withdraw("P1").unwrap();
            event.reinstate("P1").unwrap();
            assert_eq!(event, before);

            event.add_player("Mistake").unwrap();
            event.pair().unwrap();
            event.unpair().unwrap();
            event.withdraw("Mistake").unwrap();
            assert_eq!(event, before);
        }
    }
}

#[test]
fn nobody_enters_once_the_last_round_is_paired() {
    for format in FORMATS {
        let (mut event, mut rng) = (event(Variant::VorChess, format, 4, 0), Rng::with_seed(0));
        play_out(&mut event, &mut rng);
        assert_eq!(event.add_player("Late"), Err(Error::TooLateToEnter));
        assert!(event.is_finished() && !event.can_unpair());

        let last = event.rounds().len() as u32;
        (1..=2).for_each(|table| drop(event.clear_result(last, table)));
        assert_eq!(event.add_player("Late"), Err(Error::TooLateToEnter));
        assert!(event.can_unpair());
        event.unpair().unwrap();
        event.add_player("Late").unwrap();
    }
}

#[test]
fn a_name_must_show_and_must_look_unlike_the_others() {
    let mut event = event(Variant::Chess, Format::Swiss, 2, 0);
    for unseen in
        ["\u{200b}", "\u{200d}", "\u{3164}", "\u{2800}", "\u{fe0f}", "\u{e0041}", "\u{2063}"]
    {
        assert!(matches!(event.add_player(unseen), Err(Error::BadName(_))), "{unseen:?}");
        assert!(matches!(event.rename("P0", unseen), Err(Error::BadName(_))), "{unseen:?}");
        let twin = format!("p0{unseen}");
        assert_eq!(event.add_player(&twin), Err(Error::DuplicateName("P0".into())));
        assert_eq!(event.rename("P1", &twin), Err(Error::DuplicateName("P0".into())));
    }
    for joined in ["علی\u{200c}رضا", "👩\u{200d}🚀"] {
        assert_eq!(event.add_player(joined).unwrap().name, joined);
    }
}
