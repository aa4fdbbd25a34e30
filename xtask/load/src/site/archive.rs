//! What a profile and a leaderboard cost, by the number of games stored.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::Args;
use crate::database::{Connection, Database};
use crate::node::Node;
use crate::report::{Delays, Report};

/// The games of the site that the larger is compared with.
const FEW: u32 = 10_000;
const GAMES_AN_ACCOUNT: u32 = 50;
const ROUNDS: u32 = 300;

/// The routes, for a player's number, and what the answer must have.
type Route = (&'static str, fn(u32) -> String, &'static str);
const ROUTES: [Route; 4] = [
    ("a profile", |player| format!("players/p{player}"), "/ratings/vorchess/games"),
    ("a page of a player's games", |player| format!("players/p{player}/games"), "/games/29"),
    ("the same, for the busiest player", |_| "players/p0/games".to_owned(), "/games/29"),
    ("a leaderboard", |_| "leaderboards/vorchess".to_owned(), "/players/99"),
];

pub(crate) async fn measure(args: &Args, cluster: Option<&str>, report: &mut Report) -> Result<()> {
    let sizes = [FEW, args.stored];
    let (few, many) = (filled(cluster, sizes[0]).await?, filled(cluster, sizes[1]).await?);
    let nodes = [Node::start(&few)?, Node::start(&many)?];
    let mut luck = fastrand::Rng::with_seed(1);
    for (what, path, expected) in ROUTES {
        let mut delays = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (size, node) in nodes.iter().enumerate() {
                let path = format!("/api/v1/{}", path(luck.u32(..accounts(sizes[size]))));
                let began = Instant::now();
                let answer = node.text(&path)?;
                delays[size].push(began.elapsed());
                let answer: Value = serde_json::from_str(&answer)?;
                ensure!(
                    answer.pointer(expected).is_some_and(|it| it != 0),
                    "{path} lacks {expected}"
                );
            }
        }
        let [few, many] = delays.map(|delays| Delays::from_iter(delays).percentile(50));
        report.compare(
            format!("{what}, with {} games stored", sizes[1]),
            format!("median {many:.2} ms"),
            &format!("{:.1}× that with {}; target: 2×", many / few, sizes[0]),
        );
    }
    Ok(())
}

fn accounts(games: u32) -> u32 {
    games / GAMES_AN_ACCOUNT
}

/// A site with so many rated games, in a tenth of which `p0` has played. They are copies of one
/// game's rows in the lists, and have no logs, which lists never read.
async fn filled(cluster: Option<&str>, games: u32) -> Result<Database> {
    eprintln!("storing {games} rated games");
    let database = Database::create(cluster, &format!("archive_{games}")).await?;
    let node = Node::start(&database)?;
    let clock = json!({"initial_ms": 180_000, "increment_ms": 2_000});
    let created = node.post("", "", &json!({"clock": clock, "seats": [{}, {}]}))?;
    let [id, token] = ["id", "token"].map(|field| created[field].as_str().unwrap_or_default());
    node.post(&format!("/{id}/actions"), token, &json!({"type": "resign"}))?;
    drop(node);

    let players = accounts(games);
    let up_to = |count| {
        format!(
            "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {count})"
        )
    };
    let (each_player, each_game) = (up_to(players), up_to(games));
    let game = "'g' || (100000000 + i)";
    let white = format!("'a' || CASE WHEN i % 10 = 0 THEN 0 ELSE i % {players} END");
    let black = format!("'a' || (1 + (i % {players} + {players} / 2) % ({players} - 1))");
    let sql = format!(
        "BEGIN;
         {each_player} INSERT INTO accounts
         SELECT 'a' || i, 'p' || i, 'p' || i, 'p' || i, '', '', 0, false, false, false, 0 FROM n;
         {each_player} INSERT INTO ratings
         SELECT 'a' || i, 'vorchess', 1000 + i * 7919 % 1200, 60, 0.06, false, 100, 50, 0, 0, 'people' FROM n;
         {each_game} INSERT INTO games (id, public, seq, status, updated_at)
         SELECT {game}, true, 80, 'finished', i FROM n;
         {each_game} INSERT INTO archive
         SELECT {game}, 80, false, true, (SELECT body FROM archive WHERE game = '{id}') FROM n;
         {each_game} INSERT INTO account_games
         SELECT {game}, CASE color WHEN 'white' THEN {white} ELSE {black} END, 80, color, 'finished', i
         FROM n CROSS JOIN (SELECT 'black' AS color UNION ALL SELECT 'white') AS colors;
         INSERT INTO rating_changes
         SELECT game, account, 'vorchess', opened_at, opened_at, 1500, 1508, false FROM account_games;
         COMMIT"
    );
    let mut connection = database.connect().await?;
    let (before, after) = match connection {
        Connection::Sqlite(_) => ("PRAGMA cache_size = -500000", "PRAGMA wal_checkpoint(TRUNCATE)"),
        Connection::Postgres(_) => ("SET work_mem = '256MB'", "ANALYZE; CHECKPOINT"),
    };
    for sql in [before, &sql, after] {
        connection.execute(sql).await.context("cannot fill the database")?;
    }
    Ok(database)
}
