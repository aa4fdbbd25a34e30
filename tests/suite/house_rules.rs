//! Naming house rules, and what they change beyond the moves.

use vorchess_core::{Fault, Game, HouseRule, HouseRules, Position, Reason, Ruleset, Variant};
use vorchess_notation::{fen, long, parse_move};

fn position(variant: Variant, house: &str, text: &str) -> Position {
    fen::parse_under(Ruleset::new(variant, house.parse().unwrap()).unwrap(), text).unwrap()
}

#[test]
fn a_list_is_read_as_people_type_it() {
    for text in [
        "safe-entry,free-castle",
        " Free Castle; SAFE_ENTRY ,",
        "free–castle,safe-entry,safe-entry",
    ] {
        assert_eq!(text.parse::<HouseRules>().unwrap().to_string(), "free-castle,safe-entry");
    }
    for text in ["", " - ", "None"] {
        assert_eq!(text.parse(), Ok(HouseRules::NONE));
    }
    for &rule in HouseRule::ALL {
        assert_eq!((rule.id().parse(), rule.name().parse()), (Ok(rule), Ok(rule)));
    }
}

#[test]
fn a_switch_that_is_unknown_or_foreign_is_refused_by_name() {
    let unknown = "free-castle, flying-kings".parse::<HouseRules>().unwrap_err().to_string();
    assert!(unknown.starts_with("unknown house rule \"flying-kings\""), "{unknown}");

    let rule = HouseRule::ScheduledPortals;
    assert_eq!(
        Ruleset::new(Variant::VortexFree, rule.into()).unwrap_err().to_string(),
        "scheduled-portals is not a house rule of Vortex Chess Free, which has none"
    );
    let refusal = Position::new(Variant::VorChess).with_house_rules(rule.into()).unwrap_err();
    assert_eq!(refusal.faults(), [Fault::ForeignHouseRule(rule, Variant::VorChess)]);
    assert_eq!(Variant::ALL.map(|it| Ruleset::combinations(it).len()), [8, 16, 2, 1, 1]);
}

#[test]
fn a_refusal_names_the_house_rule_only_if_that_causes_it() {
    let all = "pawns-never-bar,safe-entry,dead-pieces-bar";
    for (rings, cause) in [
        ("K23/24/8r15", Some(HouseRule::SafeEntry)),
        ("K7p15/24/4r19", Some(HouseRule::SafeEntry)),
        ("K7~B15/24/24", Some(HouseRule::DeadPiecesBar)),
        ("K7~B15/24/4r19", Some(HouseRule::SafeEntry)),
        ("K7n15/24/4r19", None),
    ] {
        let position = position(Variant::VorChess3, all, &format!("1/{rings}/24/12k11 Wb"));
        let refusal = position.check_move(long::parse("a5@").unwrap()).unwrap_err();
        assert_eq!(refusal.house_rule(), cause, "{rings}");
    }
}

#[test]
fn scheduled_portals_count_for_repetition() {
    // Each king walks a triangle, so the men repeat after three moves and the schedule after six.
    let start = position(Variant::Vortex, "scheduled-portals", "4k3/p7/8/7v/V7/8/P7/4K3 w");
    let mut game = Game::from_position(start);
    for lap in 1..=4 {
        for text in "Kd1 Kd8 Kd2 Kd7 Ke1 Ke8".split(' ') {
            game.replay(vorchess_core::Ply::Move(parse_move(game.position(), text).unwrap()))
                .unwrap();
        }
        let reason = game.outcome().map(|outcome| outcome.reason);
        assert_eq!(reason, (lap == 4).then_some(Reason::Repetition), "lap {lap}");
    }
}
