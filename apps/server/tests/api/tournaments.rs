use std::collections::HashMap;

use serde_json::{Value, json};
use vorchess_notation::pgn::Reader;

use crate::client::{Reply, text};
use crate::database::{Database, on_both_stores};
use crate::server::Server;

on_both_stores!(
    a_round_robin_runs_to_its_end_across_restarts,
    only_the_organiser_changes_an_event,
    the_organisers_result_stands_over_the_games,
    wooden_boards_get_no_game,
    a_no_show_forfeits_and_nobody_wins_an_empty_table,
);

pub(crate) struct Club {
    pub(crate) server: Server,
    pub(crate) path: String,
    pub(crate) organiser: String,
    pub(crate) tokens: HashMap<String, String>,
}

impl Club {
    pub(crate) fn new(database: &Database, request: Value, names: &[&str]) -> Club {
        let server = Server::on(database);
        let created = server.post("/api/v1/tournaments", request).ok();
        let path = format!("/api/v1/tournaments/{}", text(&created["id"]));
        let mut club = Club { server, path, organiser: text(&created["token"]), tokens: [].into() };
        for name in names {
            let entered = club.join(name).ok();
            club.tokens.insert(text(&entered["name"]), text(&entered["token"]));
        }
        club
    }

    pub(crate) fn join(&self, name: &str) -> Reply {
        self.server.post(&format!("{}/join", self.path), json!({"name": name}))
    }

    pub(crate) fn organise(&self, action: Value) -> Reply {
        self.server.act(&self.organiser, &self.path, action)
    }

    /// Starts a round and gives its tables.
    pub(crate) fn start_round(&self) -> Vec<Value> {
        let view = self.organise(json!({"type": "start-round"})).ok();
        view["rounds"].as_array().unwrap().last().unwrap()["tables"].as_array().unwrap().clone()
    }

    pub(crate) fn view(&self) -> Value {
        self.server.get(&self.path).ok()
    }

