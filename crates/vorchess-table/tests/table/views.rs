use serde_json::{Value, json, to_value};
use vorchess_core::Player::{Black, White};
use vorchess_core::Variant;
use vorchess_table::OfferKind::Takeback;
use vorchess_table::{ClientMessage, Query, ServerMessage, TimeControl, Viewer};

use crate::{BLITZ, Sitting};

fn board(game: &Sitting) -> Value {
    to_value(game.view(White).board).unwrap()
}

#[test]
fn v13_the_view_shows_who_bars_the_vortex_and_the_win_scores_two() {
    let mut game = Sitting::at(Variant::VorChess, "1/K15/8n7/16/16/12k3 w - - 0 1");
    assert_eq!(
        board(&game)["vortex"][0],
        json!({"color": "white", "open": false, "barred_by": ["i4"]})
    );
    let refusal = game.table.read_move("K@").unwrap_err().to_string();
    assert!(refusal.contains("the knight on i4 bars the Vortex"), "{refusal}");

    game.play("Kb5", 0);
    assert!(game.table.read_move("n@").unwrap().lost_in_vortex);
    assert!(game.table.read_move("Km2").unwrap().king_leaves_castle);
    game.play("N@ K@", 0);
    let view = to_value(game.view(White)).unwrap();
    let points = json!({"white": 2, "black": 0});
    assert_eq!(view["outcome"], json!({"winner": "white", "reason": "vortex", "points": points}));
    assert_eq!((&view["legal_moves"], &view["can"]["rematch"]), (&json!([]), &json!(true)));
}

#[test]
fn p7_the_view_shows_routes_and_resting_portals() {
    let mut game = Sitting::new(Variant::Vortex, TimeControl::Unlimited);
    let through = json!({
        "long": "a2h6", "san": "ah6", "from": "a2", "to": "h6", "role": "pawn",
        "route": ["a2", "a3", "a4", "h5", "h6"], "transit": 2,
    });
    assert!(board(&game)["moves"].as_array().unwrap().contains(&through));
    let threat = json!({"from": "g8", "to": "f6", "route": ["g8", "g7", "f6"]});
    assert!(board(&game)["reach"].as_array().unwrap().contains(&threat));
    game.play("Ve4", 0);
    assert_eq!(
        board(&game)["portals"][0],
        json!({"space": "e4", "color": "white", "resting": true})
    );
}

#[test]
fn premoves_include_recaptures_and_material_counts_losses() {
    let mut game = Sitting::new(Variant::Chess, TimeControl::Unlimited);
    game.play("e4 d5", 0);
    assert!(game.view(White).premoves.is_empty());
    let premoves = to_value(game.view(Black).premoves).unwrap();
    let queen = json!({"from": "d8", "to": ["d5", "d6", "d7"]});
    assert!(premoves.as_array().unwrap().contains(&queen), "{premoves}");

    game.play("exd5 e6 Bb5+", 0);
    assert_eq!(
        board(&game)["material"][1],
        json!({"color": "black", "value": 38, "lost": ["pawn"]})
    );
    assert_eq!(board(&game)["checks"], json!([{"color": "black", "king": "e8", "by": ["b5"]}]));
}

#[test]
fn updates_carry_only_new_plies_and_follow_takebacks() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    game.play("e3 k3 d3 l3", 0);
    let mut viewer = Viewer::default();
    viewer.since = game.table.seq();
    game.offer(White, Takeback).unwrap();
    game.accept(Black, Takeback).unwrap();
    game.play("c3", 0);
    let update = game.table.view(&viewer, 0);
    assert_eq!((update.plies_from, update.plies.len(), &*update.plies[0].san), (2, 1, "c3"));

    viewer.since = 1_000;
    assert_eq!(game.table.view(&viewer, 0).plies.len(), 3);
}

#[test]
fn earlier_boards_can_be_stepped_through() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    game.play("e3", 0);
    let then = game.view(White).board;
    game.play("k3", 0);
    assert_eq!(game.table.board_at(1).ok(), then);
    assert!(matches!(game.table.answer(&Query::Position { ply: 3 }), ServerMessage::Error { .. }));
}

#[test]
fn messages_survive_json_and_show_no_key() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.play("e3 k3", 0);
    let message = ServerMessage::View(game.view(White).into());
    let text = serde_json::to_string(&message).unwrap();
    assert_eq!(serde_json::from_str::<ServerMessage>(&text).unwrap(), message);
    assert!(text.starts_with(r#"{"type":"view","seq":6,"#) && !text.contains("key"));

    let sent = serde_json::from_str(r#"{"type": "move", "move": "w3", "seq": 6}"#).unwrap();
    assert_eq!(ClientMessage::Action(crate::mv("w3", Some(6))), sent);
}
