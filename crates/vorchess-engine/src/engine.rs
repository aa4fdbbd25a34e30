use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::thread;

use vorchess_core::Game;
use vorchess_endgame::Tablebase;

use crate::eval::Weights;
use crate::search::{Histories, Job, Shared, Techniques, Worker};
use crate::search_board::{SearchBoard, on_board};
use crate::stakes::{Mate, Stakes, WORTH_OF_A_MATE};
use crate::transposition::TranspositionTable;
use crate::{Host, Limits, Report, Score, Untimed, solved};

const DEFAULT_HASH_KILOBYTES: usize = 16 * 1024;
/// After so many plies without a capture or a pawn move, a mate is taken.
const PATIENCE_FOR_THE_VORTEX: u32 = 40;
const HELPER_STACK_BYTES: usize = 2 << 20;

/// The hash table asked for does not fit in memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a hash table of {0} MB")]
pub struct OutOfMemory(usize);

/// A searcher, with what it has learned from earlier searches. One engine serves every variant.
pub struct Engine {
    /// Made by the first search that needs it, so that an engine for weak levels stays small.
    table: Option<TranspositionTable>,
    /// One for each thread that has searched.
    thread_histories: Vec<Histories>,
    pub(crate) threads: usize,
    tablebase: Arc<Tablebase>,
    /// Replace the built-in ones in experiments.
    pub(crate) weights: Option<Weights>,
    pub(crate) techniques: Option<Techniques>,
}

/// Those of up to three men, which every engine has.
pub(crate) fn small_endings() -> &'static Arc<Tablebase> {
    static SMALL_ENDINGS: LazyLock<Arc<Tablebase>> = LazyLock::new(Arc::default);
    &SMALL_ENDINGS
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// An engine with one thread and a hash table of 16 MB.
    pub fn new() -> Engine {
        Engine {
            table: None,
            thread_histories: Vec::new(),
            threads: 1,
            tablebase: small_endings().clone(),
            weights: None,
            techniques: None,
        }
    }

    /// Empties the hash table and gives it a new size.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        let mut table = self
            .table
            .take()
            .unwrap_or_else(|| TranspositionTable::new(DEFAULT_HASH_KILOBYTES / 16));
        let resized = table.resize(megabytes.max(1).saturating_mul(1024));
        self.table = Some(table);
        resized.map_err(|_| OutOfMemory(megabytes))
    }

    /// Searches on this many threads, the calling one included. Only with one is a search repeatable.
    ///
    /// No more are used than the machine runs at once. They would add no strength, and would keep
    /// the calling thread from its clock.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = match threads {
            0 | 1 => 1,
            _ => thread::available_parallelism().map_or(threads, |cores| threads.min(cores.get())),
        };
        self.thread_histories.truncate(self.threads);
    }

    /// Plays the endings of `tablebase` perfectly, and not only those of up to three men.
    #[doc(hidden)]
    pub fn set_tablebase(&mut self, tablebase: Arc<Tablebase>) {
        self.tablebase = tablebase;
    }

    /// The solved endings that it knows.
    #[doc(hidden)]
    pub fn tablebase(&self) -> &Tablebase {
        &self.tablebase
    }

    /// Forgets every earlier search, as before a new game.
    pub fn clear(&mut self) {
        self.table.iter_mut().for_each(TranspositionTable::clear);
        self.thread_histories.iter_mut().for_each(Histories::clear);
    }

    /// Searches the current position of `game` at full strength. `None` if it has no legal move.
    pub fn search(&mut self, game: &Game, limits: &Limits, host: &mut dyn Host) -> Option<Report> {
        if let Some(report) = solved::report(&self.tablebase, game, limits) {
            host.report(&report);
            return Some(report);
        }
        let table =
            self.table.get_or_insert_with(|| TranspositionTable::new(DEFAULT_HASH_KILOBYTES));
        table.begin_search();
        self.thread_histories.resize_with(self.threads, Histories::new);
        let (weights, techniques) = (self.weights.as_ref(), self.techniques);
        let job = Job {
            game,
            limits,
            table,
            tablebase: Some(&self.tablebase),
            weights,
            techniques,
            stakes: Stakes::new(game.position(), limits.scoring),
            handicap: None,
            is_helper: false,
        };
        run(&job, &mut self.thread_histories, host)
    }
}

/// Does `job`. If that finds a mate where the Vortex scores more, a second search looks for better.
pub(crate) fn run(job: &Job, histories: &mut [Histories], host: &mut dyn Host) -> Option<Report> {
    let position = job.game.position();
    let mut search =
        |job: &Job| on_board!(position, board => run_on_threads(board, job, histories, host));
    let first = search(job)?;
    if !job.stakes.is_second_best(position, &first.lines[0])
        || position.halfmove_clock() > PATIENCE_FOR_THE_VORTEX
    {
        return Some(first);
    }
    let second = search(&Job { stakes: Stakes { mate: Mate::IsInHand, ..job.stakes }, ..*job })?;
    let is_better = match second.lines[0].score {
        Score::Win(_) => true,
        Score::Centipawns(lead) => lead > WORTH_OF_A_MATE && second.depth >= first.depth,
        Score::Loss(_) => false,
    };
    Some(Report { nodes: first.nodes + second.nodes, ..if is_better { second } else { first } })
}

/// Lazy SMP: helpers search the same position and share nothing with the main worker but the table.
fn run_on_threads<B: SearchBoard>(
    board: &B,
    job: &Job,
    thread_histories: &mut [Histories],
    host: &mut dyn Host,
) -> Option<Report> {
    let shared = Shared::new(thread_histories.len());
    let (main, helpers) = thread_histories.split_first_mut()?;
    if helpers.is_empty() {
        return Worker::new(board, job, main, &shared, host).deepen();
    }
    let limits = &Limits { depth: None, time: None, lines: 1, ..job.limits.clone() };
    let helper_job = Job { limits, is_helper: true, ..*job };
    thread::scope(|scope| {
        for histories in helpers {
            let help =
                || Worker::new(board, &helper_job, histories, &shared, &mut Untimed).deepen();
            // A thread that the system refuses only makes the search slower.
            let _ = thread::Builder::new().stack_size(HELPER_STACK_BYTES).spawn_scoped(scope, help);
        }
        let report = Worker::new(board, job, main, &shared, host).deepen();
        shared.stop.store(true, Relaxed);
        report
    })
}

#[test]
fn a_node_limit_counts_the_nodes_of_every_thread() {
    // More than `set_threads` would allow on a small machine.
    let mut engine = Engine { threads: 32, ..Engine::new() };
    let game = Game::new(vorchess_core::Variant::Chess);
    for limit in [1_000, 100_000] {
        let report = engine.search(&game, &Limits::default().nodes(limit), &mut Untimed).unwrap();
        assert!((limit..2 * limit + 200).contains(&report.nodes), "{} nodes", report.nodes);
    }
}
