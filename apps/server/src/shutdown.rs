//! The signal to stop, and chores that go on until then.

use std::fmt::Display;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::MissedTickBehavior;

const RETRY: Duration = Duration::from_millis(250);

#[derive(Clone, Default)]
pub(crate) struct Shutdown(watch::Sender<bool>);

impl Shutdown {
    pub(crate) fn begin(&self) {
        self.0.send_replace(true);
    }

    pub(crate) fn has_begun(&self) -> bool {
        *self.0.borrow()
    }

    /// Resolves once the server has been told to stop.
    pub(crate) async fn begun(&self) {
        // The sender is ours, so the channel cannot close.
        let _ = self.0.subscribe().wait_for(|&stopping| stopping).await;
    }

    /// Does a chore again and again until the server stops. A run of failures is logged once.
    pub(crate) async fn repeat<F: Future<Output = Result<(), impl Display>>>(
        &self,
        period: Duration,
        what: &str,
        chore: impl Fn() -> F,
    ) {
        let (mut ticks, mut was_failing) = (tokio::time::interval(period), false);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                () = self.begun() => return,
                _ = ticks.tick() => {}
            }
            let result = chore().await;
            match &result {
                Err(error) if !was_failing => tracing::error!(%error, "cannot {what}"),
                Ok(()) if was_failing => tracing::info!("can {what} again"),
                _ => {}
            }
            was_failing = result.is_err();
            if was_failing {
                ticks.reset_after(RETRY);
            }
        }
    }
}
