//! Several servers on one PostgreSQL.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use xtask_postgres::Cluster;

use crate::client::text;
use crate::database::Database;
use crate::server::{Server, eventually};
use crate::tournaments::{Club, game_path, names};
use crate::traffic::Traffic;

/// Whatever is due is done within this time, even if its server has died.
const PROMISE: Duration = Duration::from_secs(15);
const TEN_MINUTES: u64 = 600_000;

fn at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|index| scope.spawn(move || work(index))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// They start together, on a database that has no tables yet.
fn two_nodes(database: &Database) -> [Server; 2] {
    at_once(2, |_| Server::on(database)).try_into().ok().unwrap()
}

fn clock(initial_ms: u64) -> Value {
    json!({"clock": {"initial_ms": initial_ms, "increment_ms": 0}})
}

fn charged_to_white(view: &Value) -> Duration {
    Duration::from_millis(TEN_MINUTES - view["seats"][0]["time_ms"].as_u64().unwrap())
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn a_move_on_one_node_reaches_a_socket_on_another_without_waiting_for_the_poll() {
    let [first, second] = two_nodes(&Database::postgres());
    let game = first.game(json!({}));
    let mut sockets =
        [first.socket(&game.path, &game.white), second.socket(&game.path, &game.black)];
    sockets.iter_mut().for_each(|socket| drop(socket.next()));
    // The poll comes every five seconds, so by it alone these moves would take 40 or more.
    let began = Instant::now();
    for (ply, san) in "a3 i3 b3 j3 c3 k3 d3 l3 e3 m3 f3 n3 g3 o3 h3 p3".split(' ').enumerate() {
        sockets[ply % 2].send(json!({"type": "move", "move": san}));
        sockets.iter_mut().for_each(|socket| assert_eq!(socket.next()["plies"][0]["san"], san));
    }
    assert!(began.elapsed() < Duration::from_secs(30));
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn a_node_that_gets_no_news_still_answers_rightly_and_catches_up() {
    let database = Database::postgres();
    // This function is found before PostgreSQL's own, and tells nobody.
    database
        .execute("CREATE FUNCTION pg_notify(text, text) RETURNS int LANGUAGE sql AS 'SELECT 0'");
    database.prefer_own_functions();
    let [first, second] = two_nodes(&database);
    let game = first.game(json!({}));
    let mut black = second.socket(&game.path, &game.black);
    black.next();

    first.play(&game, "e4");
    assert_eq!(second.get(&game.path).ok()["ply"], 1);
    second.make_move(&game.black, &game.path, "l4").ok();
    first.play(&game, "d4");
    black.send(json!({"type": "move", "move": "k4"}));
    assert_eq!(black.until(|view| view["ply"] == 4 || view["type"] == "error")["type"], "view");
    first.play(&game, "c4");
    assert_eq!(black.next()["plies"][0]["san"], "c4");
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn of_two_moves_for_one_seq_one_wins() {
    let nodes = two_nodes(&Database::postgres());
    // Until the race has been close enough for the log's key to settle it.
    eventually("writes collide", || {
        let game = nodes[0].game(json!({}));
        let seq = nodes[1].get(&game.path).ok()["seq"].clone();
        let (moves, path) = (["e4", "d4"], format!("{}/moves", game.path));
        let mut replies = at_once(2, |node| {
            let request = json!({"move": moves[node], "seq": seq});
            (moves[node], nodes[node].post_as(&game.white, &path, request))
        });
        replies.sort_by_key(|(_, reply)| reply.status);
        replies.pop().unwrap().1.assert_refused("409 stale");
        assert_eq!(replies[0].1.status, 200);
        for node in &nodes {
            let view = node.get(&game.path).ok();
            assert_eq!((&view["ply"], &view["plies"][0]["san"]), (&json!(1), &json!(replies[0].0)));
        }
        nodes.iter().any(|node| node.metric("conflicts_total") > 0.0)
    });
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn a_tournament_is_entered_played_and_followed_on_any_node() {
    let database = Database::postgres();
    let club = Club::new(&database, json!({"rounds": 1}), &[]);
    let nodes = [&club.server, &Server::on(&database)];
    let mut follower = nodes[1].socket(&club.path, "");
    let join = format!("{}/join", club.path);
    let tokens = at_once(12, |n| {
        text(&nodes[n % 2].post(&join, json!({"name": n.to_string()})).ok()["token"])
    });
    let start = json!({"type": "start-round", "round": 1});
    let mut starts =
        at_once(2, |n| nodes[n].act(&club.organiser, &club.path, start.clone()).status);
    starts.sort_unstable();
    assert_eq!((starts, &*database.ask("SELECT '' || count(*) FROM games")), (vec![200, 409], "6"));

    let round = follower.until(|view| view["stage"] == "playing")["rounds"][0].clone();
    at_once(6, |n| {
        let table = &round["tables"][n];
        let loser: usize = text(&table["seats"][0]["name"]).parse().unwrap();
        nodes[n % 2].act(&tokens[loser], &game_path(&table["game"]), json!({"type": "resign"})).ok()
    });
    let standings = follower.until(|view| view["stage"] == "finished")["standings"].clone();
    assert_eq!((&standings[5]["points"], &standings[6]["points"]), (&json!(2), &json!(0)));
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn a_tournament_runs_to_its_end_while_its_nodes_are_killed_in_turn() {
    let database = Database::postgres();
    let mut club =
        Club::new(&database, json!({"format": "round-robin"}), &["Ann", "Bo", "Cy", "Di"]);
    let mut other = Server::on(&database);
    for round in 1..=3 {
        let mut ann = other.socket(&club.path, &club.tokens["Ann"]);
        let tables = club.start_round();
        let hers = tables.iter().find(|table| names(table).contains(&"Ann".into())).unwrap();
        ann.until(|view| view["your_game"] == hers["game"]);
        let resign = |node: &Server, table: &Value| {
            let loser = &club.tokens[names(table).iter().max().unwrap()];
            node.act(loser, &game_path(&table["game"]), json!({"type": "resign"})).ok();
        };
        // The node that paired the round dies with a result just in and a game still going.
        resign(&club.server, &tables[0]);
        club.server.process.kill().unwrap();
        resign(&other, &tables[1]);
        let stage = if round < 3 { "between-rounds" } else { "finished" };
        assert_eq!(other.get(&club.path).ok()["stage"], stage);
        ann.until(|view| view["stage"] == stage);
        club.server.restart();
        std::mem::swap(&mut club.server, &mut other);
    }
    assert_eq!(club.standings(), "Ann 6, Bo 4, Cy 2, Di 0");
    assert_eq!(club.download("pgn"), other.get(&format!("{}/pgn", club.path)).text);
    assert_eq!(database.ask("SELECT '' || count(*) FROM games"), "6");
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn when_one_of_two_nodes_is_killed_the_other_takes_over_its_work() {
    let database = Database::postgres();
    let mut doomed =
        Server::launch(&database, &["--no-rate-limit", "--computer-pause-ms", "600000"]);
    let survivor = Server::on(&database);
    let (thinking, token) = doomed.create(json!({"seats": [{"color": "white"}, {"level": 1}]}));
    let mut player = survivor.socket(&thinking, &token);
    doomed.make_move(&token, &thinking, "e4").ok();

    // While its holder lives, a lease is renewed, and no other node takes up the turn.
    let lease = || database.ask("SELECT '' || max(computer_at) FROM games").parse::<u64>().unwrap();
    let first_lease = lease();
    eventually("the first lease is long over", || lease() > first_lease + 6_000);
    assert_eq!(survivor.get(&thinking).ok()["ply"], 1);

    let (timed, mut killed) = (doomed.game(clock(2_000)), Instant::now());
    let traffic = Traffic::during(&[&doomed.clone(), &survivor], |traffic| {
        doomed.play(&timed, "e3 k3");
        doomed.kill();
        killed = Instant::now();
        traffic.wait_for_moves();
    });
    player.until(|view| view["ply"] == 2);
    eventually("the flag falls", || (doomed.log() + &survivor.log()).contains("wins on time"));
    assert!(killed.elapsed() < PROMISE);
    assert_eq!(survivor.metric("claims_total{duty=\"computer\"}"), 1.0);
    traffic.assert_kept(traffic.moves(), &survivor);
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn each_flag_is_claimed_by_one_node() {
    let nodes = two_nodes(&Database::postgres());
    for index in 0..8 {
        nodes[index % 2].play(&nodes[0].game(clock(300)), "e3 k3");
    }
    let fallen = || nodes.iter().map(|node| node.log().matches("wins on time").count()).sum();
    eventually("the flags fall", || 8 <= fallen());
    let claims: f64 = nodes.iter().map(|node| node.metric("claims_total{duty=\"flag\"}")).sum();
    assert_eq!((fallen(), claims), (8, 8.0));
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn nodes_that_come_and_go_leave_the_clocks_alone() {
    let database = Database::postgres();
    let first = Server::on(&database);
    let game = first.game(clock(TEN_MINUTES));
    let seq = first.play(&game, "e3 k3")["seq"].clone();
    let moved = Instant::now();
    let mut second = Server::on(&database);
    second.restart();
    drop(first);
    let third = Server::on(&database);
    let at_least = moved.elapsed() - Duration::from_millis(20);
    let view = third.get(&game.path).ok();
    assert!(view["seq"] == seq && charged_to_white(&view) >= at_least, "{}", view["seats"]);
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn the_clock_is_the_databases() {
    let database = Database::postgres();
    database.execute(
        "CREATE FUNCTION clock_timestamp() RETURNS timestamptz LANGUAGE sql
         AS $$ SELECT pg_catalog.clock_timestamp() - interval '20 years' $$",
    );
    database.prefer_own_functions();
    let server = Server::on(&database);
    let game = server.game(clock(500));
    server.play(&game, "e3 k3");
    eventually("the flag falls", || server.log().contains("wins on time"));
    let year = database.ask("SELECT to_char(clock_timestamp() AT TIME ZONE 'UTC', 'YYYY')");
    assert!(server.get(&format!("{}/pgn", game.path)).text.contains(&format!("[Date \"{year}.")));
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn running_servers_outlast_a_crash_of_postgres() {
    let mut cluster = Cluster::create().unwrap();
    let [first, second] = two_nodes(&Database::in_cluster(&cluster.url()));
    let game = first.game(clock(TEN_MINUTES));
    let began = Instant::now();
    first.play(&game, "e3 k3");
    let mut watcher = second.socket(&game.path, "");
    watcher.next();

    let mut down = Duration::ZERO;
    let traffic = Traffic::during(&[&first, &second], |traffic| {
        cluster.crash().unwrap();
        let crashed = Instant::now();
        first.make_move(&game.white, &game.path, "d4").assert_refused("503 unavailable");
        second.get("/healthz").assert_refused("503 unavailable");
        down = crashed.elapsed();
        cluster.start().unwrap();
        traffic.wait_for_moves();
    });
    for node in [&first, &second] {
        eventually("it listens", || node.log().contains("hearing from the other servers again"));
        eventually("it is healthy", || node.get("/healthz").status == 200);
        traffic.assert_kept(traffic.moves(), node);
    }
    let view = first.make_move(&game.white, &game.path, "e4").ok();
    assert!(charged_to_white(&view) <= began.elapsed() - down, "{}", view["seats"]);
    assert_eq!(watcher.until(|view| view["ply"] == 3)["plies"][0]["san"], "e4");
}
