//! Requests and sockets that outlast a server's restart.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, miette};
use serde::de::DeserializeOwned;
use vorchess_client::{News, Remote, Socket, Trouble, keep_trying};

use crate::output::note;

/// Tells of each trouble, unless it is the same as the last within a minute.
fn complainer() -> impl FnMut(String) {
    let mut last: Option<(String, Instant)> = None;
    move |why| {
        if last.as_ref().is_none_or(|(said, at)| *said != why || at.elapsed().as_secs() >= 60) {
            note!("Trying again: {why}");
            last = Some((why, Instant::now()));
        }
    }
}

/// Makes a request until the server has answered it.
pub(super) fn insist<T>(request: impl FnMut() -> Result<T, Trouble>) -> Result<T> {
    let (_never_closed, signals) = Remote::pair();
    let answer = keep_trying(&signals, complainer(), request).into_diagnostic()?;
    answer.ok_or_else(|| miette!("the request was given up"))
}

/// A socket that is opened again whenever it breaks, until this is dropped.
pub(super) struct Connection<M> {
    pub(super) remote: Remote,
    messages: Receiver<Result<(M, Instant), Trouble>>,
}

impl<M: DeserializeOwned + Send + 'static> Connection<M> {
    pub(super) fn open(open: impl Fn() -> Result<Socket, Trouble> + Send + 'static) -> Self {
        let ((remote, signals), (sender, messages)) = (Remote::pair(), mpsc::channel());
        thread::spawn(move || {
            let relay = |news| {
                if let News::Message(message) = news {
                    let _ = sender.send(Ok((message, Instant::now())));
                }
            };
            let ended = keep_trying(&signals, complainer(), || open()?.converse(&signals, relay));
            let _ = ended.map_err(|trouble| sender.send(Err(trouble)));
        });
        Connection { remote, messages }
    }

    /// The next message and when it came, unless none comes within `patience`.
    pub(super) fn next(&self, patience: Duration) -> Result<Option<(M, Instant)>> {
        match self.messages.recv_timeout(patience) {
            Ok(message) => message.map(Some).into_diagnostic(),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(miette!("the connection has ended")),
        }
    }
}
