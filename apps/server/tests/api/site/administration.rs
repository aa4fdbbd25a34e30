use serde_json::{Value, json};

use super::{Site, credentials, seeking, sign_up};
use crate::client::text;
use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};

on_both_stores!(an_administrator_keeps_order, only_abandoned_games_of_guests_are_pruned);

fn administrator(site: &Site, database: &Database) -> String {
    let token = sign_up(&site.one, "Root");
    let name = vorchess_server::set_administrator(Some(&database.address), "root", true);
    assert_eq!(name.unwrap(), "Root");
    token
}

fn an_administrator_keeps_order(database: Database) {
    let site @ Site { one, other, .. } = &Site::on(&database);
    let root = administrator(site, &database);
    let act = |action: Value| other.post_as(&root, "/api/v1/admin/actions", action);
    let [ann, rude] = ["Ann", "Rude"].map(|name| sign_up(one, name));
    let game = site.game_between([&ann, &rude], true);
    let say = || one.post_as(&game.black, &format!("{}/chat", game.path), json!({"text": "Boo"}));
    say().ok();
    site.resign(&ann, &game.path);
    site.rating_after("Rude", "vorchess", 1);
    let report = json!({"text": "Booed", "player": "rude", "game": game.id});
    one.post_as("stranger", "/api/v1/reports", report.clone()).assert_refused("403");
    one.post_as(&game.white, "/api/v1/reports", report).ok();
    let reports = || one.get_as(&root, "/api/v1/admin/reports").ok()["reports"].clone();
    let report = &reports()[0];
    assert_eq!(
        json!([report["by"], report["player"], report["chat"][0]["text"]]),
        json!(["Ann", "Rude", "Boo"])
    );
    act(json!({"type": "close-report", "id": report["id"]})).ok();
    assert_eq!(reports(), json!([]));

    act(json!({"type": "rename", "name": "Rude", "new_name": "ANN"}))
        .assert_refused("409 name-taken");
    act(json!({"type": "rename", "name": "Rude", "new_name": "Polite"})).ok();
    eventually("the archive has the new name", || {
        one.get("/api/v1/players/Ann/games").text.contains("Polite")
    });
    assert_eq!(one.get(&game.path).ok()["seats"][1]["name"], "Polite");

    let mut socket = seeking(one, &rude, json!({"wishes": [{}]}));
    act(json!({"type": "ban", "name": "Root"})).assert_refused("403");
    act(json!({"type": "ban", "name": "Polite"})).ok();
    socket.until(|message| message["closed"] == 1008);
    one.get_as(&rude, "/api/v1/account").assert_refused("401");
    let sign_in = || one.post("/api/v1/sessions", credentials("Polite"));
    sign_in().assert_refused("403 forbidden");
    say().assert_refused("403 forbidden");
    let is_listed = || one.get("/api/v1/leaderboards/vorchess").text.contains("Polite");
    assert!(!is_listed());
    act(json!({"type": "unban", "name": "Polite"})).ok();
    assert!(sign_in().status == 200 && is_listed());

    let mut recovery = credentials("Polite");
    recovery["recovery_code"] =
        act(json!({"type": "reset-password", "name": "Polite"})).ok()["recovery_code"].clone();
    sign_in().assert_refused("401");
    one.post("/api/v1/recovery", recovery).ok();

    let open = one.post("/api/v1/games", json!({"public": true})).ok();
    let lobby = || one.get("/api/v1/lobby").text.contains(&text(&open["id"]));
    assert!(lobby());
    act(json!({"type": "unlist", "game": open["id"]})).ok();
    assert!(!lobby());

    let address = Some(&*database.address);
    assert_eq!(vorchess_server::administrators(address).unwrap(), ["Root"]);
    let nobody = vorchess_server::set_administrator(address, "Nobody", true).unwrap_err();
    assert!(nobody.to_string().starts_with("there is no account named Nobody"));
    vorchess_server::set_administrator(address, "Root", false).unwrap();
    one.get_as(&root, "/api/v1/admin/reports").assert_refused("403");
}

fn only_abandoned_games_of_guests_are_pruned(database: Database) {
    let site @ Site { one, other, .. } = &Site::on(&database);
    let root = administrator(site, &database);
    let [abandoned, finished] = [(); 2].map(|()| one.game(json!({})));
    site.resign(&finished.white, &finished.path);
    let slow = one.game(json!({"clock": {"days": 14}}));
    one.play(&slow, "e3 k3");
    let own = super::path_of(&one.post_as(&root, "/api/v1/games", json!({"seats": [{}]})).ok());
    database.execute("UPDATE games SET updated_at = updated_at - 9 * 86400000");
    let recent = one.game(json!({}));

    let pruned = other.post_as(&root, "/api/v1/admin/actions", json!({"type": "prune", "days": 7}));
    assert_eq!(pruned.ok()["pruned"], 1);
    // It is still in this server's memory.
    one.make_move(&abandoned.white, &abandoned.path, "e4").assert_refused("404");
    one.get(&abandoned.path).assert_refused("404");
    for kept in [&finished.path, &slow.path, &own, &recent.path] {
        other.get(kept).ok();
    }
}

#[test]
fn sign_up_and_chat_can_be_switched_off_and_pruning_on() {
    let mut server = Server::start();
    sign_up(&server, "Old");
    let abandoned = server.game(json!({}));
    server.kill();
    server.database.execute("UPDATE games SET updated_at = 0");
    let server =
        Server::launch(&server.database, &["--no-sign-up", "--no-chat", "--prune-after", "30"]);
    let about = server.get("/api/v1/server").ok();
    assert_eq!((&about["sign_up"], &about["chat"]), (&json!(false), &json!(false)));
    server.post("/api/v1/accounts", credentials("New")).assert_refused("403 forbidden");
    server.post("/api/v1/sessions", credentials("Old")).ok();
    eventually("it is pruned", || server.log().contains("pruned abandoned games"));
    server.get(&abandoned.path).assert_refused("404");
    let game = server.game(json!({}));
    server
        .post_as(&game.white, &format!("{}/chat", game.path), json!({"text": "Hi"}))
        .assert_refused("403");
    assert!(server.get_as(&game.white, &format!("{}/company", game.path)).ok()["room"].is_null());
}