    /// Such as `Ann 2, Bo 0`.
    pub(crate) fn standings(&self) -> String {
        let line = |line: &Value| format!("{} {}", text(&line["name"]), line["points"]);
        self.view()["standings"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn download(&self, file: &str) -> String {
        self.server.get(&format!("{}/{file}", self.path)).text
    }
}

pub(crate) fn game_path(id: &Value) -> String {
    format!("/api/v1/games/{}", text(id))
}

pub(crate) fn names(table: &Value) -> Vec<String> {
    table["seats"].as_array().unwrap().iter().map(|seat| text(&seat["name"])).collect()
}

fn a_round_robin_runs_to_its_end_across_restarts(database: Database) {
    let request = json!({"title": "Tuesday", "format": "round-robin"});
    let mut club = Club::new(&database, request, &["Ann", "Bo", "Cy", "Di"]);
    for _ in 0..3 {
        let mut ann = club.server.socket(&club.path, &club.tokens["Ann"]);
        assert_eq!(ann.next()["your_game"], Value::Null);
        let tables = club.start_round();
        let hers = tables.iter().find(|table| names(table).contains(&"Ann".into())).unwrap();
        assert_eq!(ann.next()["your_game"], hers["game"]);
        club.organise(json!({"type": "start-round"})).assert_refused("409 results-missing");

        for table in tables {
            let (loser, game) =
                (&club.tokens[names(&table).iter().max().unwrap()], game_path(&table["game"]));
            club.server
                .act(loser, &game, json!({"type": "abort"}))
                .assert_refused("409 not-allowed");
            club.server.act(loser, &game, json!({"type": "resign"})).ok();
        }
        club.server.restart();
    }
    assert_eq!(
        (club.standings(), &club.view()["stage"]),
        ("Ann 6, Bo 4, Cy 2, Di 0".into(), &json!("finished"))
    );
    club.join("Ed").assert_refused("409 not-allowed");

    let pgn = club.download("pgn");
    let games: Vec<_> = Reader::new(pgn.as_bytes()).map(Result::unwrap).collect();
    assert_eq!((games.len(), games[5].tags().get("Round")), (6, Some("3.2")));
    assert!(
        games
            .iter()
            .all(|game| game.outcome().is_some() && game.tags().get("Event") == Some("Tuesday"))
    );
    let csv = club.download("export/standings.csv");
    assert!(csv.starts_with("\u{feff}rank,") && csv.contains("1,Ann,6"));
    let rounds =
        |query| club.download(&format!("export/pairings.html{query}")).matches("<h2>").count();
    assert_eq!((rounds(""), rounds("?round=2")), (3, 1));
    assert!(club.download("export/crosstable.html").contains("<table"));
    let file: vorchess_tournament::Event =
        serde_json::from_str(&club.download("export/event.json")).unwrap();
    assert!(file.is_finished());
}

fn only_the_organiser_changes_an_event(database: Database) {
    let club = Club::new(&database, json!({}), &["Ann", "Bo"]);
    let start = json!({"type": "start-round", "round": 1});
    club.server
        .post(&format!("{}/actions", club.path), start.clone())
        .assert_refused("401 no-token");
    club.server
        .act(&club.tokens["Ann"], &club.path, start.clone())
        .assert_refused("403 not-organiser");
    assert_eq!(
        (&club.view()["stage"], &club.view()["organiser"]),
        (&json!("gathering"), &json!(false))
    );
    assert!(!club.view().to_string().contains("key"));

    club.join("  ann ").assert_refused("409 name-taken");
    club.organise(json!({"type": "set-entries", "open": false})).ok();
    club.join("Cy").assert_refused("409 not-allowed");
    assert_eq!(club.organise(start.clone()).ok()["organiser"], true);
    club.organise(start).assert_refused("409 stale");

    for (request, refusal) in [
        (json!({"format": "knockout"}), "422 invalid: format: unknown variant"),
        (json!({"rounds": 0}), "422 invalid: the number of rounds"),
        (json!({"no_show_ms": 5}), "422 invalid: no_show_ms is"),
        (json!({"variant": "chess", "scoring": "2-1-0"}), "422 invalid: the 2-1-0"),
    ] {
        club.server.post("/api/v1/tournaments", request).assert_refused(refusal);
    }
}

fn the_organisers_result_stands_over_the_games(database: Database) {
    let club = Club::new(&database, json!({"rounds": 2}), &["Ann", "Bo"]);
    let set = |round, winner, reason| {
        let action = json!({"type": "set-result", "round": round, "table": 1, "winner": winner, "reason": reason});
        club.organise(action)
    };
    let game = game_path(&club.start_round()[0]["game"]);
    club.server.act(&club.tokens["Bo"], &game, json!({"type": "resign"})).ok();
    assert_eq!(club.standings(), "Ann 2, Bo 0");
    set(1, Some("Cy"), Some("vortex")).assert_refused("422 invalid: Cy does not play");
    set(1, Some("Bo"), None).assert_refused("422 invalid: a win needs its reason");
    set(1, Some("bo"), Some("checkmate")).ok();
    assert_eq!(club.standings(), "Bo 1, Ann 0");
    let outcome = |pgn: String| Reader::new(pgn.as_bytes()).next().unwrap().unwrap().outcome();
    assert_eq!(
        outcome(club.server.get(&format!("{game}/pgn")).text),
        outcome(club.download("pgn"))
    );
    club.organise(json!({"type": "clear-result", "round": 1, "table": 1})).ok();
    assert_eq!(club.view()["stage"], "playing");
    assert_eq!(club.view()["rounds"][0]["tables"][0]["game"], Value::Null);
    set(1, None, None).ok();

    let undone = game_path(&club.start_round()[0]["game"]);
    club.organise(json!({"type": "undo-round"})).ok();
    let overruled = game_path(&club.start_round()[0]["game"]);
    set(2, Some("Ann"), Some("vortex")).ok();
    for game in [undone, overruled] {
        assert_eq!(club.server.get(&game).ok()["status"], "aborted");
    }
    assert_eq!(club.standings(), "Ann 2, Bo 0");
    assert!(club.download("pgn").contains("[Result \"1/2-1/2\"]"));
}

fn wooden_boards_get_no_game(database: Database) {
    let club = Club::new(&database, json!({"online": false}), &["Ann", "Bo"]);
    assert_eq!(club.start_round()[0]["game"], Value::Null);
    drop(club);

    let club = Club::new(&database, json!({}), &["Ann", "Bo", "Cy", "Gone"]);
    club.organise(json!({"type": "withdraw", "name": "Gone"})).ok();
    club.organise(json!({"type": "add-player", "name": "Gone"})).ok();
    club.organise(json!({"type": "rename", "name": "ann", "new_name": "Anne"})).ok();
    let you = |name: &str| club.server.get_as(&club.tokens[name], &club.path).ok()["you"].clone();
    assert_eq!((you("Ann"), you("Gone")), (json!("Anne"), Value::Null));
    for table in club.start_round() {
        assert_eq!(table["game"].is_null(), names(&table).contains(&"Gone".into()));
    }
}

fn a_no_show_forfeits_and_nobody_wins_an_empty_table(database: Database) {
    let club =
        Club::new(&database, json!({"no_show_ms": 4_000, "rounds": 1}), &["Ann", "Bo", "Cy", "Di"]);
    let tables = club.start_round();
    let black = &names(&tables[0])[1];
    let mut seat = club.server.socket(&game_path(&tables[0]["game"]), &club.tokens[black]);
    assert!(seat.next()["first_move_ms"].is_number());

    let view = club.server.socket(&club.path, "").until(|view| view["stage"] == "finished");
    let result = |table: usize| &view["rounds"][0]["tables"][table]["result"];
    assert_eq!(*result(0), json!({"winner": black, "reason": "forfeit"}));
    assert_eq!(*result(1), json!({"winner": null, "reason": "forfeit"}));
}

#[test]
fn computers_fill_a_table_of_three() {
    let club =
        Club::new(&Database::sqlite(), json!({"variant": "vorchess3", "rounds": 1}), &["Ann"]);
    for _ in 0..2 {
        club.organise(json!({"type": "add-computer", "level": 4})).ok();
    }
    let table = &club.start_round()[0];
    assert!(names(table).contains(&"Computer level 4 (2)".into()));
    let game = game_path(&table["game"]);
    club.server.act(&club.tokens["Ann"], &game, json!({"type": "resign"})).ok();

    let view = club.server.socket(&club.path, "").until(|view| view["stage"] == "finished");
    let played = club.server.get(&game).ok();
    assert!(played["ply"].as_u64() > Some(6));
    assert_eq!(view["rounds"][0]["tables"][0]["result"]["reason"], played["outcome"]["reason"]);
}

#[test]
fn nobody_wins_and_nobody_enters_while_the_last_round_waits_for_an_earlier_one() {
    let club =
        Club::new(&Database::sqlite(), json!({"rounds": 2, "online": false}), &["Ann", "Bo"]);
    let at = |kind, round| club.organise(json!({"type": kind, "round": round, "table": 1})).ok();
    let state = |view: Value| {
        json!([
            view["stage"],
            view["entries_open"],
            view["can_start_round"],
            view["can_undo_round"]
        ])
    };
    club.start_round();
    assert_eq!(state(at("set-result", 1)), json!(["between-rounds", true, true, false]));
    club.start_round();
    assert_eq!(state(at("clear-result", 1)), json!(["playing", false, false, true]));
    assert_eq!(state(at("set-result", 2)), json!(["playing", false, false, false]));
    club.join("Cy").assert_refused("409 not-allowed: no round is left");
    assert_eq!(state(at("set-result", 1)), json!(["finished", false, false, false]));
    club.organise(json!({"type": "add-player", "name": "Cy"})).assert_refused("409 not-allowed");
}

#[test]
fn an_action_is_refused_once_what_it_is_about_has_changed() {
    let club = Club::new(&Database::sqlite(), json!({}), &["Ann", "Bo", "Cy", "Di"]);
    let answer = |seen: &Value, action: &Value| {
        let path = format!("{}/actions?seq={}", club.path, seen["seq"]);
        club.server.post_as(&club.organiser, &path, action.clone())
    };
    let draw = |table| json!({"type": "set-result", "round": 1, "table": table});
    let withdraw = json!({"type": "withdraw", "name": "ann"});
    let gathering = club.view();
    club.start_round();
    answer(&gathering, &withdraw).assert_refused("409 stale: a round has been started");

    let (first_pairing, undo) = (club.view(), json!({"type": "undo-round"}));
    answer(&first_pairing, &undo).ok();
    let table = &club.start_round()[0];
    answer(&first_pairing, &draw(1)).assert_refused("409 stale: round 1 has been undone");
    answer(&first_pairing, &undo).assert_refused("409 stale");

    let seen = club.view();
    let resign = json!({"type": "resign"});
    club.server.act(&club.tokens[&names(table)[0]], &game_path(&table["game"]), resign).ok();
    answer(&seen, &draw(1)).assert_refused("409 stale: the result at table 1 has changed");
    assert_eq!(club.view()["rounds"][0]["tables"][0]["result"]["reason"], "resignation");
    for once in [
        draw(2),
        withdraw,
        json!({"type": "rename", "name": "Bo", "new_name": "Bob"}),
        json!({"type": "add-computer", "level": 1}),
        json!({"type": "set-entries", "open": false}),
        json!({"type": "set-rounds", "rounds": 5}),
    ] {
        answer(&seen, &once).ok();
        answer(&seen, &once).assert_refused("409 stale");
    }
    answer(&json!({"seq": 1000}), &draw(1)).assert_refused("409 stale");
    answer(&club.view(), &draw(1)).ok();
}

/// Applies `changes` as the manual tells a client to.
fn patch(value: &mut Value, changes: &Value) {
    match (value, changes.as_object()) {
        (Value::Array(items), Some(changes)) => {
            let length =
                changes.get("length").map_or(items.len(), |n| n.as_u64().unwrap() as usize);
            items.resize(length, Value::Null);
            for (index, change) in changes.iter().filter(|(key, _)| *key != "length") {
                patch(&mut items[index.parse::<usize>().unwrap()], change);
            }
        }
        (Value::Object(fields), Some(changes)) => {
            changes.iter().for_each(|(key, change)| patch(&mut fields[key], change));
        }
        (value, _) => *value = changes.clone(),
    }
}

fn in_order_of_entry(mut view: Value) -> Value {
    let (players, lines) =
        (view["players"].as_array().unwrap(), view["standings"].as_array().unwrap());
    let line = |player: &Value| lines.iter().find(|line| line["name"] == player["name"]).cloned();
    view["standings"] = players.iter().map(line).collect();
    view.as_object_mut().unwrap().remove("type");
    view
}

#[test]
fn a_brief_follower_can_rebuild_every_view() {
    let club = Club::new(&Database::sqlite(), json!({"variant": "chess"}), &["Ann", "Bo", "Cy"]);
    let (path, ann) = (format!("{}/socket?brief=true", club.path), &club.tokens["Ann"]);
    let mut socket = club.server.try_socket(&path, ann, &club.server.url).unwrap();
    let mut known = in_order_of_entry(socket.next());
    for action in [
        json!({"type": "add-player", "name": "Di"}),
        json!({"type": "start-round"}),
        json!({"type": "undo-round"}),
        json!({"type": "withdraw", "name": "Di"}),
        json!({"type": "start-round"}),
        json!({"type": "set-result", "round": 1, "table": 1}),
        json!({"type": "rename", "name": "Ann", "new_name": "Anne"}),
        json!({"type": "start-round"}),
        json!({"type": "clear-result", "round": 1, "table": 1}),
    ] {
        club.organise(action).ok();
        patch(&mut known, &socket.next()["changes"]);
        assert_eq!(known, in_order_of_entry(club.server.get_as(ann, &club.path).ok()));
    }
}
