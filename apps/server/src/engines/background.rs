//! Heavy work, on threads that give way to those that serve players.

use tokio::sync::oneshot;

use crate::api_error::{ApiError, ApiResult};
use crate::app::App;

/// With fewer sockets the spare core is enough. Giving way would only let the machine's other
/// programs starve the computer.
const CROWD: i64 = 100;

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
