//! Following a tournament. However many follow it, a change is read once.

use std::collections::HashMap;
use std::sync::{Arc, MutexGuard, PoisonError, Weak};

use tokio::sync::{Mutex, watch};

use super::{Snapshot, Tournaments};
use crate::api_error::ApiResult;
use crate::app::App;

/// What the followers of one tournament share.
pub(crate) struct Feed {
    id: String,
    /// The last `seq` known to be stored.
    seq: watch::Sender<u32>,
    latest: Mutex<Option<Arc<Snapshot>>>,
}

impl Feed {
    pub(crate) fn subscribe(&self) -> watch::Receiver<u32> {
        self.seq.subscribe()
    }

    pub(crate) async fn latest(&self, app: &Arc<App>) -> ApiResult<Arc<Snapshot>> {
        let mut latest = self.latest.lock().await;
        if let Some(known) =
            latest.as_ref().filter(|known| known.tournament.seq >= *self.seq.borrow())
        {
            return Ok(known.clone());
        }
        Ok(latest.insert(Snapshot::new(app.tournament(&self.id).await?)).clone())
    }
}

impl Tournaments {
    fn feeds(&self) -> MutexGuard<'_, HashMap<String, Weak<Feed>>> {
        self.feeds.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn feed(&self, id: &str) -> Arc<Feed> {
        let mut feeds = self.feeds();
        feeds.get(id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let (seq, latest) = Default::default();
            let feed = Arc::new(Feed { id: id.to_owned(), seq, latest });
            feeds.retain(|_, feed| feed.strong_count() > 0);
            feeds.insert(id.to_owned(), Arc::downgrade(&feed));
            feed
        })
    }

    pub(crate) fn followed(&self) -> Vec<String> {
        let feeds = self.feeds();
        feeds.iter().filter(|(_, feed)| feed.strong_count() > 0).map(|(id, _)| id.clone()).collect()
    }

    /// Takes note that a tournament has reached `seq`, whoever wrote it.
    pub(crate) fn heard_of(&self, id: &str, seq: u32) {
        if let Some(feed) = self.feeds().get(id).and_then(Weak::upgrade) {
            crate::games::advance(&feed.seq, seq);
        }
    }
}
