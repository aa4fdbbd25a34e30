//! A bounded pool of engines, off the threads that serve requests.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit, oneshot};
use vorchess_engine::{Engine, Host};
use vorchess_table::Refusal;

use crate::app::App;
use crate::background;
use crate::error::{ApiError, ApiResult};

/// Games that may wait for an engine at once. Any others wait in the database.
pub(crate) const QUEUE_LENGTH: usize = 128;
/// What one request for analysis may keep a game's computer seat waiting.
pub(crate) const LONGEST_ANALYSIS: Duration = Duration::from_secs(1);
/// Requests that may wait in a [`Lane`].
const LANE_LENGTH: usize = 32;

pub(crate) struct EnginePool {
    threads: Semaphore,
    idle: Mutex<Vec<Engine>>,
    tasks: AtomicUsize,
    /// Analysis queues for half of the threads at most, so that games come first.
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
            analysts: Lane::new(threads.div_ceil(2)),
            readers: Lane::new(threads),
        }
    }

    /// Does work that needs no engine, off the threads that serve requests.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        let turn = self.readers.enter().await?;
        let done = tokio::task::spawn_blocking(move || (work(), turn).0);
        done.await.map_err(ApiError::internal)?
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
    pub(crate) fn begin_task(&self) {
        self.tasks.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn end_task(&self) {
        self.tasks.fetch_sub(1, Ordering::Relaxed);
    }

    /// Waits for the right to keep one thread busy.
    pub(crate) async fn thread(&self) -> ApiResult<SemaphorePermit<'_>> {
        self.threads.acquire().await.map_err(ApiError::internal)
    }

    pub(crate) fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut engine = idle().pop().unwrap_or_default();
        let result = work(&mut engine);
        idle().push(engine);
        result
    }
}

/// Lends `work` an engine. The search stops when the client that asked for it hangs up.
pub(crate) async fn analyse<T: Send + 'static>(
    app: Arc<App>,
    work: impl FnOnce(&mut Engine, &mut dyn Host) -> Result<T, Refusal> + Send + 'static,
) -> ApiResult<T> {
    let turn = app.engines.analysts.enter().await?;
    let (asker, answer) = oneshot::channel();
    // In a task of its own, so that the thread counts as busy until the search has really ended.
    tokio::spawn(async move {
        let (_turn, _thread, pool) = (turn, app.engines.thread().await, app.clone());
        let search = move || {
            let mut host = Request { began: Instant::now(), asker };
            let result = pool.engines.with_engine(|engine| work(engine, &mut host));
            drop(host.asker.send(result));
        };
        background::run(&app, search).await
    });
    Ok(answer.await.map_err(ApiError::internal)??)
}

struct Request<T> {
    began: Instant,
    asker: oneshot::Sender<T>,
}

impl<T> Host for Request<T> {
    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.asker.is_closed()
    }
}

/// A short queue for a few threads.
struct Lane {
    places: Semaphore,
    threads: Arc<Semaphore>,
}

impl Lane {
    fn new(threads: usize) -> Lane {
        Lane { places: Semaphore::new(LANE_LENGTH), threads: Semaphore::new(threads).into() }
    }

    async fn enter(&self) -> ApiResult<OwnedSemaphorePermit> {
        let full = |_| ApiError::busy("the server has too much analysis to do; try again soon");
        let _place = self.places.try_acquire().map_err(full)?;
        self.threads.clone().acquire_owned().await.map_err(ApiError::internal)
    }
}

#[tokio::test]
async fn a_full_lane_refuses_and_drains() {
    let lane = Arc::new(Lane::new(1));
    let (running, mut waiting) = (lane.enter().await.unwrap(), tokio::task::JoinSet::new());
    for lane in std::iter::repeat_n(lane.clone(), LANE_LENGTH) {
        waiting.spawn(async move { lane.enter().await.is_ok() });
    }
    while lane.places.available_permits() > 0 {
        tokio::task::yield_now().await;
    }
    assert!(lane.enter().await.is_err_and(|error| error.is_passing()));
    drop(running);
    assert_eq!(waiting.join_all().await, [true; LANE_LENGTH]);
}
