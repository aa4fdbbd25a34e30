use serde_json::{Value, json};

use super::{Site, blitz, of_type, path_of, seeking, sign_up};
use crate::client::text;
use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};

on_both_stores!(
    rated_games_show_in_profiles_archives_and_leaderboards,
    a_rated_game_counts_once_across_faults_kills_and_repeats,
);

fn rated_games_show_in_profiles_archives_and_leaderboards(database: Database) {
    let site @ Site { one, other, .. } = &Site::on(&database);
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| sign_up(one, name));
    let house = json!({"rated": true, "clock": blitz(), "house": ["free-castle"]});
    one.post_as(&ann, "/api/v1/seeks", house).assert_refused("422 invalid: a rated game");
    let open = json!({"rated": true, "clock": blitz(), "seats": [{}]});
    let open = format!("{}/join", path_of(&one.post_as(&cy, "/api/v1/games", open).ok()));
    one.post(&open, json!({"name": "Guest"})).assert_refused("401");

    let casual = site.game_between([&ann, &bo], false);
    site.resign(&ann, &casual.path);
    let rated = site.game_between([&ann, &bo], true);
    let view = one.play(&rated, "e3 k3");
    assert_eq!((&view["rated"], &view["can"]["takeback"]), (&json!(true), &json!(false)));
    let takeback = json!({"type": "offer", "offer": "takeback"});
    one.act(&ann, &rated.path, takeback).assert_refused("409 not-allowed");
    let mut socket =
        one.try_socket(&format!("{}/socket?company=true", rated.path), &ann, &one.url).unwrap();
    site.resign(&bo, &rated.path);
    socket.until(|message| message["seats"][0]["rating_change"] == 162);
    assert_eq!(site.rating_after("Ann", "vorchess", 1)["rating"], 1662);
    assert_eq!(site.rating_after("Bo", "vorchess", 1)["losses"], 1);

    let first = other.get("/api/v1/players/Bo/games?limit=1").ok();
    let game = &first["games"][0];
    let shown = ["id", "color", "rating_change", "plies", "outcome_text"].map(|key| &game[key]);
    assert_eq!(json!(shown), json!([rated.id, "black", -162, 2, "White wins by resignation"]));
    let second =
        other.get(&format!("/api/v1/players/Bo/games?before={}", text(&first["next"]))).ok();
    assert_eq!((&second["games"][0]["id"], &second["next"]), (&json!(casual.id), &Value::Null));
    let pgn = other.get("/api/v1/players/Bo/pgn").text;
    assert!(pgn.find("Rated game") < pgn.find("Casual game") && pgn.contains("1. e3"), "{pgn}");
    assert_eq!(other.get("/api/v1/players/Bo/ratings/vorchess").ok()["points"][0]["rating"], 1338);

    let leaders = |query| {
        let board = other.get(&format!("/api/v1/leaderboards/vorchess{query}")).ok();
        board["players"].as_array().unwrap().iter().map(|it| text(&it["name"])).collect::<Vec<_>>()
    };
    assert_eq!(leaders(""), ["Ann", "Bo"]);
    one.post_as(&ann, "/api/v1/account/tokens", json!({})).ok();
    assert_eq!([leaders(""), leaders("?bots=true")], [["Bo"], ["Ann"]]);

    let wishes = json!({"wishes": [{"variant": "vorchess3", "clock": blitz(), "rated": true}]});
    let mut seekers = [&ann, &bo, &cy].map(|token| seeking(other, token, wishes.clone()));
    let three = path_of(&of_type(&mut seekers[0], "seated"));
    site.resign(&ann, &three);
    site.resign(&bo, &three);
    let after =
        ["Ann", "Bo", "Cy"].map(|name| site.rating_after(name, "vorchess3", 1)["rating"].clone());
    assert_eq!(json!(after), json!([1376, 1376, 1747]));

    // Lists are read from their own rows.
    database.execute("DELETE FROM events");
    let restarted = Site::on(&unread(&database));
    assert_eq!(restarted.one.get("/api/v1/players/Bo/games").ok()["games"][1], *game);
}

/// The same rows, for servers that have nothing in memory: of a file, its backup.
fn unread(database: &Database) -> Database {
    if database.is_postgres() {
        return database.clone();
    }
    let backup = Database::sqlite();
    vorchess_server::backup(Some(&database.address), backup.address.as_ref()).unwrap();
    backup
}

fn a_rated_game_counts_once_across_faults_kills_and_repeats(database: Database) {
    let site = Site::on(&database);
    let [ann, bo] = ["Ann", "Bo"].map(|name| sign_up(&site.one, name));
    let games: Vec<_> = (0..8).map(|_| site.game_between([&ann, &bo], true)).collect();
    database.jam("ratings");
    for game in &games {
        // It fails if it shares its commit with a rating.
        let resign = || site.other.act(&bo, &game.path, json!({"type": "resign"}));
        eventually("Bo has resigned", || resign().status == 200);
    }
    drop(site);
    database.unjam("ratings");
    assert_eq!(database.ask("SELECT '' || count(*) FROM rating_changes"), "0");

    let site = Site::on(&database);
    let mut ratings = Vec::new();
    for _ in 0..2 {
        database.execute("UPDATE games SET archive_at = 0");
        let jobs = "SELECT '' || count(archive_at) FROM games";
        eventually("the jobs are done", || database.ask(jobs) == "0");
        ratings.push(["Ann", "Bo"].map(|name| site.rating_after(name, "vorchess", 8)));
    }
    assert_eq!((&ratings[0], &ratings[0][0]["wins"]), (&ratings[1], &json!(8)));
    let gaps = "SELECT '' || count(*) FROM rating_changes AS a JOIN rating_changes AS b
                ON a.account = b.account AND a.number + 1 = b.number AND a.rating_after <> b.rating_before";
    assert_eq!(database.ask(gaps), "0");
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn a_site_moves_to_postgres_with_every_table() {
    let (file, target) = (Database::sqlite(), Database::postgres());
    let site = Site::on(&file);
    let [ann, bo] = ["Ann", "Bo"].map(|name| sign_up(&site.one, name));
    let game = site.game_between([&ann, &bo], true);
    site.one.post_as(&ann, &format!("{}/chat", game.path), json!({"text": "Hi"})).ok();
    site.one.post_as(&ann, "/api/v1/reports", json!({"text": "Rude", "player": "Bo"})).ok();
    site.one
        .send_as(&ann, "PUT", "/api/v1/account/relations/Bo", json!({"relation": "muted"}))
        .ok();
    site.resign(&bo, &game.path);
    site.rating_after("Ann", "vorchess", 1);
    let export = site.one.get_as(&ann, "/api/v1/account/export").ok();
    drop(site);

    vorchess_server::copy(Some(&file.address), &target.address).unwrap();
    for table in
        file.ask("SELECT group_concat(name) FROM sqlite_master WHERE type = 'table'").split(',')
    {
        let count = format!("SELECT '' || count(*) FROM {table}");
        assert_eq!(target.ask(&count), file.ask(&count), "{table}");
    }
    assert_eq!(Server::on(&target).get_as(&ann, "/api/v1/account/export").ok(), export);
}
