//! Keeping the engines as busy as the server allows, with computer games and analysis.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::node::{Node, for_each, total};
use crate::players::text;

/// Requests for analysis in flight on each server: enough that one always waits.
const ANALYSTS: usize = 3;
const REFILL_EVERY: Duration = Duration::from_millis(500);

/// Gives the result of `play`, and what the engines did meanwhile. They are idle again afterwards.
pub(crate) fn at_their_limit<T>(
    nodes: &[Node],
    play: impl FnOnce() -> Result<T>,
) -> Result<(T, String)> {
    let (mut games, is_over) = (Vec::new(), AtomicBool::new(false));
    let goes_on = || !is_over.load(Ordering::Relaxed);
    fill_queues(nodes, &mut games)?;
    let (played, waiting, moved, analysed) = std::thread::scope(|scope| {
        let analysts = nodes.iter().flat_map(|node| [node; ANALYSTS]);
        let analysts: Vec<_> =
            analysts.map(|node| scope.spawn(move || analyse(node, goes_on))).collect();
        let filler = scope.spawn(|| {
            while goes_on() {
                std::thread::sleep(REFILL_EVERY);
                fill_queues(nodes, &mut games)?;
            }
            Ok((total(nodes, |node| node.metric("engine_tasks"))?, abort(&nodes[0], &games)?))
        });
        let played = play();
        is_over.store(true, Ordering::Relaxed);
        let ended: Result<_> = filler.join().expect("no request panics");
        let (waiting, moved) = ended?;
        let analysed = analysts.into_iter().map(|one| one.join().expect("no request panics"));
        anyhow::Ok((played?, waiting, moved, analysed.sum::<Result<usize>>()?))
    })?;
    let ended = Instant::now();
    while total(nodes, |node| node.metric("engine_tasks"))? > 0.0 {
        ensure!(ended.elapsed().as_secs() < 30, "the engines go on with games that are over");
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok((played, format!("{waiting} games waiting, {moved} moves and {analysed} analyses made")))
}

/// Adds games, as ids and tokens, until every server refuses. Each has the strongest level think once.
fn fill_queues(nodes: &[Node], games: &mut Vec<(String, String)>) -> Result<()> {
    let request = json!({"seats": [{"color": "white", "level": 8}, {}]});
    for node in nodes {
        while let Some(game) = node.try_post("games", "", &request)? {
            games.push((text(&game["id"])?, text(&game["token"])?));
            ensure!(games.len() < 5_000, "the queue for the engines has no limit");
        }
    }
    Ok(())
}

/// Gives in how many of `games` the computer had moved.
fn abort(node: &Node, games: &[(String, String)]) -> Result<usize> {
    let moved = for_each(games, |(id, token)| {
        let abort = json!({"type": "abort"});
        Ok(node.post(&format!("/{id}/actions?brief=true"), token, &abort)?["ply"] == 1)
    })?;
    Ok(moved.into_iter().filter(|&moved| moved).count())
}

/// Gives how many answers came in time.
fn analyse(node: &Node, goes_on: impl Fn() -> bool) -> Result<usize> {
    let request = json!({"state": {"variant": "vorchess"}, "ms": 1_000, "lines": 3});
    let mut answers = 0;
    while goes_on() {
        match node.try_post("analysis/lines", "", &request)? {
            Some(_) => answers += usize::from(goes_on()),
            None => std::thread::sleep(REFILL_EVERY),
        }
    }
    Ok(answers)
}
