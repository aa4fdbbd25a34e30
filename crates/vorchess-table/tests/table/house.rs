use serde_json::{Value, json};
use vorchess_core::Player::{Black, White};
use vorchess_core::{Position, Ruleset, Variant};
use vorchess_table::OfferKind::Rematch;
use vorchess_table::{NewGame, Terms, Viewer};

use crate::log::read;
use crate::{BLITZ, RESIGN, Sitting, mv};

/// Written by format 2. Never change it: it stands for what is in people's databases.
const FORMAT_2: &str = include_str!("format-2.jsonl");

fn under(variant: Variant, house: &str) -> Sitting {
    let ruleset = Ruleset::new(variant, house.parse().unwrap()).unwrap();
    Sitting::on(Terms::new(Position::start(ruleset), BLITZ))
}

fn stored(game: &Sitting) -> Vec<Value> {
    game.log.iter().map(|event| serde_json::to_value(event).unwrap()).collect()
}

#[test]
fn only_a_game_with_house_rules_is_stored_in_format_2() {
    let mut game = under(Variant::VorChess, "free-castle");
    game.play("Nc3 l4 Bb1", 1_000);
    let versions: Vec<_> = stored(&game).iter().map(|event| event["v"].clone()).collect();
    assert_eq!(versions, [2, 1, 1, 1, 1, 1]);
    assert_eq!(read(FORMAT_2).unwrap().view(&Viewer::new(&[White]), game.now), game.view(White));

    let opened = &stored(&under(Variant::VorChess, ""))[0];
    assert_eq!((&opened["v"], opened.get("house")), (&json!(1), None));
}

#[test]
fn house_rules_show_in_views_refusals_the_record_and_the_rematch() {
    let mut game = under(Variant::Vortex, "scheduled-portals");
    game.play("e4", 0);
    let refusal = game.table.decide(&[Black], &mv("Ve5", None), 0).unwrap_err().to_string();
    assert!(refusal.contains("(house rule scheduled-portals)"), "{refusal}");
    assert!(game.table.record().to_string().contains("[HouseRules \"scheduled-portals\"]"));

    game.act(Black, RESIGN).unwrap();
    game.offer(White, Rematch).unwrap();
    game.accept(Black, Rematch).unwrap();
    let (rematch, _) = game.table.rematch(0).unwrap();
    assert_eq!(json!(rematch.view(&Viewer::default(), 0))["house"], json!(["scheduled-portals"]));
    assert_eq!(json!(rematch.summary(0))["house"], json!(["scheduled-portals"]));
}

#[test]
fn a_request_keeps_its_house_rules_in_any_order_of_play_or_is_refused_by_name() {
    let open = |request: Value, luck| -> Result<String, String> {
        let request: NewGame = serde_json::from_value(request).map_err(|why| why.to_string())?;
        let (table, _) = request.open(luck, "", 0).map_err(|why| why.to_string())?;
        Ok(table.game().start().house_rules().to_string())
    };
    for luck in 0..6 {
        let request = json!({"variant": "vorchess3", "house": ["dead-pieces-bar", "safe-entry"]});
        assert_eq!(open(request, luck).unwrap(), "safe-entry,dead-pieces-bar");
    }
    for name in ["dead-pieces-bar", "no-draws"] {
        assert!(open(json!({"house": [name]}), 0).unwrap_err().contains(name));
    }
}
