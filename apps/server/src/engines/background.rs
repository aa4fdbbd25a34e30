//! Heavy work, on threads that give way to those that serve players.

use std::cell::RefCell;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tokio::sync::oneshot;

use crate::api_error::{ApiError, ApiResult};
use crate::app::App;

/// With fewer sockets the spare core is enough. Giving way would only let the machine's other
/// programs starve the computer.
const CROWD: i64 = 100;

/// How long a search rests whenever players have moved, in a crowd.
const REST: Duration = Duration::from_millis(1);

thread_local! {
    /// On a thread that gives way: the server's count of moves, and what it was at the last look.
    static MOVES: RefCell<Option<(Counter, u64)>> = const { RefCell::new(None) };
}

/// Runs `work` on a thread of its own, since one that has given way cannot take its place back.
pub(super) async fn run<T: Send + 'static>(
    app: &App,
    work: impl FnOnce() -> T + Send + 'static,
) -> ApiResult<T> {
    let ((done, result), is_crowded) = (oneshot::channel(), app.metrics.sockets.get() >= CROWD);
    let moves = app.metrics.moves.clone();
    let thread = std::thread::Builder::new().name("background".to_owned()).spawn(move || {
        if is_crowded {
            MOVES.set(Some((moves, 0)));
            give_way();
        }
        drop(done.send(work()));
    });
    thread.map_err(ApiError::internal)?;
    result.await.map_err(|_| ApiError::internal("a background thread panicked"))
}

/// For long work to call often. Even a thread that gives way is sometimes handed a busy core, and
/// would keep it until the scheduler's next tick. And a virtual core that never rests is itself put
/// to wait by its host, with the players' threads on it.
pub(super) fn let_others_run() {
    MOVES.with_borrow_mut(|watched| {
        let Some((moves, seen)) = watched else { return };
        if std::mem::replace(seen, moves.get()) == *seen {
            std::thread::yield_now();
        } else {
            std::thread::sleep(REST);
        }
    });
}

/// From now on this thread runs only on a core that nothing else wants.
#[cfg(target_os = "linux")]
fn give_way() {
    use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
    let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
    let thread = thread_priority::thread_native_id();
    let _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle);
}

#[cfg(not(target_os = "linux"))]
fn give_way() {}
