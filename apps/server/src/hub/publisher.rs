use std::sync::Arc;

use super::topics::{Hub, Topic};
use crate::fault::Fault;
use crate::store::{Channel, Store, Subject, Write};

/// Commits writes, and then rings their channels on this server too.
#[derive(Clone)]
pub(crate) struct Publisher {
    pub(crate) store: Arc<Store>,
    pub(crate) hub: Arc<Hub>,
}

impl Publisher {
    pub(crate) fn topic(&self, channel: Channel) -> Arc<Topic> {
        self.hub.topic(Subject::Channel(channel))
    }

    pub(crate) async fn commit(&self, writes: Vec<Write>) -> Result<(), Fault> {
        let is_ring = |write: &&Write| matches!(write, Write::Ring(_));
        let rings: Vec<_> = writes.iter().filter(is_ring).filter_map(Write::news).collect();
        if rings.is_empty() {
            return Ok(self.store.commit(writes).await?);
        }
        let Publisher { store, hub } = self.clone();
        // In a task of its own, so that they ring even if the client hangs up.
        let committed = tokio::spawn(async move {
            store.commit(writes).await.map(|()| rings.iter().for_each(|ring| hub.announce(ring)))
        });
        Ok(committed.await.map_err(Fault::internal)??)
    }
}
