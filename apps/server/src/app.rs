use std::sync::Arc;

use tokio::sync::watch;
use vorchess_table::Timestamp;

use crate::Settings;
use crate::engines::EnginePool;
use crate::engines::computer::Thinking;
use crate::games::Games;
use crate::http::Limits;
use crate::metrics::Metrics;
use crate::store::Store;
use crate::tournaments::Tournaments;

/// What every request and background task shares.
pub(crate) struct App {
    pub(crate) settings: Settings,
    pub(crate) share_url: Option<String>,
    pub(crate) store: Store,
    pub(crate) games: Games,
    pub(crate) tournaments: Tournaments,
    pub(crate) engines: EnginePool,
    pub(crate) thinking: Thinking,
    pub(crate) limits: Limits,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) stopping: watch::Sender<bool>,
}

impl App {
    /// The only clock that games see.
    pub(crate) fn now(&self) -> Timestamp {
        self.store.now()
    }

    pub(crate) fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    /// Resolves once the server has been told to stop.
    pub(crate) async fn stopped(&self) {
        // The sender is ours, so the channel cannot close.
        let _ = self.stopping.subscribe().wait_for(|&stopping| stopping).await;
    }
}
