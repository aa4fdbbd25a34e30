//! Doing the state's tasks.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use vorchess_engine::{Engine, Host, Limits, Report};
use vorchess_notation::pgn::Reader;
use vorchess_study::{Reviewer, computer_action};

use super::network;
use crate::task::{Entry, Job, Reply, Task};

/// How much time and effort the tasks get.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// A move is not made sooner than this, so that the eye can follow the game.
    pub(crate) shortest_move: Duration,
    /// For each move of the chart, and ten times this for a hint.
    pub(crate) glance_nodes: u64,
    /// The analysis of a position ends, so that the app comes to rest.
    pub(crate) analysis_nodes: u64,
}

pub(super) const PACE: Pace = Pace {
    shortest_move: Duration::from_millis(350),
    glance_nodes: 20_000,
    analysis_nodes: 20_000_000,
};

/// The engines that no task is using, with what they have learned.
static IDLE_ENGINES: Mutex<Vec<Engine>> = Mutex::new(Vec::new());

struct Watch<'a> {
    started: Instant,
    cancelled: &'a AtomicBool,
    listener: Option<&'a dyn Fn(Reply)>,
}

impl Host for Watch<'_> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    fn report(&mut self, report: &Report) {
        self.listener.iter().for_each(|listener| listener(Reply::Lines(report.clone())));
    }
}

pub(crate) fn perform(task: Task, pace: Pace, reply: &dyn Fn(Reply)) {
    let mut watch = Watch { started: Instant::now(), cancelled: &task.cancelled, listener: None };
    let nodes = |nodes| Limits::default().nodes(nodes);
    match task.job {
        _ if watch.should_stop() => {}
        Job::Computer { game, task, seed } => with_engine(|engine| {
            let action = computer_action(engine, &game, &task, seed, &mut watch);
            let spare = task.time_left_ms.map_or(Duration::MAX, |ms| millis(ms / 200));
            thread::sleep(pace.shortest_move.min(spare).saturating_sub(watch.elapsed()));
            action.into_iter().for_each(|action| reply(Reply::Act(action)));
        }),
        Job::Hint(game) => with_engine(|engine| {
            let found = engine.search(&game, &nodes(10 * pace.glance_nodes), &mut watch);
            found.into_iter().for_each(|report| reply(Reply::Hint(report.best_move())));
        }),
        Job::Analyse(game) => with_engine(|engine| {
            watch.listener = Some(reply);
            engine.search(&game, &nodes(pace.analysis_nodes).lines(3), &mut watch);
        }),
        Job::Survey(record) => with_engine(|engine| {
            let mut reviewer = Reviewer::new(&record, nodes(pace.glance_nodes));
            while let Some(judged) = reviewer.judge_next(engine, &watch) {
                let shares = judged.shares(engine, pace.glance_nodes, &mut watch);
                reply(Reply::Judged(judged.ply, shares));
            }
        }),
        Job::Read(source, variant) => {
            let games = Reader::new(source).with_variant(variant);
            for game in games.take_while(|_| !watch.should_stop()) {
                reply(Reply::Entry(Entry::new(game)));
            }
            reply(Reply::EndOfFile);
        }
        Job::Connect { link, name, signals } => network::attend(link, name, &signals, reply),
    }
}

fn millis(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

fn with_engine(work: impl FnOnce(&mut Engine)) {
    const KEPT: usize = 2;
    let mut engine = IDLE_ENGINES.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
    work(&mut engine);
    if let Ok(mut idle) = IDLE_ENGINES.lock() {
        idle.push(engine);
        idle.truncate(KEPT);
    }
}
