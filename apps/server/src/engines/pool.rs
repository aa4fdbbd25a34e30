//! A bounded pool of engines, off the threads that serve requests.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use vorchess_endgame::Tablebase;
use vorchess_engine::{Engine, Host};

use super::error::Error;
use crate::client::Client;
use crate::fault::Fault;
use crate::metrics::Metrics;
use crate::work::background::{self, Caller};
use crate::work::{Lane, Room, Ticket, Turn};

/// What one request for analysis may keep a game's computer seat waiting.
pub(crate) const LONGEST_ANALYSIS: Duration = Duration::from_secs(1);
/// Engines are shared, so however much time a seat has, it takes no more than this.
pub(super) const LONGEST_SEARCH: Duration = Duration::from_secs(2);

const WAITING_ANALYSES: Room = Room { for_one_client: 32, for_all: 128 };

pub(crate) struct EnginePool {
    searches: Lane,
    /// A weak level answers in hundredths of a second, so a person who plays one does not wait for
    /// a long search to end.
    quick_replies: Lane,
    /// Analysis queues for half of the threads at most.
    analysts: Lane,
    idle: Arc<Mutex<Vec<Engine>>>,
    tablebase: Arc<Tablebase>,
    metrics: Arc<Metrics>,
}

/// The right to one search.
pub(super) struct SearchTurn {
    /// Let go first, so that a waiting game gets the thread before the next analysis can ask.
    _thread: Turn,
    _analyst: Option<Turn>,
    /// Whether it needs none of what an engine has learned.
    is_quick: bool,
}

impl EnginePool {
    pub(crate) fn new(threads: usize, tablebase: Arc<Tablebase>, metrics: Arc<Metrics>) -> Self {
        EnginePool {
            searches: Lane::new(threads, Room::UNLIMITED),
            quick_replies: Lane::new(threads, Room::UNLIMITED),
            analysts: Lane::new(threads.div_ceil(2), WAITING_ANALYSES),
            idle: Arc::default(),
            tablebase,
            metrics,
        }
    }

    /// Lends `work` an engine for about `cost`. The search stops when the future is dropped.
    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        client: Client,
        cost: Duration,
        work: impl FnOnce(&mut Engine, &mut dyn Host) -> Result<T, vorchess_study::Error>
        + Send
        + 'static,
    ) -> Result<T, Error> {
        let analyst = self.analysts.enter(Ticket::awaited(client, cost)).await?;
        let thread = self.searches.enter(Ticket::awaited(client, cost)).await?;
        let turn = SearchTurn { _thread: thread, _analyst: Some(analyst), is_quick: false };
        Ok(self.search(turn, Duration::MAX, work).await??)
    }

    pub(super) async fn turn(&self, ticket: Ticket, is_quick: bool) -> Result<SearchTurn, Fault> {
        let lane = if is_quick { &self.quick_replies } else { &self.searches };
        Ok(SearchTurn { _thread: lane.enter(ticket).await?, _analyst: None, is_quick })
    }

    /// The search stops after `longest`, or when the future is dropped. The turn lasts until it has.
    pub(super) async fn search<T: Send + 'static>(
        &self,
        turn: SearchTurn,
        longest: Duration,
        work: impl FnOnce(&mut Engine, &mut dyn Host) -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let (idle, tablebase) = (self.idle.clone(), self.tablebase.clone());
        let search = move |caller: &Caller| {
            let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut engine = (!turn.is_quick).then(|| idle().pop()).flatten().unwrap_or_default();
            engine.set_tablebase(tablebase);
            let found = work(&mut engine, &mut Search { began: Instant::now(), longest, caller });
            idle().extend((!turn.is_quick).then_some(engine));
            drop(turn);
            found
        };
        background::run(&self.metrics, search).await
    }
}

struct Search<'a> {
    began: Instant,
    longest: Duration,
    caller: &'a Caller<'a>,
}

impl Host for Search<'_> {
    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.caller.let_others_run();
        self.caller.has_left() || self.elapsed() > self.longest
    }
}

#[test]
fn a_quick_reply_does_not_wait_for_a_long_search() {
    use futures_util::FutureExt;

    let pool = EnginePool::new(1, Arc::default(), Arc::new(Metrics::new()));
    let ticket = || Ticket::awaited(Client::UNKNOWN, LONGEST_SEARCH);
    let _thinking = pool.turn(ticket(), false).now_or_never().unwrap();
    assert!(pool.turn(ticket(), false).now_or_never().is_none());
    assert!(pool.turn(ticket(), true).now_or_never().is_some());
}
