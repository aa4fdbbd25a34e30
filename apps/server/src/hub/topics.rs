use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::watch;

use crate::cache::Cache;
use crate::store::{News, Subject};

#[derive(Default)]
pub(crate) struct Hub(Cache<Subject, Topic>);

/// How far one subject has got.
#[derive(Default)]
pub(crate) struct Topic {
    /// The last `seq` known to be stored.
    seq: watch::Sender<u32>,
    followers: AtomicUsize,
}

/// A client that waits for changes.
pub(crate) struct Follower {
    topic: Arc<Topic>,
    seq: watch::Receiver<u32>,
    heard: u32,
}

impl Hub {
    pub(crate) fn topic(&self, subject: Subject) -> Arc<Topic> {
        self.0.get_or_insert(subject, Topic::default)
    }

    pub(crate) fn announce(&self, news: &News) {
        match (&news.subject, self.0.get(&news.subject)) {
            (Subject::Channel(_), Some(topic)) => topic.ring(),
            (_, Some(topic)) => topic.advance(news.seq),
            (_, None) => {}
        }
    }

    /// For when rings may have been missed.
    pub(super) fn ring_all(&self) {
        let channels = self.awaited().into_iter().filter(|it| matches!(it, Subject::Channel(_)));
        channels.for_each(|subject| self.announce(&News { subject, seq: 0 }));
    }

    /// The subjects for whose next change something is waiting.
    pub(super) fn awaited(&self) -> Vec<Subject> {
        self.0.keys_where(|topic| topic.seq.receiver_count() > 0)
    }

    pub(crate) fn forget_unused(&self) {
        self.0.evict(|_| true);
    }
}

impl Topic {
    pub(crate) fn seq(&self) -> u32 {
        *self.seq.borrow()
    }

    /// Raises the `seq`, and wakes those who wait if that is news.
    pub(crate) fn advance(&self, seq: u32) {
        self.seq.send_if_modified(|known| std::mem::replace(known, seq.max(*known)) < seq);
    }

    /// Wakes those who follow a channel.
    pub(crate) fn ring(&self) {
        self.seq.send_modify(|rings| *rings = rings.wrapping_add(1));
    }

    pub(crate) fn follow(self: &Arc<Topic>) -> Follower {
        self.followers.fetch_add(1, Ordering::Relaxed);
        Follower { topic: self.clone(), seq: self.seq.subscribe(), heard: 0 }
    }

    pub(crate) fn is_followed(&self) -> bool {
        self.followers.load(Ordering::Relaxed) > 0
    }

    /// Resolves once the subject is beyond `seq`. It is for the server's own waiting, and does not
    /// count as following.
    pub(crate) async fn passed(&self, seq: u32) {
        pass(&mut self.seq.subscribe(), seq).await;
    }
}

impl Follower {
    /// Resolves once a channel has rung since this last did, or since following began.
    pub(crate) async fn rung(&mut self) {
        let _ = self.seq.changed().await;
    }

    /// Resolves once the subject is beyond `seq`, and only once for each piece of news: a database
    /// that has been put back may never show what was heard of.
    pub(crate) async fn passed(&mut self, seq: u32) {
        self.heard = pass(&mut self.seq, seq.max(self.heard)).await;
    }
}

async fn pass(known: &mut watch::Receiver<u32>, seq: u32) -> u32 {
    // Its topic is borrowed or held meanwhile, so the channel cannot close.
    known.wait_for(|&known| known > seq).await.map_or(seq, |known| *known)
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.topic.followers.fetch_sub(1, Ordering::Relaxed);
    }
}

#[test]
fn news_only_raises_a_topic_and_a_followed_one_is_kept() {
    use futures_util::FutureExt;

    let (hub, subject) = (Hub::default(), Subject::Game("a".to_owned()));
    let mut follower = hub.topic(subject.clone()).follow();
    hub.forget_unused();
    [3, 2].map(|seq| News { subject: subject.clone(), seq }).iter().for_each(|it| hub.announce(it));
    assert!(follower.passed(2).now_or_never().is_some());
    assert!(follower.passed(2).now_or_never().is_none());
    assert_eq!(hub.awaited(), std::slice::from_ref(&subject));
    drop(follower);
    assert!(!hub.topic(subject).is_followed());
}
