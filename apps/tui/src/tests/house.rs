use std::fs;

use vorchess_core::{Player, Position};
use vorchess_table::{Occupant, Table, Terms, TimeControl, Viewer};

use super::*;
use crate::task::Reply;

/// Stands for the preferences that users already have. Never change it.
const FORMAT_2: &str = include_str!("format-2/tui.json");

#[test]
fn a_switch_is_folded_away_then_explained_remembered_and_played() {
    let mut rig = Rig::new(Start::Menu);
    assert!(!rig.screen().contains("Free Castle"));
    rig.keys("jjjhhh").click_text("House rules").keys("j").shows("may slide along it");
    rig.keys("\n").shows("[x] Free Castle");
    insta::assert_snapshot!(rig.screen());
    assert_eq!(fs::read_to_string(rig.path("config/tui.json")).unwrap(), FORMAT_2.trim_end());

    let mut rig = rig.restart(Start::Menu);
    rig.shows("House rules: 1 on").keys("\n").play("Nc3 l4 Bb1");
    let mut rig = rig.restart(Start::Menu);
    rig.keys("\n").shows("House rules: Free Castle").keys("xyg").shows("game 2");
    rig.shows("House rules: Free Castle").keys("r").shows("along it.* [free-castle]");

    let mut rig = rig.restart(Start::Menu);
    rig.click_text("House rules: 1").keys("j\n");
    let plain = fs::read_to_string(rig.path("config/tui.json")).unwrap();
    assert!(plain.contains("\"version\": 1") && !plain.contains("house"), "{plain}");
}

#[test]
fn whoever_joins_sees_the_house_rules_before_taking_a_seat() {
    let ruleset = Ruleset::new(Variant::VorChess, "safe-entry".parse().unwrap()).unwrap();
    let terms = Terms::new(Position::start(ruleset), TimeControl::Unlimited);
    let seats = [(Player::White, Occupant::human("Ann").unwrap())];
    let view = Table::with_seats(terms, seats, 0).unwrap().0.view(&Viewer::default(), 0);
    let connect = |rig: &mut Rig| {
        let task = rig.app.shared.tasks.waiting.pop().unwrap();
        let Job::Connect { joining, .. } = task.job else { panic!("it does not connect") };
        (task.id, joining.unwrap().knows_house_rules)
    };

    let mut rig = Rig::new(Start::Join("localhost:8081/g/abc".parse().unwrap()));
    let (task, knows_house_rules) = connect(&mut rig);
    assert!(!knows_house_rules);
    rig.input(Input::Reply(task, Reply::HouseRulesFirst));
    rig.input(Input::Reply(task, Reply::View(view.into())));
    rig.shows("Safe entry").shows("with an open line to the Vortex").shows("take a seat").keys("y");
    assert!(connect(&mut rig).1);
}
