use std::collections::HashMap;
use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use super::{Site, blitz, guest_secret, of_type, path_of, seeking, sign_up};
use crate::client::text;
use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};

on_both_stores!(
    a_crowd_of_seekers_is_seated_once_each,
    a_seek_is_seen_while_its_player_is_there_and_ends_with_their_first_game,
    a_challenge_is_answered_by_the_challenged_alone,
);

fn a_crowd_of_seekers_is_seated_once_each(database: Database) {
    let Site { one, other, .. } = &Site::on(&database);
    let seats: Vec<Value> = std::thread::scope(|scope| {
        let seek = |number: usize| {
            let variant = if number < 24 { "vorchess" } else { "vorchess3" };
            let request =
                json!({"variant": variant, "clock": blitz(), "name": format!("Guest {number}")});
            scope.spawn(move || [one, other][number % 2].post("/api/v1/seeks", request).ok())
        };
        let threads: Vec<_> = (0..42).map(seek).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let mut games = HashMap::<String, usize>::new();
    for (number, seat) in seats.iter().enumerate() {
        let view = one.get_as(&text(&seat["token"]), &path_of(seat)).ok();
        let own = view["seats"].as_array().unwrap().iter().find(|it| it["color"] == seat["color"]);
        assert_eq!(own.unwrap()["name"], format!("Guest {number}"));
        assert_eq!((&view["you"], &view["status"]), (&json!([seat["color"]]), &json!("playing")));
        *games.entry(path_of(seat)).or_default() += 1;
    }
    assert_eq!((games.len(), database.ask("SELECT '' || count(*) FROM games")), (18, "18".into()));
    eventually("no seek is left", || database.ask("SELECT '' || count(*) FROM seeks") == "0");
}

fn a_seek_is_seen_while_its_player_is_there_and_ends_with_their_first_game(database: Database) {
    let Site { one, other, .. } = &Site::on(&database);
    let mut watcher = other.socket("/api/v1/lobby", &guest_secret("watcher"));
    let mut shows = |count| {
        watcher.until(|it| it["seeks"].as_array().is_some_and(|seeks| seeks.len() == count))
    };
    let mut request = TcpStream::connect(one.url.trim_start_matches("http://")).unwrap();
    let body = json!({"clock": blitz(), "name": "Gone"}).to_string();
    let head = "POST /api/v1/seeks HTTP/1.1\r\nHost: localhost\r\nContent-Length:";
    write!(request, "{head} {}\r\n\r\n{body}", body.len()).unwrap();
    assert_eq!(shows(1)["seeks"][0]["player"]["name"], "Gone");
    drop(request);
    shows(0);

    let (ann, days) = (sign_up(one, "Ann"), json!({"days": 3}));
    let wishes = json!({"wishes": [{"clock": blitz()}, {"clock": days}], "bots": false});
    let mut tabs = [one, other].map(|server| seeking(server, &ann, wishes.clone()));
    let bot =
        json!({"wishes": [{"clock": blitz(), "any_clock": true}], "bot": true, "name": "Hal"});
    let mut bot = seeking(other, &guest_secret("hal"), bot);
    assert_eq!(shows(3)["seeks"][0]["player"]["rating"], 1500);
    eventually("all are counted", || one.get("/api/v1/lobby").ok()["online"] == 3);
    assert_eq!(other.get("/api/v1/players/Ann").ok()["online"], true);

    let seat = other.post("/api/v1/seeks", json!({"clock": days})).ok();
    let is_end = |it: &Value| it["type"] == "seated" || it["wishes"] == json!([]);
    let mut ends = tabs.each_mut().map(|tab| tab.until(is_end)["id"].clone());
    ends.sort_by_key(Value::is_null);
    assert_eq!(ends, [seat["id"].clone(), Value::Null]);

    let seat = one.post("/api/v1/seeks", json!({"clock": {"initial_ms": 60_000}})).ok();
    assert_eq!(of_type(&mut bot, "seated")["id"], seat["id"]);
    let view = one.get(&path_of(&seat)).ok();
    assert!(
        view["seats"].as_array().unwrap().iter().any(|it| it["name"] == "Hal" && it["bot"] == true)
    );

    let three = json!({"variant": "vorchess3", "clock": blitz(), "computer": true});
    let mut first = seeking(one, &ann, json!({"wishes": [three]}));
    first.send(json!({"type": "seek", "wishes": [{"computer": true}]}));
    assert_eq!(of_type(&mut first, "error")["error"]["code"], "invalid");
    let view = one.get(&path_of(&other.post("/api/v1/seeks", three).ok())).ok();
    assert_eq!(view["seats"].as_array().unwrap().iter().filter(|it| it["level"] == 3).count(), 1);

    let mut withdrawn = seeking(one, &ann, json!({"wishes": [{}]}));
    shows(1);
    withdrawn.send(json!({"type": "seek", "wishes": []}));
    assert_eq!(of_type(&mut withdrawn, "seeking")["wishes"], json!([]));
    assert_eq!(other.get("/api/v1/lobby").ok()["seeks"], json!([]));
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn on_postgres_the_seeks_and_players_of_a_server_that_dies_go_with_it() {
    let Site { one, other, mut servers } = Site::on(&Database::postgres());
    let game = one.game(json!({}));
    let _player = one.socket(&game.path, &game.white);
    let _seeker = seeking(&one, &guest_secret("ann"), json!({"wishes": [{}]}));
    let seen = || {
        let (lobby, company) =
            (other.get("/api/v1/lobby").ok(), other.get(&format!("{}/company", game.path)).ok());
        [lobby["seeks"] != json!([]), lobby["online"] != 0, company["seats"][0]["present"] == true]
    };
    eventually("the other server sees them", || seen() == [true; 3]);
    servers[0].kill();
    eventually("they are gone", || seen() == [false; 3]);
}

fn a_challenge_is_answered_by_the_challenged_alone(database: Database) {
    let Site { one, other, .. } = &Site::on(&database);
    let ([ann, cy], guest) = (["Ann", "Cy"].map(|name| sign_up(one, name)), guest_secret("bo"));
    let mut socket = other.socket("/api/v1/lobby", &ann);
    let challenge = |token, mut request: Value| {
        request["to"] = "ann".into();
        one.post_as(token, "/api/v1/challenges", request)
    };
    challenge(&ann, json!({})).assert_refused("422 invalid: you cannot");
    challenge(&guest, json!({"rated": true, "clock": blitz()})).assert_refused("401");
    challenge(&guest, json!({"variant": "vorchess3"})).assert_refused("422");
    let made =
        challenge(&guest, json!({"name": "Bo", "color": "black", "house": ["free-castle"]})).ok();
    challenge(&guest, json!({})).assert_refused("409 not-allowed");
    assert_eq!(
        socket.until(|it| it["incoming"][0].is_object())["incoming"][0]["from"]["name"],
        "Bo"
    );

    let path = |made: &Value| format!("/api/v1/challenges/{}", text(&made["id"]));
    let accept = |token, made| other.post_as(token, &format!("{}/accept", path(made)), json!({}));
    let remove = |token, made| other.send_as(token, "DELETE", &path(made), json!({}));
    for refused in [accept(&guest, &made), accept(&cy, &made), remove(&cy, &made)] {
        refused.assert_refused("403 forbidden");
    }
    assert_eq!(accept(&ann, &made).ok()["color"], "white");
    accept(&ann, &made).assert_refused("409 stale");
    let view = one.get_as(&text(&made["token"]), &path_of(&made)).ok();
    assert_eq!((&view["you"], &view["house"]), (&json!(["black"]), &json!(["free-castle"])));
    let status =
        |token| one.get_as(token, "/api/v1/challenges").ok()["outgoing"][0]["status"].clone();
    assert_eq!(status(&guest), "accepted");

    let declined = challenge(&cy, json!({})).ok();
    remove(&ann, &declined).ok();
    assert_eq!(status(&cy), "declined");
    accept(&ann, &declined).assert_refused("409");
    let withdrawn = challenge(&cy, json!({})).ok();
    remove(&cy, &withdrawn).ok();
    accept(&ann, &withdrawn).assert_refused("404");

    other.send_as(&ann, "PUT", "/api/v1/account/relations/cy", json!({"relation": "blocked"})).ok();
    challenge(&cy, json!({})).assert_refused("403 forbidden");
    let open = one.post_as(&ann, "/api/v1/games", json!({"seats": [{}]})).ok();
    one.post_as(&cy, &format!("{}/join", path_of(&open)), json!({})).assert_refused("403");
    let _waiting = [&ann, &cy].map(|token| seeking(one, token, json!({"wishes": [{}]})));
    one.post("/api/v1/seeks", json!({})).ok();
    assert_eq!(one.get("/api/v1/lobby").ok()["seeks"].as_array().unwrap().len(), 1);
}

#[test]
fn an_open_game_waits_for_an_hour_or_with_days_for_a_move_for_days() {
    let server = Server::start();
    let open = |clock| server.create(json!({"public": true, "clock": clock, "seats": [{}]})).0;
    let (_quick, slow) = (open(blitz()), open(json!({"days": 2})));
    server.database.execute("UPDATE games SET updated_at = updated_at - 5 * 86400000");
    let lobby = of_type(&mut server.socket("/api/v1/lobby", &guest_secret("ann")), "lobby");
    assert_eq!(lobby["open"].as_array().unwrap().iter().map(path_of).collect::<Vec<_>>(), [slow]);
}
