//! Heavy work, on threads that give way to those that serve players.

use std::cell::Cell;

use tokio::sync::oneshot;

use crate::api_error::{ApiError, ApiResult};
use crate::app::App;

/// With fewer sockets the spare core is enough. Giving way would only let the machine's other
/// programs starve the computer.
const CROWD: i64 = 100;

thread_local! {
    static GIVES_WAY: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on a thread of its own, since one that has given way cannot take its place back.
pub(super) async fn run<T: Send + 'static>(
    app: &App,
    work: impl FnOnce() -> T + Send + 'static,
) -> ApiResult<T> {
    let ((done, result), is_crowded) = (oneshot::channel(), app.metrics.sockets.get() >= CROWD);
    let thread = std::thread::Builder::new().name("background".to_owned()).spawn(move || {
        if is_crowded {
            give_way();
        }
        drop(done.send(work()));
    });
    thread.map_err(ApiError::internal)?;
    result.await.map_err(|_| ApiError::internal("a background thread panicked"))
}

/// For long work to call often. Even a thread that gives way is sometimes handed a busy core, and
/// would keep it until the scheduler's next tick.
pub(super) fn let_others_run() {
    if GIVES_WAY.get() {
        std::thread::yield_now();
    }
}

/// From now on this thread runs only on a core that nothing else wants.
#[cfg(target_os = "linux")]
fn give_way() {
    use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
    let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
    let thread = thread_priority::thread_native_id();
    let _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle);
    GIVES_WAY.set(true);
}

#[cfg(not(target_os = "linux"))]
fn give_way() {}
