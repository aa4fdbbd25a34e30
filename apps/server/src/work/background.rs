//! Heavy work, on threads that give way to those that serve players.

use std::cell::Cell;
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use tokio::sync::oneshot;

use crate::fault::Fault;
use crate::metrics::Metrics;

/// With fewer sockets the spare core is enough. Giving way would only let the machine's other
/// programs starve the computer.
const CROWD: i64 = 100;

/// How long the work rests whenever players have moved, in a crowd.
const REST: Duration = Duration::from_millis(1);
/// Work that has taken longer than a sixth of this was mostly waiting for a core.
const LONGEST_REST: Duration = Duration::from_millis(200);

/// Whoever waits for a piece of work.
pub(crate) struct Caller<'a> {
    has_left: &'a dyn Fn() -> bool,
    /// On a thread that gives way: the server's count of moves, and what it was at the last look.
    moves: Option<(Counter, Cell<u64>)>,
}

/// Runs `work` on a thread of its own, since one that has given way cannot take its place back.
/// Dropping the future is how the [`Caller`] leaves.
pub(crate) async fn run<T: Send + 'static>(
    metrics: &Metrics,
    work: impl FnOnce(&Caller) -> T + Send + 'static,
) -> Result<T, Fault> {
    let (done, result) = oneshot::channel();
    let moves = (metrics.sockets.get() >= CROWD).then(|| metrics.moves.clone());
    let thread = std::thread::Builder::new().name("background".to_owned()).spawn(move || {
        if moves.is_some() {
            give_way();
        }
        let moves = moves.map(|moves| (moves, Cell::new(0)));
        let made = work(&Caller { has_left: &|| done.is_closed(), moves });
        drop(done.send(made));
    });
    thread.map_err(Fault::internal)?;
    result.await.map_err(|_| Fault::internal("a background thread panicked"))
}

impl Caller<'_> {
    /// Whether the work is no longer wanted.
    pub(crate) fn has_left(&self) -> bool {
        (self.has_left)()
    }

    /// For work that cannot pause. In a crowd a rest six times as long follows it, so that most
    /// moves find the machine free.
    pub(crate) fn then_rest<T>(&self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let made = work();
        if self.moves.is_some() {
            std::thread::sleep((6 * started.elapsed()).min(LONGEST_REST));
        }
        made
    }

    /// For a search to call often. Even a thread that gives way is sometimes handed a busy core,
    /// and would keep it until the scheduler's next tick. And a virtual core that never rests is
    /// itself put to wait by its host, with the players' threads on it.
    pub(crate) fn let_others_run(&self) {
        let Some((moves, seen)) = &self.moves else { return };
        if seen.replace(moves.get()) == seen.get() {
            std::thread::yield_now();
        } else {
            std::thread::sleep(REST);
        }
    }
}

/// From now on this thread runs only on a core that nothing else wants.
#[cfg(target_os = "linux")]
pub(crate) fn give_way() {
    use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
    let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
    let thread = thread_priority::thread_native_id();
    let _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle);
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn give_way() {}

#[tokio::test]
async fn work_sees_its_caller_leave() {
    use futures_util::FutureExt;

    let (stopped, has_stopped) = oneshot::channel();
    let work = |caller: &Caller| {
        while !caller.has_left() {
            std::thread::yield_now();
        }
        stopped.send(())
    };
    assert!(run(&Metrics::new(), work).now_or_never().is_none());
    assert_eq!(has_stopped.await, Ok(()));
}
