//! Many games at once: their delay, with and without busy engines; memory; and `kill -9`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;
use tokio::runtime::Runtime;

use crate::database::Database;
use crate::node::{Node, for_each, total};
use crate::players::{Game, Pair, Spell, play, seat, text};
use crate::report::Report;
use crate::script::Script;
use crate::{Args, baseline};

const PERIOD: Duration = Duration::from_secs(2);
const SCRIPTS: u64 = 64;
/// Moves made before measuring. After them the clocks run.
const OPENING: u32 = 2;

pub(crate) fn measure(
    runtime: &Runtime,
    args: &Args,
    cluster: Option<&str>,
    report: &mut Report,
) -> Result<()> {
    eprintln!("timing an echo with a commit");
    let echo = runtime.block_on(Database::create(cluster, "echo"))?;
    let echo = runtime.block_on(baseline::measure(echo))?;
    report.add("a bare echo plus one durable commit, alone", &echo);

    eprintln!("seating the players of {} games", args.games);
    let database = runtime.block_on(Database::create(cluster, "crowd"))?;
    let start = || (0..args.nodes).map(|_| Node::start(&database)).collect::<Result<Vec<_>>>();
    let (nodes, moves) = (start()?, (args.seconds / PERIOD.as_secs()) as u32);
    let script = |seed| Arc::new(Script::new(seed, (OPENING + 2 * moves) as usize));
    let scripts: Vec<_> = (0..SCRIPTS).map(script).collect();
    let scripts: Vec<_> = scripts.iter().cycle().take(args.games as usize).collect();
    let games = for_each(&scripts, |script| Game::create(&nodes[0], script))?;
    let mut pairs = runtime.block_on(seat(&nodes, games, args.brief))?;
    runtime.block_on(play(&mut pairs, OPENING, PERIOD))?;

    eprintln!("playing");
    let counters = || {
        let commits = total(&nodes, |node| node.metric("commit_writes_count"))?;
        anyhow::Ok((commits, total(&nodes, Node::cpu_seconds)?))
    };
    let before = counters()?;
    let quiet = runtime.block_on(play(&mut pairs, moves, PERIOD))?;
    let after = counters()?;
    let (count, sockets) = (quiet.delays.count() as f64, total(&nodes, |n| n.metric("sockets"))?);
    let kilobytes = pairs.iter().map(|pair| pair.view_bytes as f64 / 1e3).sum::<f64>();
    report.add("games and sockets at once", format!("{} and {sockets}", pairs.len()));
    report.add("a view", format!("{:.1} kB", kilobytes / pairs.len() as f64));
    report.add("moves a second", format!("{:.0}", quiet.moves_per_second));
    let against_echo = quiet.delays.against(&echo, "the echo (target: 10×)");
    report.compare("from a move to the opponent's view", &quiet.delays, &against_echo);
    report.add("moves in a commit", format!("{:.1}", count / (after.0 - before.0)));
    report.add("server CPU for a move", format!("{:.0} µs", (after.1 - before.1) * 1e6 / count));

    eprintln!("playing with the engines at their limit");
    let busy = with_busy_engines(runtime, &nodes, &mut pairs, moves, report)?;
    let ratios =
        [busy.delays.against(&quiet.delays, "without"), busy.delays.against(&echo, "the echo")];
    report.compare(
        "from a move to the opponent's view, meanwhile",
        &busy.delays,
        &ratios.join(", "),
    );
    report.add("moves a second, meanwhile", format!("{:.0}", busy.moves_per_second));
    let peak = total(&nodes, Node::peak_megabytes)?;
    report.compare(
        "peak resident memory",
        format!("{peak:.0} MB"),
        &format!("{:.2} of 1 GB", peak / 1e3),
    );

    eprintln!("checking every game after kill -9");
    drop(nodes);
    let games: Vec<Game> = pairs.into_iter().map(|pair| pair.game).collect();
    let nodes = start()?;
    let missing = for_each(&games, |game| {
        let view = nodes[0].get(&format!("/{}?brief=true", game.id))?;
        let is_kept = |ply: &usize| view["plies"][ply]["move"]["long"] == game.script.moves[*ply];
        Ok(game.ply - (0..game.ply).filter(is_kept).count())
    })?;
    let (missing, made): (usize, usize) = (missing.iter().sum(), games.iter().map(|g| g.ply).sum());
    report.add("moves missing after kill -9", format!("{missing} of {made}"));
    ensure!(missing == 0, "moves were lost");

    eprintln!("watching games leave memory");
    leave_memory(&nodes[0], &games, report)
}

fn with_busy_engines(
    runtime: &Runtime,
    nodes: &[Node],
    pairs: &mut Vec<Pair>,
    moves: u32,
    report: &mut Report,
) -> Result<Spell> {
    let request = json!({"seats": [{"color": "white", "level": 8}, {}]});
    // Each of these games has the strongest level think once.
    let fill_queues = |created: &mut Vec<_>| {
        for node in nodes {
            while let Some(game) = node.try_post("", "", &request)? {
                created.push((text(&game["id"])?, text(&game["token"])?));
                ensure!(created.len() < 5_000, "the queue for the engines has no limit");
            }
        }
        Ok(())
    };
    let (mut created, is_over) = (Vec::new(), AtomicBool::new(false));
    fill_queues(&mut created)?;
    let keep_full = || {
        while !is_over.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(500));
            fill_queues(&mut created)?;
        }
        anyhow::Ok(())
    };
    let spell = std::thread::scope(|scope| {
        let filler = scope.spawn(keep_full);
        let spell = runtime.block_on(play(pairs, moves, PERIOD));
        is_over.store(true, Ordering::Relaxed);
        filler.join().expect("no request panics").and(spell)
    })?;
    let waiting = total(nodes, |node| node.metric("engine_tasks"))?;
    let moved = for_each(&created, |(id, token)| {
        let abort = json!({"type": "abort"});
        Ok(nodes[0].post(&format!("/{id}/actions?brief=true"), token, &abort)?["ply"] == 1)
    })?;
    let moved = moved.into_iter().filter(|&moved| moved).count();
    report.add("engines at their limit", format!("{waiting} games waiting, {moved} moves made"));
    Ok(spell)
}

/// Half the games are resigned, and the others are left as they are.
fn leave_memory(node: &Node, games: &[Game], report: &mut Report) -> Result<()> {
    let (finished, idle) = games.split_at(games.len() / 2);
    for_each(idle, |game| node.get(&format!("/{}/positions/0", game.id)))?;
    for_each(finished, |game| game.resign(node))?;
    let (began, mut left) = (Instant::now(), games.len());
    for (kind, count) in [("finished", finished.len()), ("idle", idle.len())] {
        left -= count;
        while node.metric("games_in_memory")? > left as f64 {
            ensure!(began.elapsed().as_secs() < 60, "{kind} games stay in memory");
            std::thread::sleep(Duration::from_millis(200));
        }
        let after = format!("{:.0} s after their last use", began.elapsed().as_secs_f64());
        report.add(format!("{count} {kind} games leave memory"), after);
    }
    Ok(())
}
