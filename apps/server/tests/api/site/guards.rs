//! The wrong person is refused, and so is whoever asks too much.

use serde_json::{Value, json};

use super::{PASSWORD, blitz, credentials, guest_secret, sign_up};
use crate::client::{Reply, text};
use crate::server::Server;

#[test]
fn every_route_that_needs_a_token_refuses_the_wrong_one() {
    let server = Server::start();
    let [ended, owner] = ["Ended", "Owner"].map(|name| sign_up(&server, name));
    server.send_as(&ended, "DELETE", "/api/v1/sessions", json!({})).ok();
    let bot = server.post_as(&owner, "/api/v1/account/tokens", json!({"label": "Hal"})).ok();
    let (bot_id, bot, seat) = (text(&bot["id"]), text(&bot["token"]), server.game(json!({})).white);

    let (description, mut checked) = (server.get("/api/v1/openapi.json").ok(), 0);
    for (route, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let Some(ways) = operation["security"].as_array() else { continue };
            if route.contains("/tournaments/") {
                continue;
            }
            let (method, path) = (method.to_uppercase(), route.replace(['{', '}'], ""));
            let send = |token: &str| server.send_as(token, &method, &path, json!({}));
            send(&ended).assert_refused("401 no-token");
            if ways.contains(&json!({}))
                || route.ends_with("/moves")
                || route.ends_with("}/actions")
            {
                continue;
            }
            server.send(&method, &path, &[], "{}").unwrap().assert_refused("401 no-token");
            let is_for_admin = route.contains("/admin/");
            if is_for_admin || route.contains("/account") || route.ends_with("/sessions") {
                send(&seat).assert_refused("401 no-token");
            }
            if is_for_admin
                || route.contains("/account/")
                || (&*method, &*path) == ("DELETE", "/api/v1/account")
            {
                send(&bot).assert_refused("403 forbidden");
            }
            if is_for_admin {
                send(&owner).assert_refused("403 forbidden");
            }
            checked += 1;
        }
    }
    assert_eq!(checked, 18);

    let (other, session) =
        (sign_up(&server, "Other"), format!("/api/v1/account/sessions/{bot_id}"));
    server.send_as(&other, "DELETE", &session, json!({})).assert_refused("404");
    assert_eq!(
        server.get_as(&bot, "/api/v1/account").ok()["sessions"].as_array().unwrap().len(),
        1
    );
    let rated = json!({"clock": blitz(), "rated": true});
    for path in ["/api/v1/seeks", "/api/v1/games"] {
        server.post(path, rated.clone()).assert_refused("401 no-token");
        server.post_as(&seat, path, rated.clone()).assert_refused("401 no-token");
    }
    let game = server.game(json!({}));
    server.make_move(&owner, &game.path, "e4").assert_refused("403 not-seated");
}

/// At least `allowed` requests pass, and soon after that one is refused.
#[track_caller]
fn assert_limit(allowed: usize, refusal: &str, request: impl Fn(usize) -> Reply) {
    let is_limit = |(_, reply): &(usize, Reply)| reply.status.to_string() == refusal[..3];
    let replies = (0..allowed * 2).map(|number| (number, request(number)));
    let (number, reply) = replies.into_iter().find(is_limit).expect("none is refused");
    assert!(number >= allowed, "request {number} is refused: {}", reply.text);
    reply.assert_refused(refusal);
}

#[test]
fn an_address_has_its_rations() {
    let server = Server::with(&["--behind-proxy"]);
    let [ann, _] = ["Annie", "Bob"].map(|name| sign_up(&server, name));
    let bearer = format!("Bearer {ann}");
    let chat = format!("games/{}/chat", server.game(json!({})).id);
    let cases = [
        (
            60,
            "POST",
            "accounts",
            json!({"name": "", "password": ""}),
            "too many attempts to sign up",
        ),
        (60, "POST", "sessions", credentials("Nobody"), "too many attempts to sign in"),
        (
            60,
            "POST",
            "recovery",
            json!({"name": "", "recovery_code": "", "password": ""}),
            "too many attempts",
        ),
        (120, "POST", "seeks", json!({"computer": true}), "too many seeks"),
        (60, "POST", "challenges", json!({"to": "Nobody"}), "too many new games"),
        (30, "POST", &chat, json!({"text": ""}), "too many lines"),
        (10, "POST", "reports", json!({"text": ""}), "too many reports"),
        (60, "POST", "account/games", json!({"games": []}), "too many changes"),
        (60, "PUT", "account/relations/Nobody", json!({"relation": "none"}), "too many changes"),
        (10, "GET", "account/export", Value::Null, "too many downloads"),
        (10, "GET", "players/Bob/pgn", Value::Null, "too many downloads"),
    ];
    for (place, (allowed, method, path, body, message)) in cases.into_iter().enumerate() {
        let headers =
            [("authorization", &*bearer), ("x-forwarded-for", &format!("127.0.1.{place}"))];
        let request = |_| {
            server.send(method, &format!("/api/v1/{path}"), &headers, &body.to_string()).unwrap()
        };
        assert_limit(allowed, &format!("429 rate-limited: {message}"), request);
    }
    let guess = |password: &str| {
        server.post("/api/v1/sessions", json!({"name": "Bob", "password": password}))
    };
    let statuses = std::thread::scope(|scope| {
        [|| guess("a wrong guess").status; 16]
            .map(|it| scope.spawn(it))
            .map(|it| it.join().unwrap())
    });
    assert_eq!(statuses.iter().filter(|&&status| status == 401).count(), 10, "{statuses:?}");
    guess(PASSWORD).assert_refused("429 rate-limited: too many wrong passwords");
    server.post("/api/v1/sessions", credentials("Annie")).ok();
}

#[test]
fn what_is_kept_for_a_person_is_bounded() {
    let server = Server::start();
    let [ann, bo] = ["Ann", "Bo"].map(|name| sign_up(&server, name));
    let post = |path: &str, body| server.post_as(&ann, &format!("/api/v1/{path}"), body);
    assert_limit(10, "409 not-allowed", |_| post("account/tokens", json!({})));
    assert_limit(10, "409 not-allowed", |_| post("reports", json!({"text": "Hm", "player": "Bo"})));
    let challenge = |token: &str| server.post_as(token, "/api/v1/challenges", json!({"to": "Ann"}));
    assert_limit(20, "409 not-allowed", |number| challenge(&guest_secret(&number.to_string())));
    challenge(&bo).ok();
    post("seeks", json!({"also": vec![json!({}); 12]})).assert_refused("422 invalid: one can seek");
    let games = vec![json!({"id": "a", "token": "b"}); 41];
    post("account/games", json!({"games": games})).assert_refused("422 invalid: send at most 40");
    for query in ["limit=101", "limit=0", "before=x"] {
        server.get(&format!("/api/v1/players/Ann/games?{query}")).assert_refused("422 invalid");
    }
    for path in ["players/%00", "players/Ann/ratings/go", "leaderboards/go", "games/none/company"] {
        server.get(&format!("/api/v1/{path}")).assert_refused("404");
    }

    let chat = format!("games/{}/chat", text(&post("games", json!({"seats": [{}]})).ok()["id"]));
    post(&chat, json!({"text": "Hi"})).ok();
    server.database.execute(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 499)
         INSERT INTO chat SELECT game, number + i, color, account, name, text, at FROM chat, n",
    );
    post(&chat, json!({"text": "Hi"})).assert_refused("409 not-allowed: this chat is full");
    server.post_as(&bo, &format!("/api/v1/{chat}"), json!({"text": "Hi"})).ok();
}
