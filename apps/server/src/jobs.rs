//! The one queue for work that nobody asks for.
//!
//! A job is written in the same commit as the event that calls for it, and is taken under a
//! [lease](crate::store::Leases). One that is dropped, or whose server dies, comes round again when
//! the lease ends. So no game has to stay in memory, and doing a job twice must change nothing.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc;
use vorchess_table::Timestamp;

use crate::client::Client;
use crate::metrics::Metrics;
use crate::shutdown::Shutdown;
use crate::store::{JobKind, LEASE_MS, Store, StoreResult};

const TICK: Duration = Duration::from_millis(250);
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// The most jobs of a kind that one server claims in a tick, or hands out together.
const LARGEST_BATCH: usize = 512;
/// Jobs of a kind that may wait in memory.
const QUEUE_LENGTH: usize = 8192;

/// A job that this server has the lease on.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) game: String,
    /// How far the game had got.
    pub(crate) seq: u32,
    /// Who caused it, if this server knows.
    pub(crate) client: Client,
}

struct Queue {
    sender: mpsc::Sender<Job>,
    receiver: tokio::sync::Mutex<mpsc::Receiver<Job>>,
}

pub(crate) struct Jobs {
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    shutdown: Shutdown,
    queues: [Queue; JobKind::COUNT],
    /// The computers' turns that are being worked on, by game and `seq`.
    renewed: Mutex<HashSet<(String, u32)>>,
}

/// Keeps a lease from ending until this is dropped.
pub(crate) struct Renewal<'a> {
    jobs: &'a Jobs,
    turn: (String, u32),
}

impl Jobs {
    pub(crate) fn new(store: Arc<Store>, metrics: Arc<Metrics>, shutdown: Shutdown) -> Jobs {
        let queues = std::array::from_fn(|_| {
            let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
            Queue { sender, receiver: receiver.into() }
        });
        Jobs { store, metrics, shutdown, queues, renewed: Mutex::default() }
    }

    /// When others may claim a job that this server writes at `now`: the lease comes with the
    /// write, unless the server is stopping.
    pub(crate) fn lease_end(&self, now: Timestamp) -> Timestamp {
        if self.shutdown.has_begun() { now } else { now + LEASE_MS }
    }

    /// Passes a job to its worker. If too many wait, it is left for its lease to end.
    pub(crate) fn hand_over(&self, kind: JobKind, job: Job) {
        let _ = self.queues[kind as usize].sender.try_send(job);
    }

    /// Gives `worker` the jobs of a kind until the server stops. Those that come while it is busy
    /// make up its next batch.
    pub(crate) async fn work<F: Future<Output = ()>>(
        &self,
        kind: JobKind,
        worker: impl Fn(Vec<Job>) -> F,
    ) {
        let serve = async {
            let (mut queue, mut batch) = (self.queues[kind as usize].receiver.lock().await, vec![]);
            while queue.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
                worker(std::mem::take(&mut batch)).await;
            }
        };
        let what = format!("claim the {} jobs that are due", kind.name());
        tokio::select! {
            () = self.shutdown.repeat(TICK, &what, || self.claim(kind)) => {}
            () = serve => {}
        }
    }

    async fn claim(&self, kind: JobKind) -> StoreResult<()> {
        // A worker that is behind would only see these leases end too.
        if QUEUE_LENGTH - self.queues[kind as usize].sender.capacity() >= LARGEST_BATCH {
            return Ok(());
        }
        let claimed = self.store.leases.claim(kind, self.store.now(), LARGEST_BATCH).await?;
        self.metrics.claims.get_or_create(&[("duty", kind.name())]).inc_by(claimed.len() as u64);
        for (game, seq) in claimed {
            self.hand_over(kind, Job { game, seq, client: Client::UNKNOWN });
        }
        Ok(())
    }

    /// Renews the lease on a computer's turn, which may outlast it. `None` if that is being done.
    pub(crate) fn renew_computer(&self, job: &Job) -> Option<Renewal<'_>> {
        let turn = (job.game.clone(), job.seq);
        let is_new = self.renewed().insert(turn.clone());
        is_new.then(|| Renewal { jobs: self, turn })
    }

    /// Runs until the server stops, and then ends the leases, for the other servers to go on at once.
    pub(crate) async fn keep_leases(&self) {
        let renew = || async {
            let games: Vec<String> = self.renewed().iter().map(|(game, _)| game.clone()).collect();
            self.store.leases.renew_computers(&games, self.lease_end(self.store.now())).await
        };
        self.shutdown.repeat(RENEW_EVERY, "renew the leases", renew).await;
        let _ = renew().await;
    }

    fn renewed(&self) -> MutexGuard<'_, HashSet<(String, u32)>> {
        self.renewed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Renewal<'_> {
    fn drop(&mut self) {
        self.jobs.renewed().remove(&self.turn);
    }
}
