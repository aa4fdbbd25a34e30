//! The thread that owns the engine. It does its jobs in order, and answers each search once.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, panic};

use vorchess_core::{Game, Move, Position, Scoring};
use vorchess_engine::{Engine, Host, Level, Limits, Report, Score};
use vorchess_notation::long;

use super::go::Go;
use super::info::{self, complain};
use crate::output::outln;

pub(super) enum Job {
    Hash(usize),
    Threads(usize),
    Forget,
    ConfirmReady,
    Search(Box<Search>, Arc<Signals>),
}

pub(super) struct Search {
    pub(super) game: Result<Game, String>,
    pub(super) go: Go,
    pub(super) lines: usize,
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) shows_wdl: bool,
    pub(super) plays_for_points: bool,
}

/// What the two threads tell each other about one search.
#[derive(Default)]
pub(super) struct Signals {
    is_limited: bool,
    ponders: bool,
    ponder_hit: OnceLock<Instant>,
    stop: AtomicBool,
    answered: AtomicBool,
}

impl Signals {
    fn is_pondering(&self) -> bool {
        self.ponders && self.ponder_hit.get().is_none()
    }
}

pub(super) struct Thinker {
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
    /// The searches that may not have been answered yet.
    searches: Vec<Arc<Signals>>,
}

impl Thinker {
    pub(super) fn start() -> io::Result<Thinker> {
        let (jobs, queue) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            let mut engine = crate::tablebase::engine();
            for job in queue {
                match job {
                    Job::Hash(megabytes) => {
                        engine.set_hash_megabytes(megabytes).unwrap_or_else(complain);
                    }
                    Job::Threads(threads) => engine.set_threads(threads),
                    Job::Forget => engine.clear(),
                    Job::ConfirmReady => outln!("readyok"),
                    Job::Search(search, signals) => search.answer(&mut engine, &signals),
                }
            }
        })?;
        Ok(Thinker { jobs, thread, searches: Vec::new() })
    }

    pub(super) fn send(&self, job: Job) {
        self.jobs.send(job).expect("the thread lives until `finish`");
    }

    /// Answers `isready`: at once during a search, and otherwise after the jobs in hand.
    pub(super) fn confirm_ready(&self) {
        if self.searches.iter().all(|signals| signals.answered.load(SeqCst)) {
            self.send(Job::ConfirmReady);
        } else {
            outln!("readyok");
        }
    }

    /// Queues a search behind those that will end by themselves, and stops the others.
    pub(super) fn search(&mut self, search: Search) {
        self.stop_endless();
        let (is_limited, ponders) = (search.is_limited(), search.go.ponder);
        let signals = Arc::new(Signals { is_limited, ponders, ..Signals::default() });
        self.searches.retain(|earlier| !earlier.answered.load(SeqCst));
        self.searches.push(Arc::clone(&signals));
        self.send(Job::Search(Box::new(search), signals));
    }

    pub(super) fn stop(&self) {
        self.signal(|signals| signals.stop.store(true, SeqCst));
    }

    pub(super) fn ponder_hit(&self) {
        self.signal(|signals| _ = signals.ponder_hit.set(Instant::now()));
    }

    /// Waits until every search has been answered.
    pub(super) fn finish(self) {
        self.stop_endless();
        drop(self.jobs);
        self.thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
    }

    fn stop_endless(&self) {
        self.signal(|signals| {
            signals.stop.fetch_or(!signals.is_limited || signals.is_pondering(), SeqCst);
        });
    }

    fn signal(&self, set: impl Fn(&Signals)) {
        self.searches.iter().for_each(|signals| set(signals));
        self.thread.thread().unpark();
    }
}

impl Search {
    /// Whoever asks for it gets the whole engine, and an objective one.
    fn is_analysis(&self) -> bool {
        self.go.infinite || self.go.mate.is_some() || !self.go.root_moves.is_empty()
    }

    fn is_weakened(&self) -> bool {
        self.level < Level::STRONGEST && !self.is_analysis()
    }

    fn is_limited(&self) -> bool {
        self.go.is_limited() || self.is_weakened()
    }

    fn answer(&self, engine: &mut Engine, signals: &Signals) {
        let line = match &self.game {
            Ok(game) => self.think(game, engine, signals),
            Err(problem) => {
                complain(format_args!("there is no position to search: {problem}"));
                Vec::new()
            }
        };
        // The protocol forbids an answer before `stop` or `ponderhit`, whatever has been found.
        while (self.go.infinite || signals.is_pondering()) && !signals.stop.load(SeqCst) {
            thread::park();
        }
        let is_for_two = self.game.as_ref().is_ok_and(|game| game.position().players().len() == 2);
        signals.answered.store(true, SeqCst);
        match line[..] {
            [] => outln!("bestmove 0000"),
            [best, reply, ..] if is_for_two => {
                outln!("bestmove {} ponder {}", long::write(best), long::write(reply));
            }
            [best, ..] => outln!("bestmove {}", long::write(best)),
        }
    }

    /// The best line, which is empty if there is no move.
    fn think(&self, game: &Game, engine: &mut Engine, signals: &Signals) -> Vec<Move> {
        let Go { effort, clock, mate, infinite, .. } = self.go;
        if let Some(outcome) = game.position().outcome() {
            info::game_over(outcome, self.shows_wdl);
            return Vec::new();
        }
        let (started, wdl_of) = (Instant::now(), self.shows_wdl.then(|| game.position()));
        let mut host = Informer { signals, started, mate, wdl_of, last: None };
        let scoring = match self.plays_for_points {
            true => game.variant().scoring(),
            false => Scoring::OneHalfZero,
        };
        if self.is_weakened() {
            let time = effort.budget(clock);
            let chosen = engine.choose_under(scoring, game, self.level, self.seed, time, &mut host);
            return Vec::from_iter(chosen);
        }
        let limits = if infinite { Limits::default() } else { effort.limits(clock) };
        let limits = if self.is_analysis() { limits } else { limits.playing_for(scoring) };
        let limits = limits.lines(self.lines).root_moves(self.go.root_moves.clone());
        let Some(mut report) = engine.search(game, &limits, &mut host) else { return Vec::new() };
        if host.last.as_ref() != Some(&report) {
            host.report(&report);
        }
        report.lines.swap_remove(0).moves
    }
}

/// Prints `info` lines, and passes the GUI's signals on to the search.
struct Informer<'a> {
    signals: &'a Signals,
    started: Instant,
    mate: Option<u32>,
    /// The position searched, if chances are to be shown.
    wdl_of: Option<&'a Position>,
    last: Option<Report>,
}

impl Host for Informer<'_> {
    /// Time spent pondering is the opponent's.
    fn elapsed(&self) -> Duration {
        match self.signals.ponder_hit.get() {
            Some(hit) => hit.elapsed(),
            None if self.signals.ponders => Duration::ZERO,
            None => self.started.elapsed(),
        }
    }

    fn should_stop(&self) -> bool {
        let best = self.last.as_ref().map(|report| report.lines[0].score);
        let has_mate = matches!((best, self.mate), (Some(Score::Win(n)), Some(most)) if n <= most);
        has_mate || self.signals.stop.load(SeqCst)
    }

    fn report(&mut self, report: &Report) {
        info::lines(report, self.started.elapsed(), self.wdl_of);
        self.last = Some(report.clone());
    }
}
