//! What the engine's commands share: limits, resources, a clock and a progress bar.

use std::time::{Duration, Instant};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Result};
use vorchess_engine::{Engine, Host, Limits, Report, TimeBudget};

pub(crate) const MOST_THREADS: u16 = 256;
pub(crate) const MOST_HASH: u32 = 65_536;
pub(crate) const DEFAULT_HASH: u32 = 16;
pub(crate) const MOST_LINES: u16 = 500;

/// How long one search goes on: until the first of these is reached.
#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    /// Think for so many milliseconds on each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    pub(crate) movetime: Option<u32>,
    /// Think for so many nodes on each move, which gives the same result on every machine
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) nodes: Option<u64>,
    /// Think so many plies deep on each move
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..))]
    pub(crate) depth: Option<u32>,
}

impl Effort {
    pub(crate) fn is_unlimited(self) -> bool {
        self == Effort::default()
    }

    /// This effort, or so many milliseconds if it sets no limit.
    pub(crate) fn or_movetime(self, millis: u32) -> Effort {
        if self.is_unlimited() { Effort { movetime: Some(millis), ..self } } else { self }
    }

    pub(crate) fn time(self) -> Option<Duration> {
        self.movetime.map(|millis| Duration::from_millis(millis.into()))
    }

    /// The time for a move, given what is on the mover's clock.
    pub(crate) fn budget(self, clock: Option<TimeBudget>) -> Option<TimeBudget> {
        match (self.time(), clock) {
            (Some(time), Some(TimeBudget::Clock { remaining, .. })) => {
                Some(TimeBudget::PerMove(time.min(remaining / 2)))
            }
            (time, clock) => time.map(TimeBudget::PerMove).or(clock),
        }
    }

    pub(crate) fn limits(self, clock: Option<TimeBudget>) -> Limits {
        let limits = self.depth.into_iter().fold(Limits::default(), Limits::depth);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        self.budget(clock).into_iter().fold(limits, Limits::time)
    }
}

/// What one engine may use of the machine.
#[derive(clap::Args, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Resources {
    /// Search on so many threads; only with one is a search repeatable
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    pub(crate) threads: u16,
    /// The size of the hash table in megabytes
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_HASH)))]
    pub(crate) hash: u32,
}

impl Resources {
    pub(crate) const DEFAULT: Resources = Resources { threads: 1, hash: DEFAULT_HASH };

    pub(crate) fn engine(self) -> Result<Engine> {
        let mut engine = crate::tablebase::engine();
        engine.set_threads(self.threads.into());
        engine.set_hash_megabytes(self.hash as usize).into_diagnostic()?;
        Ok(engine)
    }
}

/// A host that tells the time since it was made, and passes on each report with that time.
pub(crate) struct Stopwatch<F> {
    started: Instant,
    on_report: F,
}

impl<F: FnMut(&Report, Duration)> Stopwatch<F> {
    pub(crate) fn reporting(on_report: F) -> Stopwatch<F> {
        Stopwatch { started: Instant::now(), on_report }
    }
}

pub(crate) fn stopwatch() -> impl Host {
    Stopwatch::reporting(|_: &Report, _| {})
}

impl<F: FnMut(&Report, Duration)> Host for Stopwatch<F> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn report(&mut self, report: &Report) {
        (self.on_report)(report, self.started.elapsed());
    }
}

pub(crate) fn nodes_per_second(nodes: u64, time: Duration) -> u64 {
    (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64
}

/// A bar on standard error, shown only if that is a terminal.
pub(crate) fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("[{{bar:24}}] {{pos}}/{{len}} {unit}, {{eta}} left  {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    let bar = ProgressBar::new(length).with_style(style.progress_chars("=> "));
    bar.tick();
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}
