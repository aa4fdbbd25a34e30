//! What the server does unasked. The database says what is due, so no game has to stay in memory
//! for its flag to fall, and the death of a server forgets nothing.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::MissedTickBehavior;

use crate::app::App;
use crate::store::{Duty, LEASE_MS, StoreResult};

const TICK: Duration = Duration::from_millis(250);
const BEAT: Duration = Duration::from_secs(1);
/// The most flags, or tournament games, that one server takes on in a tick.
const CLAIMED_AT_ONCE: usize = 512;

/// Runs until the server stops.
pub(crate) async fn run(app: Arc<App>) {
    tokio::join!(
        repeat(&app, BEAT, "record that the server is up", || beat(&app)),
        repeat(&app, TICK, "claim the work that is due", || claim_duties(&app)),
    );
    // The other servers need not wait for the leases to end.
    let _ = app.store.renew_computers(&app.thinking.games(), app.now()).await;
}

/// Does a chore again and again until the server stops. A run of failures is logged once.
pub(crate) async fn repeat<F: Future<Output = StoreResult<()>>>(
    app: &App,
    period: Duration,
    what: &str,
    chore: impl Fn() -> F,
) {
    let (mut ticks, mut was_failing) = (tokio::time::interval(period), false);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            biased;
            () = app.stopped() => return,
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
            ticks.reset_after(TICK);
        }
    }
}

async fn beat(app: &App) -> StoreResult<()> {
    app.games.evict(app.now());
    app.limits.forget_idle_clients();
    app.store.beat().await?;
    app.store.renew_computers(&app.thinking.games(), app.now() + LEASE_MS).await
}

async fn claim_duties(app: &Arc<App>) -> StoreResult<()> {
    for (id, _) in claim(app, Duty::Flag, CLAIMED_AT_ONCE).await? {
        let app = app.clone();
        tokio::spawn(async move { app.hold(&id).await.map(drop) });
    }
    for (id, seq) in claim(app, Duty::Computer, app.room_for_computers()).await? {
        app.serve_computers(id, seq);
    }
    for (id, _) in claim(app, Duty::Tournament, CLAIMED_AT_ONCE).await? {
        app.settle_in_background(id);
    }
    Ok(())
}

async fn claim(app: &App, duty: Duty, limit: usize) -> StoreResult<Vec<(String, u32)>> {
    if limit == 0 {
        return Ok(Vec::new());
    }
    let claimed = app.store.claim(duty, app.now(), limit).await?;
    app.metrics.claims.get_or_create(&[("duty", duty.name())]).inc_by(claimed.len() as u64);
    Ok(claimed)
}
