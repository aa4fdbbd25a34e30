use std::process::Command;

use serde_json::{Value, json};
use vorchess_notation::pgn::Record;

use crate::client::text;
use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};

on_both_stores!(
    a_game_is_created_joined_played_and_downloaded,
    joining_with_a_secret_is_safe_to_repeat,
    a_resignation_answers_a_view,
    a_move_needs_the_token_the_turn_the_seq_and_the_rules,
    of_racing_requests_one_wins,
    a_flag_falls_though_nobody_is_connected,
    a_rematch_is_a_new_game_for_the_same_tokens,
    one_token_plays_every_seat_on_a_device,
    computers_move_and_answer_draw_offers_on_their_merits,
    the_lobby_lists_public_games_only,
);

fn a_game_is_created_joined_played_and_downloaded(database: Database) {
    let server = Server::on(&database);
    let created = server.post("/api/v1/games", json!({"variant": "vorchess"}));
    assert_eq!(created.status, 201);
    let path = format!("/api/v1/games/{}", text(&created.ok()["id"]));
    let join = |request| server.post(&format!("{path}/join"), request);
    let black = text(&join(json!({"name": "<b>\"Bo\"", "color": "black"})).ok()["token"]);
    server.make_move(&black, &path, "l4").assert_refused("409 not-started");
    join(json!({"name": "Cy", "color": "black"})).assert_refused("409 seat-taken");
    let seat = join(json!({"name": "Zoë"})).ok();
    assert_eq!(seat["color"], "white");
    join(json!({"name": "Cy"})).assert_refused("409 seat-taken");

    let white = text(&seat["token"]);
    for (token, text) in [(&white, "e2e4"), (&black, "l4"), (&white, "Qd1-g4"), (&black, "kl2")] {
        assert_eq!(server.make_move(token, &path, text).ok()["plies"].as_array().unwrap().len(), 1);
    }
    let points = json!({"white": 1, "black": 0});
    assert_eq!(
        server.make_move(&white, &path, "Qxl4").ok()["outcome"],
        json!({"winner": "white", "reason": "checkmate", "points": points})
    );
    server.act(&white, &path, json!({"type": "resign"})).assert_refused("409 game-over");

    let record: Record = server.get(&format!("{path}/pgn")).text.parse().unwrap();
    assert_eq!(record.tags().get("Black"), Some("<b>\"Bo\""));
    assert_eq!(record.outcome().unwrap().to_string(), "White wins by checkmate");
    assert_eq!(server.get(&format!("{path}/positions/1")).ok()["last_move"]["san"], "e4");
    assert_eq!(server.metric("moves_total"), 5.0);
    eventually("the finished game leaves memory", || server.metric("games_in_memory") == 0.0);
    assert_eq!(server.get(&path).ok()["ply"], 5);
}

fn joining_with_a_secret_is_safe_to_repeat(database: Database) {
    let server = Server::on(&database);
    let (path, _) = server.create(json!({"variant": "vorchess3"}));
    let join = |request| server.post(&format!("{path}/join"), request);
    let request = json!({"name": "Ann", "secret": "a".repeat(32)});
    let seats = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| join(request.clone()).ok())).map(|it| it.join().unwrap())
    });
    assert!(seats.iter().all(|seat| *seat == seats[0]), "{seats:?}");
    for unfit in ["short".to_owned(), "a b".repeat(20), "a".repeat(129)] {
        join(json!({"name": "Bo", "secret": unfit})).assert_refused("422 invalid: a secret has");
    }
    join(json!({"name": "Bo", "secret": "b".repeat(32)})).ok();
    join(json!({"name": "Cy"})).ok();

    assert_eq!(join(request).ok(), seats[0], "also once the table is full");
    join(json!({"name": "Ann", "secret": "c".repeat(32)})).assert_refused("409 seat-taken");
    assert_eq!(server.get_as(&"a".repeat(32), &path).ok()["you"], json!([seats[0]["color"]]));
}

