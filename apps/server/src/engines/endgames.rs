//! The solved endings that all engines share, and the thread that solves them.
//!
//! An ending that an engine asks for and does not find is solved next. Those without house rules
//! are also solved unasked. Whatever is solved is kept on disk, for the next start.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use vorchess_core::HouseRules;
use vorchess_endgame::{EndgameTable, Ending, Source, Tablebase};
use vorchess_saves::Endgames;

use crate::work::background::give_way;

/// Larger tables are left on disk, since any stranger could have them all read into memory.
const MEN: u32 = 4;
/// Each set of house rules has tables of its own. No more endings than this are taken up for them.
const MOST_HOUSE_ENDINGS: usize = 120;
/// A server that runs only for a moment solves nothing unasked.
const QUIET_START: Duration = Duration::from_secs(60);

/// The endings kept under `folder`. Without one, only those of three men are known.
pub(crate) fn tablebase(folder: Option<&Path>) -> Arc<Tablebase> {
    let Some(folder) = folder else { return Arc::default() };
    let files = Endgames::within(folder, |error| tracing::warn!(%error, "cannot use an ending"));
    let (wanted, requests) = mpsc::channel();
    let source = OnDemand { files: files.clone(), wanted, house_endings: Mutex::default() };
    let tablebase = Arc::new(Tablebase::with_source(source));
    let builder = Builder { files: Some(files), tablebase: Arc::downgrade(&tablebase) };
    let thread = std::thread::Builder::new().name("endgames".to_owned());
    if let Err(error) = thread.spawn(move || builder.run(&requests)) {
        tracing::warn!(%error, "cannot solve endings");
    }
    tablebase
}

struct OnDemand {
    files: Endgames,
    wanted: Sender<Ending>,
    house_endings: Mutex<BTreeSet<Ending>>,
}

impl OnDemand {
    fn admits(&self, ending: Ending) -> bool {
        let mut taken = self.house_endings.lock().unwrap_or_else(PoisonError::into_inner);
        ending.house_rules().is_empty()
            || taken.contains(&ending)
            || taken.len() < MOST_HOUSE_ENDINGS && taken.insert(ending)
    }
}

impl Source for OnDemand {
    fn load(&self, ending: Ending) -> Option<EndgameTable> {
        if ending.men() != MEN || !self.admits(ending) {
            return None;
        }
        let table = self.files.load(ending);
        if table.is_none() {
            let _ = self.wanted.send(ending);
        }
        table
    }
}

struct Builder {
    /// `None` once the folder has failed to take a table.
    files: Option<Endgames>,
    tablebase: Weak<Tablebase>,
}

impl Builder {
    /// Runs for as long as the tablebase lives.
    fn run(mut self, requests: &Receiver<Ending>) {
        give_way();
        let (mut unasked, mut patience) = (Ending::all(MEN, HouseRules::NONE), QUIET_START);
        unasked.retain(|ending| ending.men() == MEN);
        unasked.reverse();
        loop {
            let next = match requests.recv_timeout(patience) {
                Ok(ending) => Some(ending),
                Err(RecvTimeoutError::Timeout) => unasked.pop(),
                Err(RecvTimeoutError::Disconnected) => return,
            };
            patience = if unasked.is_empty() { Duration::MAX } else { Duration::ZERO };
            let needed = Ending::with_successors(next.as_slice());
            needed.into_iter().filter(|it| it.men() == MEN).for_each(|it| self.solve(it));
        }
    }

    /// Does nothing much for an ending that is solved already.
    fn solve(&mut self, ending: Ending) {
        if let Some(Err(error)) = self.files.as_ref().map(|it| it.build(&[ending], 1, &|_| ())) {
            tracing::warn!(%error, "solved endings will be kept in memory only");
            self.files = None;
        }
        if let (None, Some(tablebase)) = (&self.files, self.tablebase.upgrade()) {
            tablebase.solve(ending);
        }
    }
}

#[test]
fn only_so_many_endings_with_house_rules_are_taken_up() {
    use vorchess_core::HouseRule;

    let (folder, (wanted, requests)) = (tempfile::tempdir().unwrap(), mpsc::channel());
    let files = Endgames::within(folder.path(), |_| ());
    let source = OnDemand { files, wanted, house_endings: Mutex::default() };
    let sets = HouseRule::ALL.iter().map(|&rule| [rule].into_iter().collect::<HouseRules>());
    for house_rules in sets.chain([HouseRules::NONE]) {
        assert!(Ending::all(5, house_rules).into_iter().all(|it| source.load(it).is_none()));
    }
    let (standard, house): (Vec<_>, Vec<_>) =
        requests.try_iter().partition(|ending| ending.house_rules().is_empty());
    assert_eq!((standard.len(), house.len()), (30, MOST_HOUSE_ENDINGS));
}
