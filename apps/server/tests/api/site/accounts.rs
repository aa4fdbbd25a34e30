use serde_json::json;

use super::{PASSWORD, Site, blitz, credentials, sign_up};
use crate::client::text;
use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};

on_both_stores!(
    sessions_begin_and_end_and_a_recovery_code_works_once,
    a_guest_keeps_their_games_and_a_deleted_account_leaves_no_name,
);

fn sessions_begin_and_end_and_a_recovery_code_works_once(database: Database) {
    let Site { one, other, servers } = &Site::on(&database);
    let created = one.post("/api/v1/accounts", credentials("Alice"));
    assert_eq!(created.status, 201);
    let created = created.ok();
    let (first, code) = (text(&created["token"]), text(&created["recovery_code"]));
    for name in ["alice", "\u{410}lice", "AIice", "Anonymous"] {
        other.post("/api/v1/accounts", credentials(name)).assert_refused("409 name-taken");
    }
    for name in ["<b>", "a\0b", ""] {
        other.post("/api/v1/accounts", credentials(name)).assert_refused("422 invalid: a name");
    }
    let with = |name, password| json!({"name": name, "password": password});
    other.post("/api/v1/accounts", with("Bo", "short")).assert_refused("422 invalid: a password");
    other.post("/api/v1/sessions", with("Alice", "wrong one")).assert_refused("401 wrong-password");
    other.post("/api/v1/sessions", with("Nobody", PASSWORD)).assert_refused("401 wrong-password");

    let sign_in = || text(&other.post("/api/v1/sessions", credentials("ALICE")).ok()["token"]);
    let (second, third) = (sign_in(), sign_in());
    let mut socket = other.socket("/api/v1/lobby", &second);
    socket.next();
    let id = text(&one.get_as(&first, "/api/v1/account").ok()["sessions"][1]["id"]);
    one.send_as(&first, "DELETE", &format!("/api/v1/account/sessions/{id}"), json!({})).ok();
    socket.until(|message| message["closed"] == 1008);
    one.send_as(&third, "DELETE", "/api/v1/sessions", json!({})).ok();
    for ended in [&second, &third] {
        other.get_as(ended, "/api/v1/account").assert_refused("401 no-token");
    }

    let recover = |code: &str| {
        let request = json!({"name": "alice", "recovery_code": code, "password": "another one"});
        other.post("/api/v1/recovery", request)
    };
    recover("00000").assert_refused("401 wrong-password");
    let token = text(&recover(&code.to_uppercase().replace('-', " ")).ok()["token"]);
    recover(&code).assert_refused("401 wrong-password");
    one.get_as(&first, "/api/v1/account").assert_refused("401");
    let change = |old| json!({"password": old, "new_password": PASSWORD});
    one.post_as(&token, "/api/v1/account/password", change("guess")).assert_refused("401");
    one.post_as(&token, "/api/v1/account/password", change("another one")).ok();
    sign_in();

    assert!(database.ask("SELECT password FROM accounts").starts_with("$argon2id$"));
    assert!([PASSWORD, &token, &code].iter().all(|secret| !servers[0].log().contains(secret)));
}