fn a_resignation_answers_a_view(database: Database) {
    let server = Server::on(&database);
    let (path, token) = server.create(json!({"seats": [{}, {}]}));
    let resign = |seq: &Value| server.act(&token, &path, json!({"type": "resign", "seq": seq}));
    let before = server.get(&path).ok();
    let after = server.make_move(&token, &path, "e4").ok();
    resign(&before["seq"]).assert_refused("409 stale");
    assert_eq!(resign(&after["seq"]).ok()["outcome"]["winner"], "white");
}

fn a_move_needs_the_token_the_turn_the_seq_and_the_rules(database: Database) {
    let server = Server::on(&database);
    let (game, other) = (server.game(json!({})), server.game(json!({})));
    let (path, moves) = (&game.path, format!("{}/moves", game.path));
    let request = json!({"move": "e4", "seq": server.get(path).ok()["seq"]});
    server.post(&moves, request.clone()).assert_refused("401 no-token");
    server.post_as(&other.white, &moves, request.clone()).assert_refused("403 not-seated");
    server.get_as(&other.white, path).assert_refused("403 not-seated");
    server.post_as(&game.black, &moves, request.clone()).assert_refused("409 not-your-turn");
    let blocked = server.make_move(&game.white, path, "a1a3");
    assert!(blocked.text.contains("the pawn on a2 is in the way"), "{blocked:?}");
    blocked.assert_refused("422 illegal-move");

    server.post_as(&game.white, &moves, request.clone()).ok();
    server.post_as(&game.white, &moves, request).assert_refused("409 stale");
    assert_eq!(server.get(path).ok()["ply"], 1);
}

fn of_racing_requests_one_wins(database: Database) {
    let server = Server::on(&database);
    let game = server.game(json!({}));
    let (open, _) = server.create(json!({"seats": [{}]}));
    let race = |send: &(dyn Fn(char) -> u16 + Sync)| {
        let mut statuses: Vec<u16> = std::thread::scope(|scope| {
            let racers: Vec<_> = ('a'..='f').map(|file| scope.spawn(move || send(file))).collect();
            racers.into_iter().map(|racer| racer.join().unwrap()).collect()
        });
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 409, 409, 409, 409, 409]);
    };
    race(&|file| server.make_move(&game.white, &game.path, &format!("{file}3")).status);
    race(&|name| server.post(&format!("{open}/join"), json!({"name": name})).status);
}

fn a_flag_falls_though_nobody_is_connected(database: Database) {
    let server = Server::on(&database);
    let game = server.game(json!({"clock": {"initial_ms": 300, "increment_ms": 0}}));
    server.play(&game, "e3 k3");
    // Only the log is watched: a request would itself make the server look at the clock.
    eventually("the flag falls", || server.log().contains("Black wins on time"));
    assert_eq!(server.get(&game.path).ok()["seats"][0]["time_ms"], 0);
}

fn a_rematch_is_a_new_game_for_the_same_tokens(database: Database) {
    let server = Server::on(&database);
    let game = server.game(json!({}));
    server.act(&game.black, &game.path, json!({"type": "resign"})).ok();
    server.act(&game.black, &game.path, json!({"type": "offer", "offer": "rematch"})).ok();
    let accept = json!({"type": "accept", "offer": "rematch"});
    let next = text(&server.act(&game.white, &game.path, accept.clone()).ok()["next_game"]);
    server.act(&game.white, &game.path, accept).assert_refused("409 no-offer");

    let view = server.make_move(&game.black, &format!("/api/v1/games/{next}"), "e4").ok();
    assert_eq!((&view["seats"][1]["name"], &view["seats"][1]["score"]), (&json!("Ann"), &json!(2)));
}

fn one_token_plays_every_seat_on_a_device(database: Database) {
    let server = Server::on(&database);
    let (path, token) = server.create(json!({"variant": "vortex", "seats": [{}, {}]}));
    server.make_move(&token, &path, "ah6").ok();
    assert_eq!(server.make_move(&token, &path, "gxh6").ok()["you"], json!(["white", "black"]));
}

