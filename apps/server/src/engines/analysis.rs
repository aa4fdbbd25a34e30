//! The heavy requests of the analysis board.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use vorchess_engine::{Engine, Host};

use super::background;
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;

/// What one request for analysis may keep a game's computer seat waiting.
pub(crate) const LONGEST_ANALYSIS: Duration = Duration::from_secs(1);

/// Does work that needs no engine, off the threads that serve requests.
pub(crate) async fn read<T: Send + 'static>(
    app: &App,
    work: impl FnOnce() -> ApiResult<T> + Send + 'static,
) -> ApiResult<T> {
    let turn = app.engines.readers.enter().await?;
    background::run(app, move || (work(), turn).0).await?
}

/// Lends `work` an engine. The search stops when the client that asked for it hangs up.
pub(crate) async fn analyse<T: Send + 'static>(
    app: Arc<App>,
    work: impl FnOnce(&mut Engine, &mut dyn Host) -> Result<T, vorchess_study::Error> + Send + 'static,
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
        background::let_others_run();
        self.asker.is_closed()
    }
}
