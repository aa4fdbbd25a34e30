//! Late entries, withdrawals and corrections.

use fastrand::Rng;
use proptest::prelude::*;
use vorchess_core::{Outcome, Player, Reason, Variant};
use vorchess_tournament::{Error, Event, Format};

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
                0 => drop(event.add_player(&format!("Late {step}")).unwrap()),
                1 if present > 3 => event.withdraw(&someone).unwrap(),
                2 => event.reinstate(&someone).unwrap(),
                3 => event.rename(&someone, &format!("Renamed {step}")).unwrap(),
                _ if event.is_finished() => {}
                4 => {
                    event.pair().unwrap();
                    event.add_player(&format!("Just late {step}")).unwrap();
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
        (event.rename("P0", "p1").err(), "already a player called p1"),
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