fn computers_move_and_answer_draw_offers_on_their_merits(database: Database) {
    let server = Server::on(&database);
    let seats = json!([{"color": "white"}, {"level": 1}, {"level": 8}]);
    let fen = "1/24/24/24/PPPPPPPPpppppppp~P~P~P~P~P~P~P~P/RNBQKBNRrnbqkbnr~R~N~B~Q~K~B~N~R Brw";
    let (path, token) = server.create(json!({"variant": "vorchess3", "fen": fen, "seats": seats}));
    assert_eq!(server.socket(&path, &token).until(|view| view["can"]["move"] == true)["ply"], 2);

    for (army, status) in [("QK6", "finished"), ("1K5q", "playing")] {
        let fen = format!("6k1/6p1/8/8/8/8/PP6/{army} w");
        let seats = json!([{"color": "white"}, {"level": 2}]);
        let (path, token) = server.create(json!({"variant": "chess", "fen": fen, "seats": seats}));
        server.act(&token, &path, json!({"type": "offer", "offer": "draw"})).ok();
        let answered = server.socket(&path, &token).until(|view| view["offers"] == json!([]));
        assert_eq!(answered["status"], status);
    }
}

fn the_lobby_lists_public_games_only(database: Database) {
    let server = Server::on(&database);
    let (live, private) = (server.game(json!({"public": true})), server.game(json!({})));
    server.create(json!({"seats": [{"name": "Hidden"}]}));
    let (open, token) = server.create(json!({"public": true, "seats": [{"name": "Di"}]}));
    let ids =
        |list: &Value| list.as_array().unwrap().iter().map(|g| text(&g["id"])).collect::<Vec<_>>();
    let lobby = server.get("/api/v1/lobby").ok();
    assert_eq!(ids(&lobby["open"]), [open.rsplit('/').next().unwrap()]);
    assert_eq!(ids(&lobby["live"]), [&*live.id]);
    server.act(&token, &open, json!({"type": "abort"})).ok();
    assert_eq!(server.get("/api/v1/lobby").ok()["open"], json!([]));

    server.play(&private, "e4");
    let mine = server.get(&format!("/api/v1/games?ids={},gone,{}", private.id, live.id)).ok();
    assert_eq!(ids(&mine), [private.id, live.id]);
    assert_eq!((&mine[0]["turn"], &mine[0]["last_move"]), (&json!("black"), &json!(["e2", "e4"])));
}

#[test]
fn an_update_does_not_grow_with_the_game() {
    let server = Server::start();
    let game = server.game(json!({"fen": "1/16/16/16/16/RK6rk6 w"}));
    let mut sizes = Vec::new();
    // The kings walk round the Castle behind their rooks, through positions of one kind.
    let file = |index: usize| char::from(b'a' + (index % 16) as u8);
    for step in 0..22 {
        for (token, rook) in [(&game.white, 32 - step), (&game.black, 40 - step)] {
            let walk = format!("{}1{}1", file(rook), file(rook - 1));
            server.make_move(token, &game.path, &walk).ok();
        }
        for (token, king) in [(&game.white, 33 - step), (&game.black, 41 - step)] {
            let reply = server.make_move(token, &game.path, &format!("K{}1", file(king - 1)));
            sizes.push(reply.text.len());
            reply.ok();
        }
    }
    assert!(sizes[sizes.len() - 1] < sizes[1] + 100, "{sizes:?}");
}

#[test]
fn the_example_bot_plays_a_whole_game() {
    // `cargo xtask ci` reports the lack.
    if !Command::new("python3").arg("--version").output().is_ok_and(|it| it.status.success()) {
        assert!(std::env::var_os("CI").is_none(), "this test needs python3");
        return eprintln!("skipped: python3 is not installed");
    }
    let server = Server::start();
    let (path, _) = server.create(json!({"seats": [{"level": 4}]}));
    let bot = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py"))
        .args([&server.url, path.rsplit('/').next().unwrap()])
        .env("no_proxy", "*")
        .output()
        .expect("python3 is installed");
    assert!(bot.status.success(), "{}", String::from_utf8_lossy(&bot.stderr));
    assert_eq!(String::from_utf8_lossy(&bot.stdout).trim(), server.get(&path).ok()["outcome_text"]);
}
