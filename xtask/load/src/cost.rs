//! The cost of a move, by the length of its game and by the number of games stored.
//!
//! Every case plays the same moves from the same position, so only the history differs.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::Args;
use crate::database::Database;
use crate::node::Node;
use crate::players::{Game, Pair, play, seat};
use crate::report::Report;
use crate::script::Script;

const LONG_GAME: usize = 500;
const STORED_PLIES: usize = 20;
const GAMES: usize = 100;
const PERIOD: Duration = Duration::from_millis(100);
/// The cases take turns, so that a change in the machine's speed falls on all alike.
const ROUNDS: u32 = 5;
const MOVES: u32 = 10;

struct Case<'a> {
    node: &'a Node,
    pairs: Vec<Pair>,
    cpu_seconds: f64,
    medians_ms: f64,
}

pub(crate) async fn measure(args: &Args, cluster: Option<&str>, report: &mut Report) -> Result<()> {
    let stored = [args.games as usize, 10 * args.games as usize];
    eprintln!("storing {} and {} games", stored[0], stored[1]);
    let whole = Arc::new(Script::new(0, LONG_GAME + 2 + (ROUNDS * MOVES) as usize));
    let rest = Arc::new(whole.after(LONG_GAME));
    let mut sites = Vec::new();
    for count in stored {
        let database = Database::create(cluster, &format!("stored_{count}")).await?;
        let node = Node::start(&database)?;
        let mut old = Game::create(&node, &whole)?;
        old.advance(&node, STORED_PLIES)?;
        old.resign(&node)?;
        database.duplicate(&old.id, count, 0).await?;
        sites.push((node, database));
    }

    let mut cases = Vec::new();
    for (site, script, plies) in [(0, &rest, 2), (0, &whole, LONG_GAME + 2), (1, &rest, 2)] {
        let (node, database) = &sites[site];
        let mut game = Game::create(node, script)?;
        game.advance(node, plies)?;
        let ids = database.duplicate(&game.id, GAMES, plies as u64).await?;
        let games = ids.into_iter().map(|id| Game { id, ..game.clone() }).collect();
        let pairs = seat(std::slice::from_ref(node), games, args.brief).await?;
        cases.push(Case { node, pairs, cpu_seconds: 0.0, medians_ms: 0.0 });
    }
    eprintln!("timing moves");
    for _ in 0..ROUNDS {
        for case in &mut cases {
            let before = case.node.cpu_seconds()?;
            case.medians_ms += play(&mut case.pairs, MOVES, PERIOD).await?.delays.percentile(50);
            case.cpu_seconds += case.node.cpu_seconds()? - before;
        }
    }

    let names = [
        format!("a move in a new game, {} games stored", stored[0]),
        format!("the same move after {LONG_GAME} plies"),
        format!("the same move, {} games stored", stored[1]),
    ];
    for (name, case) in names.iter().zip(&cases) {
        let cpu = case.cpu_seconds * 1e6 / f64::from(ROUNDS * MOVES) / GAMES as f64;
        let median = case.medians_ms / f64::from(ROUNDS);
        let ratio = format!(
            "CPU {:.2}×, median {:.2}×",
            case.cpu_seconds / cases[0].cpu_seconds,
            case.medians_ms / cases[0].medians_ms
        );
        report.compare(name, format!("{cpu:.0} µs of server CPU, median {median:.2} ms"), &ratio);
    }
    Ok(())
}
