//! Doing the state's tasks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use vorchess_endgame::Tablebase;
use vorchess_engine::{Engine, Host, Limits, Report};
use vorchess_study::{Reviewer, computer_action, hint, solve_endings_of};

use super::{judge, network};
use crate::task::{Entry, Job, Reply, Task};

/// How much time and effort the tasks get.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// A move is not made sooner than this, so that the eye can follow the game.
    pub(crate) shortest_move_ms: u32,
    /// For each move of a review.
    pub(crate) glance_nodes: u64,
    /// The analysis of a position ends, so that the app comes to rest.
    pub(crate) analysis_nodes: u64,
}

pub(super) const PACE: Pace =
    Pace { shortest_move_ms: 350, glance_nodes: 60_000, analysis_nodes: 20_000_000 };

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
    let tablebase = &task.tablebase;
    match task.job {
        _ if watch.should_stop() => {}
        Job::Computer { game, task, seed } => with_engine(tablebase, |engine| {
            let action = computer_action(engine, &game, &task, seed, &mut watch);
            let pause = Duration::from_millis(task.pause_ms(pace.shortest_move_ms).into());
            thread::sleep(pause.saturating_sub(watch.elapsed()));
            action.into_iter().for_each(|action| reply(Reply::Act(action)));
        }),
        Job::Hint(game) => with_engine(tablebase, |engine| {
            hint(&game, engine, &mut watch)
                .into_iter()
                .for_each(|it| reply(Reply::Hint(it.into())));
        }),
        Job::Judge(problem, moves) => with_engine(tablebase, |engine| {
            reply(match judge::judge(problem, &moves, tablebase, engine, &mut watch) {
                Ok(judgement) => Reply::Judgement(judgement.into()),
                Err(why) => Reply::Failed(why.to_string()),
            });
        }),
        Job::Analyse(game) => with_engine(tablebase, |engine| {
            watch.listener = Some(reply);
            tablebase.prepare(game.position());
            let lines = tablebase.moves(&game).map_or(3, |solved| solved.len());
            engine.search(&game, &nodes(pace.analysis_nodes).lines(lines), &mut watch);
        }),
        Job::Survey(record) => with_engine(tablebase, |engine| {
            solve_endings_of(&record, tablebase);
            let mut reviewer = Reviewer::new(&record, nodes(pace.glance_nodes));
            while let Some(judged) = reviewer.judge_next(engine, &watch) {
                let shares = judged.shares(engine, pace.glance_nodes, &mut watch);
                reply(Reply::Judged(shares, judged.review().into()));
                if judged.opinion.thrown_away().is_some() {
                    reply(Reply::ThrownAway(judged.ply, judged.opinion.into()));
                }
            }
            reply(Reply::Done);
        }),
        Job::Read(source, asked) => {
            for game in asked.games(source).take_while(|_| !watch.should_stop()) {
                reply(Reply::Entry(Entry::new(game)));
            }
            reply(Reply::Done);
        }
        Job::Connect { link, joining, signals } => network::attend(link, joining, &signals, reply),
        Job::Seek { server, account, seeking, signals } => {
            network::seek(&server, account.as_deref(), &seeking, &signals, reply);
        }
        Job::Follow { link, token, entering, signals } => {
            network::follow(&link, token, entering, &signals, reply);
        }
        Job::List(listing) => network::list(&listing, reply),
        Job::Ask(request) => reply(network::ask(request)),
    }
}

fn with_engine(tablebase: &Arc<Tablebase>, work: impl FnOnce(&mut Engine)) {
    const KEPT: usize = 2;
    let mut engine = IDLE_ENGINES.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
    engine.set_tablebase(tablebase.clone());
    work(&mut engine);
    if let Ok(mut idle) = IDLE_ENGINES.lock() {
        idle.push(engine);
        idle.truncate(KEPT);
    }
}
