//! Solved endings on disk: a file for each, in a folder for each format and set of house rules.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use vorchess_endgame::{EndgameTable, Ending, Solver, Source, Tablebase, VERSION, map_in_parallel};

use crate::{Error, atomic};

/// A long solve is saved this often, unless saving would then take more than a tenth of its time.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(15);

/// Is told of each file that could not be believed. It has been removed, to be solved again.
type Complaint = dyn Fn(&Error) + Send + Sync + RefUnwindSafe;

/// The folder of solved endings. Any number of processes may read it and build in it at once.
#[derive(Clone)]
pub struct Endgames {
    folder: PathBuf,
    complain: Arc<Complaint>,
    checkpoint_interval: Duration,
}

/// How a build is coming along.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Another process is solving this ending.
    Waiting(Ending),
    /// An interrupted solve goes on from this share of the work.
    Resumed(Ending, f64),
    /// This share of the work on the ending is done.
    Solving(Ending, f64),
    /// Its table is on disk.
    Solved(Ending),
}

impl Endgames {
    /// The endings under `data_folder`, which need not exist yet.
    pub fn within(
        data_folder: &Path,
        complain: impl Fn(&Error) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Endgames {
        let folder = data_folder.join("endgames").join(VERSION.to_string());
        Endgames { folder, complain: Arc::new(complain), checkpoint_interval: CHECKPOINT_INTERVAL }
    }

    /// Saves unfinished work this often.
    #[must_use]
    pub fn saving_every(self, checkpoint_interval: Duration) -> Endgames {
        Endgames { checkpoint_interval, ..self }
    }

    /// Where the table of `ending` is kept.
    pub fn path(&self, ending: Ending) -> PathBuf {
        let house_rules = ending.house_rules();
        let rules =
            if house_rules.is_empty() { "standard".to_owned() } else { house_rules.to_string() };
        self.folder.join(rules).join(format!("{ending}.table"))
    }

    /// A tablebase that reads from here.
    pub fn tablebase(&self) -> Tablebase {
        Tablebase::with_source(self.clone())
    }

    /// Those of `endings` that have no sound table.
    pub fn missing(&self, endings: &[Ending]) -> Vec<Ending> {
        endings.iter().copied().filter(|&ending| self.load(ending).is_none()).collect()
    }

    /// Solves and saves `endings`, among which each comes after the missing ones that it needs.
    pub fn build(
        &self,
        endings: &[Ending],
        threads: usize,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), Error> {
        let tablebase = self.tablebase();
        for stage in endings.chunk_by(|first, second| first.stage() == second.stage()) {
            // Large tables take turns, for the memory's sake. Small ones are quicker side by side.
            let is_large = stage[0].men() == Ending::MOST_MEN;
            let (side_by_side, each) = if is_large { (1, threads) } else { (threads, 1) };
            let built = map_in_parallel(side_by_side, stage, |&ending| {
                let built = self.build_one(ending, &tablebase, each, report);
                if is_large {
                    tablebase.clear();
                }
                built.inspect(|()| report(Progress::Solved(ending)))
            });
            built.into_iter().collect::<Result<(), Error>>()?;
        }
        Ok(())
    }

    fn build_one(
        &self,
        ending: Ending,
        tablebase: &Tablebase,
        threads: usize,
        report: &dyn Fn(Progress),
    ) -> Result<(), Error> {
        let path = self.path(ending);
        let (lock, partial) = (path.with_extension("lock"), path.with_extension("partial"));
        let _held = hold(&lock, || report(Progress::Waiting(ending)))?;
        if self.load(ending).is_none() {
            let mut solver = Solver::new(ending, tablebase)?;
            if self.read(&partial, |bytes| solver.resume(&bytes)).is_some() {
                report(Progress::Resumed(ending, solver.progress()));
            }
            let mut next_checkpoint = Instant::now() + self.checkpoint_interval;
            while !solver.is_done() {
                solver.step(threads);
                if Instant::now() >= next_checkpoint {
                    let began = Instant::now();
                    write(&partial, &solver.checkpoint(threads))?;
                    next_checkpoint =
                        Instant::now() + self.checkpoint_interval.max(10 * began.elapsed());
                }
                report(Progress::Solving(ending, solver.progress()));
            }
            write(&path, &solver.finish(threads).to_bytes())?;
        }
        // Whoever still waits on the lock finds the table. Leftovers would do no harm either.
        let _ = (fs::remove_file(partial), fs::remove_file(lock));
        Ok(())
    }

    /// What `parse` makes of a file, if it is there and sound.
    fn read<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(Vec<u8>) -> Result<T, vorchess_endgame::Damage>,
    ) -> Option<T> {
        let error = match fs::read(path).map(parse) {
            Ok(Ok(parsed)) => return Some(parsed),
            Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return None;
            }
            Err(why) => Error::cannot("read", path)(why),
            Ok(Err(damage)) => {
                let _ = fs::remove_file(path);
                Error::Damaged(path.to_owned(), damage)
            }
        };
        (self.complain)(&error);
        None
    }
}

impl Source for Endgames {
    fn load(&self, ending: Ending) -> Option<EndgameTable> {
        self.read(&self.path(ending), |bytes| EndgameTable::from_bytes(ending, &bytes))
    }
}

/// Takes the lock of a table, which the system releases however this process ends.
fn hold(path: &Path, on_waiting: impl FnOnce()) -> Result<File, Error> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(Error::cannot("create", folder))?;
    let file = File::create(path).map_err(Error::cannot("create", path))?;
    if file.try_lock().is_err() {
        on_waiting();
        file.lock().map_err(Error::cannot("lock", path))?;
    }
    Ok(file)
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    atomic::replace(path, bytes).map_err(Error::cannot("write", path))
}
