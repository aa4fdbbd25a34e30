//! Many games at once: their delay, with and without busy engines; memory; and `kill -9`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tokio::runtime::Runtime;

use crate::database::Database;
use crate::node::{Node, cpu_seconds, for_each, total};
use crate::players::{Game, Spell, play, seat};
use crate::report::Report;
use crate::script::Script;
use crate::{Args, baseline, engines};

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

    // Views grow as the games go on, so the spell with engines lies between two without.
    eprintln!("playing");
    let mut cost = Cost::default();
    let mut quiet = cost.of(&nodes, || runtime.block_on(play(&mut pairs, moves / 2, PERIOD)))?;
    eprintln!("playing with the engines at their limit");
    let (busy, work) =
        engines::at_their_limit(&nodes, || runtime.block_on(play(&mut pairs, moves, PERIOD)))?;
    eprintln!("playing");
    let rest = moves - moves / 2;
    quiet.extend(cost.of(&nodes, || runtime.block_on(play(&mut pairs, rest, PERIOD)))?);

    let (count, sockets) = (quiet.delays.count() as f64, total(&nodes, |n| n.metric("sockets"))?);
    let kilobytes = pairs.iter().map(|pair| pair.view_bytes as f64 / 1e3).sum::<f64>();
    report.add("games and sockets at once", format!("{} and {sockets}", pairs.len()));
    report.add("a view", format!("{:.1} kB", kilobytes / pairs.len() as f64));
    report.add("moves a second", format!("{:.0}", quiet.moves_per_second()));
    let against_echo = quiet.delays.against(&echo, "the echo (target: 15×)");
    report.compare("from a move to the opponent's view", &quiet.delays, &against_echo);
    report.add("moves in a commit", format!("{:.1}", count / cost.commits));
    report.add("server CPU for a move", format!("{:.0} µs", cost.server_seconds * 1e6 / count));
    report.add("generator CPU for a move", format!("{:.0} µs", cost.own_seconds * 1e6 / count));
    report.add("engines at their limit", work);
    let ratios =
        [busy.delays.against(&quiet.delays, "without"), busy.delays.against(&echo, "the echo")];
    report.compare(
        "from a move to the opponent's view, meanwhile",
        &busy.delays,
        &ratios.join(", "),
    );
    report.add("moves a second, meanwhile", format!("{:.0}", busy.moves_per_second()));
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

/// What spells of play have taken.
#[derive(Default)]
struct Cost {
    commits: f64,
    server_seconds: f64,
    own_seconds: f64,
}

impl Cost {
    fn of(&mut self, nodes: &[Node], play: impl FnOnce() -> Result<Spell>) -> Result<Spell> {
        self.add_counters(nodes, -1.0)?;
        let spell = play()?;
        self.add_counters(nodes, 1.0)?;
        Ok(spell)
    }

    fn add_counters(&mut self, nodes: &[Node], sign: f64) -> Result<()> {
        self.commits += sign * total(nodes, |node| node.metric("commit_writes_count"))?;
        self.server_seconds += sign * total(nodes, Node::cpu_seconds)?;
        self.own_seconds += sign * cpu_seconds(std::process::id())?;
        Ok(())
    }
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
