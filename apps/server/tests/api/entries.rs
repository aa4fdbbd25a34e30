//! Getting into a tournament.

use serde_json::{Value, json};

use crate::client::{Reply, text};
use crate::database::Database;
use crate::tournaments::{Club, game_path, names};

impl Club {
    fn add_list(&self, token: &str, list: &str) -> Reply {
        let (path, bearer) = (format!("{}/players", self.path), format!("Bearer {token}"));
        self.server.send("POST", &path, &[("authorization", &bearer)], list).unwrap()
    }

    fn listing(request: Value, list: &str) -> Club {
        let club = Club::new(&Database::sqlite(), request, &[]);
        club.add_list(&club.organiser, list).ok();
        club
    }

    fn seen_with(&self, token: &Value) -> Value {
        self.server.get_as(&text(token), &self.path).ok()
    }

    fn entrants(&self) -> Vec<String> {
        self.view()["players"].as_array().unwrap().iter().map(|it| text(&it["name"])).collect()
    }
}

#[test]
fn joining_with_a_secret_is_safe_to_repeat() {
    let club = Club::new(&Database::sqlite(), json!({}), &[]);
    let join = |name, secret: &str| {
        club.server.post(&format!("{}/join", club.path), json!({"name": name, "secret": secret}))
    };
    let (hers, his) = ("a".repeat(32), "b".repeat(32));
    let entry = join("Ann", &hers).ok();
    assert_eq!(entry, json!({"name": "Ann", "token": hers}));
    join("Ann", &his).assert_refused("409 name-taken");
    join("Bo", "short").assert_refused("422 invalid");
    join("\u{3164}", &his).assert_refused("422 invalid");
    club.organise(json!({"type": "set-entries", "open": false})).ok();
    assert_eq!((join("Ann", &hers).ok(), join("Ann B", &hers).ok()), (entry.clone(), entry));
    assert_eq!(club.entrants(), ["Ann"]);
}

#[test]
fn a_list_is_tidied_and_entered_whole_or_not_at_all() {
    let club = Club::new(&Database::sqlite(), json!({}), &["Cy"]);
    club.add_list(&club.tokens["Cy"], "Di").assert_refused("403 not-organiser");
    club.add_list(&club.organiser, "Di\ncy").assert_refused("409 name-taken");
    club.add_list(&club.organiser, "Di\ndi").assert_refused("422 invalid: the list cannot be used");
    assert_eq!(
        club.add_list(&club.organiser, "Spring cup\nName\n1. Ann Lee\n2. Bo Wu").ok(),
        json!({"names": ["Ann Lee", "Bo Wu"], "notes": ["line 1 is taken for a title: Spring cup"]})
    );
    assert_eq!(club.entrants(), ["Cy", "Ann Lee", "Bo Wu"]);
}

#[test]
fn on_real_boards_a_listed_player_claims_their_name() {
    let club = Club::listing(json!({"online": false, "rounds": 1}), "Ann\nBo");
    club.start_round();
    let first = club.join("ann").ok()["token"].take();
    assert_eq!(club.seen_with(&first)["you"], "Ann");
    club.join("Ann").assert_refused("409 name-taken");

    club.organise(json!({"type": "free-name", "name": "Ann"})).ok();
    let second = club.join("Ann").ok()["token"].take();
    assert_eq!(
        json!([club.seen_with(&first)["you"], club.seen_with(&second)["you"]]),
        json!([null, "Ann"])
    );
    club.organise(json!({"type": "set-rounds", "rounds": 2})).ok();
    let claim = json!({"name": "Bob", "listed": true});
    club.server.post(&format!("{}/join", club.path), claim).assert_refused("422 invalid");
    assert_eq!(club.entrants(), ["Ann", "Bo"]);

    Club::listing(json!({}), "Ann").join("Ann").assert_refused("409 name-taken");
}

#[test]
fn a_listed_player_meets_the_computer_in_a_lent_seat() {
    for online in [true, false] {
        let club = Club::listing(json!({"online": online}), "Ann");
        club.organise(json!({"type": "add-computer", "level": 1})).ok();
        let game = club.start_round()[0]["game"].take();
        assert_eq!(club.view()["lent_seats"], json!([]));
        let lent = club.seen_with(&json!(club.organiser))["lent_seats"].take();
        assert_eq!(lent[0]["game"], game);
        assert_eq!(club.seen_with(&lent[0]["token"])["organiser"], false);
        if !online {
            assert_eq!(club.seen_with(&club.join("Ann").ok()["token"])["lent_seats"], lent);
        }
        club.server
            .act(&text(&lent[0]["token"]), &game_path(&game), json!({"type": "resign"}))
            .ok();
        assert_eq!(club.view()["rounds"][0]["tables"][0]["result"]["winner"], "Computer level 1");
    }
}

#[test]
fn a_rename_reaches_the_game_being_played_and_spoils_no_move() {
    let club = Club::new(&Database::sqlite(), json!({}), &["Ann", "Bo"]);
    let table = &club.start_round()[0];
    let (white, game) = (&names(table)[0], game_path(&table["game"]));
    let seen = club.server.get(&game).ok()["seq"].take();
    for (old, new, seat) in [
        (white.clone(), "Zoë".to_owned(), "Zoë".to_owned()),
        ("Zoë".to_owned(), "z".repeat(80), "z".repeat(39) + "…"),
    ] {
        club.organise(json!({"type": "rename", "name": old, "new_name": new})).ok();
        assert_eq!(club.server.get(&game).ok()["seats"][0]["name"], seat);
        assert_eq!(club.seen_with(&json!(club.tokens[white]))["you"], new);
    }
    let first_move = json!({"move": "e4", "seq": seen});
    club.server.post_as(&club.tokens[white], &format!("{game}/moves"), first_move).ok();
    let tournament = club.server.get(&format!("{game}/tournament")).ok()["tournament"].take();
    assert!(club.path.ends_with(&text(&tournament)));
}
