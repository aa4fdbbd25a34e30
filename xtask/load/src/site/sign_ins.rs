//! Games that go on while passwords are checked as fast as the server can.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;
use tokio::runtime::Runtime;

use crate::Args;
use crate::database::Database;
use crate::node::{Node, for_each};
use crate::players::{Game, Spell, play, seat};
use crate::report::Report;
use crate::script::Script;

const MOST_GAMES: u32 = 1_000;
const BETWEEN_MOVES: Duration = Duration::from_secs(2);
/// Quiet and busy spells take turns, so that the machine's moods fall on both.
const ROUNDS: u32 = 3;
/// So many sign-ins are waiting at any time.
const SIGNING_IN: usize = 16;

pub(crate) fn measure(
    runtime: &Runtime,
    args: &Args,
    cluster: Option<&str>,
    report: &mut Report,
) -> Result<()> {
    let (count, moves) = (args.games.min(MOST_GAMES), (args.seconds as u32 / 4).max(1));
    eprintln!("playing {count} games, with and without a rush of sign-ins");
    let database = runtime.block_on(Database::create(cluster, "sign_ins"))?;
    let nodes: Vec<_> = (0..args.nodes).map(|_| Node::start(&database)).collect::<Result<_>>()?;
    let credentials = json!({"name": "Ann", "password": "correct horse"});
    nodes[0].try_post("accounts", "", &credentials)?.context("cannot sign up")?;
    let script = Arc::new(Script::new(1, (2 * ROUNDS * moves + 1) as usize));
    let games = for_each(&vec![(); count as usize], |()| Game::create(&nodes[0], &script))?;
    let mut pairs = runtime.block_on(seat(&nodes, games, args.brief))?;
    runtime.block_on(play(&mut pairs, 1, BETWEEN_MOVES))?;

    let mut spell = |visitors: usize| {
        let is_over = AtomicBool::new(false);
        let sign_in = |node: &Node| {
            let mut sessions = 0;
            while !is_over.load(Ordering::Relaxed) {
                sessions += u32::from(node.try_post("sessions", "", &credentials)?.is_some());
            }
            anyhow::Ok(sessions)
        };
        std::thread::scope(|scope| {
            let visit = |node| scope.spawn(move || sign_in(node));
            let threads: Vec<_> = nodes.iter().cycle().take(visitors).map(visit).collect();
            let spell = runtime.block_on(play(&mut pairs, moves, BETWEEN_MOVES));
            is_over.store(true, Ordering::Relaxed);
            let counts = threads.into_iter().map(|it| it.join().expect("no request panics"));
            anyhow::Ok((spell?, counts.sum::<Result<u32>>()?))
        })
    };
    let (mut quiet, mut busy, mut sessions) = (Spell::default(), Spell::default(), 0);
    for _ in 0..ROUNDS {
        quiet.extend(spell(0)?.0);
        let (played, signed_in) = spell(SIGNING_IN)?;
        busy.extend(played);
        sessions += signed_in;
    }
    report.add(format!("a move in {count} games, with nobody signing in"), &quiet.delays);
    let seconds = (BETWEEN_MOVES * ROUNDS * moves).as_secs();
    report.compare(
        format!("the same, during {sessions} sign-ins in {seconds} s"),
        &busy.delays,
        &format!("{}; target: 1.5×", busy.delays.against(&quiet.delays, "without them")),
    );
    Ok(())
}
