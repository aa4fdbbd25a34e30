//! A bounded pool of engines, off the threads that serve requests.

pub(crate) mod analysis;
mod background;
pub(crate) mod computer;
mod lane;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use tokio::sync::{Semaphore, SemaphorePermit};
use vorchess_engine::Engine;

use self::lane::Lane;
use crate::api_error::{ApiError, ApiResult};

/// Games that may wait for an engine at once. Any others wait in the database.
const QUEUE_LENGTH: usize = 128;

pub(crate) struct EnginePool {
    threads: Semaphore,
    idle: Mutex<Vec<Engine>>,
    tasks: AtomicUsize,
    /// No more games queue for the threads than there are threads, so analysis is never far back.
    players: Semaphore,
    /// Analysis queues for half of the threads at most.
    analysts: Lane,
    /// Reading and drawing games needs no engine, and must not wait for one.
    readers: Lane,
}

impl EnginePool {
    pub(crate) fn new(threads: Option<NonZeroUsize>) -> EnginePool {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = threads.map_or(cores - 1, NonZeroUsize::get).clamp(1, QUEUE_LENGTH);
        EnginePool {
            threads: Semaphore::new(threads),
            idle: Mutex::default(),
            tasks: 0.into(),
            players: Semaphore::new(threads),
            analysts: Lane::new(threads.div_ceil(2)),
            readers: Lane::new(threads),
        }
    }

    pub(crate) fn tasks(&self) -> usize {
        self.tasks.load(Ordering::Relaxed)
    }

    pub(crate) fn require_room(&self) -> ApiResult<()> {
        if self.tasks() < QUEUE_LENGTH {
            return Ok(());
        }
        Err(ApiError::busy("the computer is playing too many games; try again soon"))
    }

    /// Counts a piece of work as waiting or running, until `end_task`.
    fn begin_task(&self) {
        self.tasks.fetch_add(1, Ordering::Relaxed);
    }

    fn end_task(&self) {
        self.tasks.fetch_sub(1, Ordering::Relaxed);
    }

    /// Waits for the right to keep one thread busy.
    async fn thread(&self) -> ApiResult<SemaphorePermit<'_>> {
        self.threads.acquire().await.map_err(ApiError::internal)
    }

    /// The same for a game, which waits behind the other games.
    async fn thread_for_game(&self) -> ApiResult<[SemaphorePermit<'_>; 2]> {
        let turn = self.players.acquire().await.map_err(ApiError::internal)?;
        Ok([self.thread().await?, turn])
    }

    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut engine = idle().pop().unwrap_or_default();
        let result = work(&mut engine);
        idle().push(engine);
        result
    }
}

#[tokio::test]
async fn analysis_does_not_wait_for_the_whole_queue_of_games() {
    use futures_util::FutureExt;

    let pool = EnginePool::new(NonZeroUsize::new(1));
    let thinking = pool.thread_for_game().await.unwrap();
    let (mut next_game, mut analysis) = (Box::pin(pool.thread_for_game()), Box::pin(pool.thread()));
    assert!((&mut next_game).now_or_never().is_none() && (&mut analysis).now_or_never().is_none());
    drop(thinking);
    let analysing = analysis.now_or_never();
    assert!(analysing.is_some() && (&mut next_game).now_or_never().is_none());
    drop(analysing);
    assert!(next_game.now_or_never().is_some());
}
