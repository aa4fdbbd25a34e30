//! `perft`: counting move sequences, on several threads if asked.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use indicatif::ProgressBar;
use miette::{Context, IntoDiagnostic, Result};
use vorchess_core::{Leaves, Move, Position, perft};
use vorchess_notation::long;

use crate::output::outln;
use crate::position::PositionArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many moves each sequence has
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    /// Give the count for each first move too
    #[arg(long)]
    divide: bool,
    /// How many threads count
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Play every last move instead of counting them in bulk
    #[arg(long)]
    no_bulk: bool,
}

/// A part of the tree that one thread counts.
struct Job {
    /// The place of its first move among all first moves.
    first: usize,
    position: Position,
    depth: u32,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let position = self.position.position()?;
        if self.depth == 0 {
            outln!("1");
            return Ok(());
        }
        let mut firsts: Vec<(Move, Position)> = successors(&position).collect();
        firsts.sort_by_key(|&(mv, _)| mv);
        let counts = self.count(&self.jobs(&firsts), firsts.len())?;
        if self.divide {
            for (&(mv, _), count) in firsts.iter().zip(&counts) {
                outln!("{}: {count}", long::write(mv));
            }
            outln!();
        }
        outln!("{}", counts.iter().sum::<u64>());
        Ok(())
    }

    /// Splits the tree two plies deep, which makes enough jobs for threads to finish together.
    fn jobs(&self, firsts: &[(Move, Position)]) -> Vec<Job> {
        let mut jobs = Vec::new();
        for (first, (_, position)) in firsts.iter().enumerate() {
            if self.depth <= 2 {
                jobs.push(Job { first, position: position.clone(), depth: self.depth - 1 });
            } else {
                let depth = self.depth - 2;
                jobs.extend(successors(position).map(|(_, position)| Job {
                    first,
                    position,
                    depth,
                }));
            }
        }
        jobs
    }

    /// The number of leaves under each first move.
    fn count(&self, jobs: &[Job], firsts: usize) -> Result<Vec<u64>> {
        let leaves = if self.no_bulk { Leaves::Played } else { Leaves::Counted };
        let counts: Vec<AtomicU64> = (0..firsts).map(|_| AtomicU64::new(0)).collect();
        let next = AtomicUsize::new(0);
        // Anything shallower is over before a bar could be read.
        let progress = if self.depth > 6 {
            ProgressBar::new(jobs.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let work = || {
            while let Some(job) = jobs.get(next.fetch_add(1, Relaxed)) {
                counts[job.first].fetch_add(perft(&job.position, job.depth, leaves), Relaxed);
                progress.inc(1);
            }
        };
        let started = thread::scope(|scope| {
            (1..self.threads)
                .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop))
                .inspect_err(|_| next.store(jobs.len(), Relaxed))
                .map(|()| work())
        });
        progress.finish_and_clear();
        started.into_diagnostic().wrap_err("cannot start that many threads")?;
        Ok(counts.into_iter().map(AtomicU64::into_inner).collect())
    }
}

fn successors(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().into_iter().filter_map(|mv| Some((mv, position.after(mv).ok()?)))
}
