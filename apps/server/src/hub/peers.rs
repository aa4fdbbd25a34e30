//! Hearing of what the other servers on a database write: by their news, by a look whenever the
//! listener is new, and by a slow poll.

use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;

use super::topics::Hub;
use crate::shutdown::Shutdown;
use crate::store::{Listener, Store, StoreResult};

const POLL: Duration = Duration::from_secs(5);
const RECONNECT: Duration = Duration::from_millis(250);

pub(crate) struct Peers {
    pub(crate) hub: Arc<Hub>,
    pub(crate) store: Arc<Store>,
    pub(crate) database: PgConnectOptions,
}

impl Peers {
    /// Joins the other servers, and follows them in the background until this one stops.
    pub(crate) async fn join(self, shutdown: Shutdown) -> StoreResult<()> {
        let listener = self.connect().await?;
        self.store.uptime.beat().await?;
        tokio::spawn(async move {
            tokio::select! {
                () = shutdown.repeat(POLL, "look for the other servers' changes", || self.poll()) => {}
                () = self.listen(listener) => {}
            }
        });
        Ok(())
    }

    async fn connect(&self) -> StoreResult<Listener> {
        Listener::connect(&self.database, self.store.resume()).await
    }

    async fn listen(&self, mut listener: Listener) {
        loop {
            match listener.next().await {
                Ok(news) => news.iter().for_each(|news| self.hub.announce(news)),
                Err(error) => {
                    tracing::warn!(%error, "stopped hearing from the other servers");
                    drop(listener);
                    listener = self.reconnect().await;
                    tracing::info!("hearing from the other servers again");
                    self.hub.ring_all();
                    // If this fails, the slow poll makes up for it.
                    let _ = self.poll().await;
                }
            }
        }
    }

    async fn reconnect(&self) -> Listener {
        loop {
            tokio::time::sleep(RECONNECT).await;
            if let Ok(listener) = self.connect().await {
                return listener;
            }
        }
    }

    async fn poll(&self) -> StoreResult<()> {
        let news = self.store.read.news_of(&self.hub.awaited()).await?;
        news.iter().for_each(|news| self.hub.announce(news));
        Ok(())
    }
}
