use serde_json::{Value, json};

use super::{Site, blitz, of_type, sign_up};
use crate::client::{Client, Socket, text};
use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};

on_both_stores!(
    players_see_each_other_come_and_go,
    a_game_is_called_off_without_a_first_move_and_claimed_after_a_wait,
    players_and_spectators_chat_apart,
);

fn with_company(server: &Client, path: &str, token: &str) -> Socket {
    server.try_socket(&format!("{path}/socket?company=true"), token, &server.url).unwrap()
}

fn players_see_each_other_come_and_go(database: Database) {
    let Site { one, other, .. } = &Site::on(&database);
    let game = one.game(json!({"clock": blitz()}));
    let mut white = with_company(one, &game.path, &game.white);
    assert_eq!(of_type(&mut white, "company")["seats"][1]["present"], false);
    let mut black = other.socket(&game.path, &game.black);
    white.until(|message| message["seats"][1]["present"] == true);
    white.send(json!({"type": "move", "move": "e3"}));
    // A client that has not asked is sent nothing but views.
    black.until(|message| {
        assert_eq!(message["type"], "view");
        message["ply"] == 1
    });
    black.ask(json!({"type": "move", "move": "k3"}));
    drop(black);
    let gone = white.until(|message| message["seats"][1]["present"] == false);
    assert!((1..=20_000).contains(&gone["seats"][1]["claim_in_ms"].as_u64().unwrap()), "{gone}");
    let claim = format!("{}/claim", game.path);
    one.post_as(&game.white, &claim, json!({})).assert_refused("409 not-allowed");
    one.post_as("stranger", &claim, json!({})).assert_refused("403 not-seated");
}

fn a_game_is_called_off_without_a_first_move_and_claimed_after_a_wait(database: Database) {
    let server = Server::on(&database);
    let [unplayed, won, drawn] =
        [(); 3].map(|()| server.game(json!({"clock": blitz(), "public": true})));
    let by_link = server.game(json!({"clock": blitz()}));
    assert!(server.get(&unplayed.path).ok()["call_off_ms"].is_u64());
    server.play(&won, "e3 k3");
    server.play(&drawn, "e3 k3");
    drop(server);
    // As if the games had begun long ago, and the server had run ever since.
    database.execute(
        r#"UPDATE events SET body = replace(body, '"at":', '"at":1,"was":') WHERE seq <= 3;
           DELETE FROM uptime; DELETE FROM presence; UPDATE games SET flag_at = 0"#,
    );
    let Site { one, other, .. } = &Site::on(&database);
    let status = format!("SELECT status FROM games WHERE id = '{}'", unplayed.id);
    eventually("it is called off unasked", || database.ask(&status) == "aborted");
    assert_eq!(one.get(&by_link.path).ok()["status"], "playing");

    let claim =
        |token, path, draw| other.post_as(token, &format!("{path}/claim"), json!({"draw": draw}));
    let _white = one.socket(&won.path, &won.white);
    let company = || other.get(&format!("{}/company", won.path)).ok();
    eventually("White is seen", || company()["seats"][0]["present"] == true);
    assert_eq!(company()["seats"][1]["claim_in_ms"], 0);
    claim(&won.black, &won.path, false).assert_refused("409 not-allowed");
    let outcome = &claim(&won.white, &won.path, false).ok()["outcome"];
    assert_eq!((&outcome["winner"], &outcome["reason"]), (&json!("white"), &json!("forfeit")));
    assert_eq!(claim(&drawn.black, &drawn.path, true).ok()["outcome"]["reason"], "agreement");
}

#[test]
fn a_slow_connection_is_made_up_for_but_only_so_far() {
    let server = Server::start();
    let game = server.game(json!({"clock": blitz()}));
    server.play(&game, "e3 k3");
    let mut white = server.socket(&game.path, &game.white);
    white.await_ping();
    std::thread::sleep(std::time::Duration::from_millis(400));
    white.flush();
    white.send(json!({"type": "move", "move": "d3"}));
    let time_ms = white.until(|view| view["ply"] == 3)["seats"][0]["time_ms"].as_u64().unwrap();
    let at = |seq| {
        let event = server.database.ask(&format!("SELECT body FROM events WHERE seq = {seq}"));
        serde_json::from_str::<Value>(&event).unwrap()["at"].as_u64().unwrap()
    };
    assert_eq!(time_ms, 180_000 + 2_000 - (at(6) - at(5)) + 300);
}

fn players_and_spectators_chat_apart(database: Database) {
    let site @ Site { one, other, .. } = &Site::on(&database);
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| sign_up(one, name));
    let game = site.game_between([&ann, &bo], false);
    let say = |token: &str, line: &str| {
        other.post_as(token, &format!("{}/chat", game.path), json!({"text": line}))
    };
    let heard = |token: &str| {
        let company = one.get_as(token, &format!("{}/company", game.path)).ok();
        company["chat"].as_array().unwrap().iter().map(|it| text(&it["text"])).collect::<Vec<_>>()
    };
    let (mut socket, seq) =
        (with_company(one, &game.path, &ann), one.get(&game.path).ok()["seq"].clone());
    let markup = "<b>'\"; DROP TABLE chat</b>";
    say(&cy, "Play e4").ok();
    say(&game.black, markup).ok();
    let lines = socket.until(|message| message["chat"][0].is_object())["chat"].clone();
    assert_eq!(
        json!([&lines[0]["name"], &lines[0]["text"], &lines[1]]),
        json!(["Bo", markup, null])
    );
    assert_eq!([heard(&ann), heard(&cy), heard("stranger")], [[markup], ["Play e4"], ["Play e4"]]);
    assert_eq!(one.get(&game.path).ok()["seq"], seq);

    say("stranger", "Hello").assert_refused("403 forbidden");
    for unfit in [" ", "a\0b", "\u{202e}olleh", &"a".repeat(301)] {
        say(&ann, unfit).assert_refused("422 invalid");
    }
    site.resign(&bo, &game.path);
    assert_eq!(
        socket.until(|message| message["chat"][0].is_object())["chat"][0]["room"],
        "spectators"
    );
    let relate = |relation| {
        one.send_as(&ann, "PUT", "/api/v1/account/relations/Bo", json!({"relation": relation})).ok()
    };
    relate("muted");
    assert_eq!(heard(&ann), ["Play e4"]);
    relate("none");
    assert_eq!(heard(&ann), ["Play e4", markup]);
}
