//! Solving what is missing, with a word beforehand on what it takes and a bar meanwhile.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use miette::{IntoDiagnostic, Result};
use vorchess_endgame::{Ending, Solver};
use vorchess_saves::{Endgames, Progress};

use super::Selection;
use crate::output::{note, outln};
use crate::tablebase;

/// What an entry takes on average, on one core of a recent processor and on disk.
const TIME_PER_ENTRY: Duration = Duration::from_nanos(190);
const ENTRIES_PER_BYTE: usize = 10;
const MEGABYTE: usize = 1_000_000;

pub(super) fn run(selection: &Selection) -> Result<()> {
    let (folder, endings) = (tablebase::folder()?, selection.endings()?);
    complete(&folder, &endings, selection.threads.count())?;
    let paths: Vec<_> = endings.iter().map(|&ending| folder.path(ending)).collect();
    let bytes: u64 = paths.iter().flat_map(fs::metadata).map(|file| file.len()).sum();
    let place = paths[0].parent().unwrap_or(&paths[0]).display();
    outln!("Solved: {}, {:.1} MB in {place}", count(&endings), bytes as f64 / MEGABYTE as f64);
    Ok(())
}

/// Sees to it that `folder` has the tables of `wanted`, and of all that they can turn into.
pub(super) fn complete(folder: &Endgames, wanted: &[Ending], threads: usize) -> Result<()> {
    let missing = folder.missing(&Ending::with_successors(wanted));
    if missing.iter().any(|ending| ending.men() > Ending::INSTANT_MEN) {
        note!("{}", forecast(&missing, threads));
    }
    let bar = progress_bar(missing.iter().map(|&ending| Solver::entries(ending) as u64).sum());
    let done = Mutex::new(BTreeMap::new());
    let advance = |ending: Ending, share: f64| {
        let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
        done.insert(ending, (share * Solver::entries(ending) as f64) as u64);
        bar.set_position(done.values().sum());
        bar.set_message(ending.to_string());
    };
    let report = |progress| match progress {
        Progress::Waiting(ending) => {
            bar.set_message(format!("another process is solving {ending}"));
        }
        Progress::Resumed(ending, share) => {
            bar.suspend(|| note!("Going on with {ending} from {:.0}%.", 100.0 * share));
            advance(ending, share);
            bar.reset_eta();
        }
        Progress::Solving(ending, share) => advance(ending, share),
        Progress::Solved(ending) => advance(ending, 1.0),
    };
    folder.build(&missing, threads, &report).into_diagnostic()
}

fn forecast(endings: &[Ending], threads: usize) -> String {
    let entries: usize = endings.iter().map(|&ending| Solver::entries(ending)).sum();
    let time = TIME_PER_ENTRY.mul_f64(entries as f64 / threads as f64).max(Duration::from_secs(1));
    let memory = |&ending: &Ending| {
        let at_once = if ending.men() == Ending::MOST_MEN { 1 } else { threads.min(endings.len()) };
        at_once * Solver::memory(ending)
    };
    format!(
        "Solving {}. That takes about {}, {} MB of memory and {} MB of disk. If it is interrupted, \
         the same command goes on with it.",
        count(endings),
        HumanDuration(time),
        endings.iter().map(memory).max().unwrap_or(0).div_ceil(MEGABYTE),
        (entries / ENTRIES_PER_BYTE).div_ceil(MEGABYTE),
    )
}

pub(super) fn count(endings: &[Ending]) -> String {
    match endings {
        [only] => only.to_string(),
        _ => format!("{} endings", endings.len()),
    }
}

/// Shown only if standard error is a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:24}] {percent}%, {eta} left  {wide_msg}");
    let style = style.expect("the template is well formed").progress_chars("=> ");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}
