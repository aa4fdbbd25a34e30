//! The state's end of a connection to a server.

use std::sync::mpsc::{self, Sender};

use super::{Job, Shared, Signal, Ticket};
use crate::Link;

pub(super) struct Connection {
    pub(super) link: Link,
    pub(super) ticket: Ticket,
    pub(super) signals: Sender<Signal>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Close);
    }
}

impl Connection {
    pub(super) fn open(link: Link, name: Option<String>, shared: &mut Shared) -> Connection {
        let (signals, receiver) = mpsc::channel();
        let job = Job::Connect { link: link.clone(), name, signals: (signals.clone(), receiver) };
        let connection = Connection { link, ticket: shared.tasks.start(job), signals };
        connection.keep_seat(shared);
        connection
    }

    /// Remembers a seat, so that the public link leads back to it.
    pub(super) fn keep_seat(&self, shared: &mut Shared) {
        let kept = shared.store.keep_seat(&self.link);
        shared.report(kept);
    }
}