fn a_guest_keeps_their_games_and_a_deleted_account_leaves_no_name(database: Database) {
    let site @ Site { one, other, .. } = &Site::on(&database);
    let game = one.game(json!({}));
    site.resign(&game.black, &game.path);
    for token in [&game.white, &game.black] {
        one.act(token, &game.path, json!({"type": "offer", "offer": "rematch"})).ok();
    }
    let rematch = format!("/api/v1/games/{}", text(&one.get(&game.path).ok()["next_game"]));

    let (zelda, thief) = (sign_up(one, "Zelda"), sign_up(one, "Thief"));
    let keep = |account, token: &str| {
        let games =
            json!({"games": [{"id": game.id, "token": token}, {"id": "none", "token": token}]});
        other.post_as(account, "/api/v1/account/games", games).ok()["kept"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        [keep(&thief, "guess"), keep(&zelda, &game.black), keep(&zelda, &game.black)],
        [0, 2, 2]
    );
    assert_eq!(keep(&thief, &game.black), 0);
    let seat = &other.make_move(&zelda, &rematch, "e4").ok()["seats"][0];
    assert_eq!((&seat["name"], &seat["account"]), (&json!("Zelda"), &json!("Zelda")));
    let unfinished = one.get("/api/v1/players/zelda/games?unfinished=true").ok();
    assert_eq!(unfinished["games"].as_array().unwrap().len(), 1);

    let (open, _) = one.create(json!({}));
    let join = format!("{open}/join");
    one.post(&join, json!({"name": "ZELDA "})).assert_refused("409 name-taken");
    one.post("/api/v1/games", json!({"seats": [{"name": "Ze1da"}]}))
        .assert_refused("409 name-taken");
    one.post("/api/v1/seeks", json!({"name": "Z\u{435}lda"})).assert_refused("409 name-taken");
    let seats = [one, other].map(|server| server.post_as(&zelda, &join, json!({})).ok());
    assert_eq!(seats[0]["color"], seats[1]["color"]);
    assert_eq!(one.get_as(&text(&seats[1]["token"]), &open).ok()["you"], json!(["white"]));
    let listed = |token| one.get_as(token, "/api/v1/players/Zelda/games").text;
    assert!(listed(&zelda).contains("waiting") && !listed(&thief).contains("waiting"));

    one.post_as(&zelda, &format!("{rematch}/chat"), json!({"text": "Hello"})).ok();
    let export = one.get_as(&zelda, "/api/v1/account/export").ok();
    assert_eq!(
        (&export["account"]["name"], &export["chat"][0]["line"]["text"]),
        (&json!("Zelda"), &json!("Hello"))
    );
    assert!(text(&export["games"][2]["pgn"]).contains("[Black \"Zelda\"]"), "{export}");

    let delete = |password| {
        other.send_as(&zelda, "DELETE", "/api/v1/account", json!({"password": password}))
    };
    delete("guess").assert_refused("401 wrong-password");
    delete(PASSWORD).ok();
    one.get("/api/v1/players/Zelda").assert_refused("404");
    let traces = "SELECT '' || count(*) FROM (
                      SELECT body FROM events UNION ALL SELECT body FROM archive UNION ALL SELECT name FROM chat
                  ) AS texts WHERE body LIKE '%Zelda%'";
    eventually("the name is gone", || database.ask(traces) == "0");
    eventually("the seat shows it", || {
        one.get(&game.path).ok()["seats"][1]["name"] == "Deleted player"
    });
    sign_up(one, "Zelda");
    assert_eq!(one.get("/api/v1/players/Zelda/games").ok()["games"], json!([]));
}

#[test]
fn of_those_who_sign_up_under_one_name_at_once_one_has_it() {
    let server = Server::start();
    let mut statuses = std::thread::scope(|scope| {
        let server = &server;
        let attempt =
            |name| scope.spawn(move || server.post("/api/v1/accounts", credentials(name)));
        ["Bill", "bill", "BiII"].map(attempt).map(|thread| thread.join().unwrap().status)
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 409, 409]);
}

#[test]
fn only_its_owner_enters_an_online_tournament_under_an_accounts_name() {
    let server = Server::start();
    let [zelda, other] = ["Zelda", "Other"].map(|name| sign_up(&server, name));
    let [online, at_the_club] = [true, false].map(|online| {
        let request = json!({"name": "Open", "online": online, "clock": blitz()});
        let created = server.post("/api/v1/tournaments", request).ok();
        format!("/api/v1/tournaments/{}/join", text(&created["id"]))
    });
    server.post(&online, json!({"name": "Ze1da"})).assert_refused("409 name-taken");
    server.post_as(&other, &online, json!({"name": "Zelda"})).assert_refused("409 name-taken");
    assert_eq!(server.post_as(&zelda, &online, json!({"name": "Zelda"})).ok()["name"], "Zelda");
    assert_eq!(server.post(&at_the_club, json!({"name": "Zelda"})).ok()["name"], "Zelda");
}
