//! What one client does must not spoil it for the rest. `cargo xtask load fairness` has the times.

use serde_json::{Value, json};

use crate::client::{Reply, text};
use crate::server::{Server, eventually};

fn post_from(server: &Server, last: u8, path: &str, body: &Value) -> Reply {
    let address = format!("127.0.0.{last}");
    server.send("POST", path, &[("x-forwarded-for", &address)], &body.to_string()).unwrap()
}

#[test]
fn each_address_has_its_share_of_the_queue_for_the_engines() {
    let server =
        Server::with(&["--no-rate-limit", "--behind-proxy", "--computer-pause-ms", "600000"]);
    let create = |last, request: &Value| post_from(&server, last, "/api/v1/games", request);
    let exhibition = json!({"seats": [{"level": 1}, {"level": 1}]});
    let against_person = json!({"seats": [{"color": "white", "level": 1}, {}]});
    for (request, waiting) in [(&exhibition, 128.0), (&against_person, 256.0)] {
        (0..128).for_each(|_| drop(create(7, request).ok()));
        eventually("they all wait", || server.metric("engine_tasks") == waiting);
        create(7, request).assert_refused("503 unavailable: the computer is playing too many");
    }
    create(8, &exhibition).ok();
    create(8, &against_person).ok();
    eventually("another address is served", || server.metric("engine_tasks") == 258.0);
    assert_eq!(server.play(&server.game(json!({})), "e4 l4")["ply"], 2);
}

#[test]
fn a_turn_beyond_the_share_waits_in_the_database_and_is_taken_up_later() {
    let server = Server::with(&["--no-rate-limit", "--computer-pause-ms", "600000"]);
    let request = json!({"seats": [{"color": "white", "level": 1}]});
    let paths: Vec<_> = (0..129).map(|_| server.create(request.clone()).0).collect();
    let join = |path| server.post(&format!("{path}/join"), json!({"name": "Ann"})).ok();
    let tokens: Vec<_> = paths.iter().map(|path| text(&join(path)["token"])).collect();
    eventually("a turn is claimed again", || {
        server.get("/metrics").text.contains("claims_total{duty=\"computer\"} 1")
    });
    assert_eq!(server.metric("engine_tasks"), 128.0);
    for (path, token) in paths.iter().zip(&tokens).take(100) {
        server.act(token, path, json!({"type": "abort"})).ok();
    }
    eventually("all that are left are served", || server.metric("engine_tasks") == 29.0);
}

#[test]
fn a_person_is_answered_before_the_computers_that_play_each_other() {
    let flags = ["--no-rate-limit", "--computer-pause-ms", "0", "--engine-threads", "1"];
    let server = Server::with(&flags);
    let exhibition = || server.create(json!({"seats": [{"level": 8}, {"level": 8}]})).0;
    let unwatched: Vec<_> = (0..60).map(|_| exhibition()).collect();
    let mut watcher = server.socket(&exhibition(), "");
    let (path, token) = server.create(json!({"seats": [{"color": "white", "level": 8}, {}]}));
    server.socket(&path, &token).until(|view| view["ply"] == 1);
    watcher.until(|view| view["ply"] == 1);
    // In order of arrival, the last of them would have moved before either.
    assert_eq!(server.get(unwatched.last().unwrap()).ok()["ply"], 0);
}

#[test]
fn a_large_view_arrives_whole_and_leaves_the_budget() {
    let server = Server::start();
    let created = server.post("/api/v1/tournaments", json!({})).ok();
    let path = format!("/api/v1/tournaments/{}", text(&created["id"]));
    let mut follower = server.socket(&path, "");
    follower.next();
    let names: String = (0..500).map(|number| format!("Player{number}\n")).collect();
    let bearer = format!("Bearer {}", text(&created["token"]));
    server
        .send("POST", &format!("{path}/players"), &[("authorization", &bearer)], &names)
        .unwrap()
        .ok();

    let reply = server.get(&path);
    assert!(reply.text.len() > 64 * 1024);
    assert_eq!(follower.next()["standings"], reply.ok()["standings"]);
    assert_eq!(follower.ask(json!({"type": "ping"}))["type"], "pong");
    eventually("nothing is unread", || server.metric("unread_bytes") == 0.0);
}
