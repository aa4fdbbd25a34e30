//! What the server does unasked. The database says what is due, so no game has to stay in memory
//! for its flag to fall, and a restart forgets nothing.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::MissedTickBehavior;
use vorchess_table::Timestamp;

use crate::app::{App, now};
use crate::engines;
use crate::error::ApiResult;
use crate::store::{StoreError, Write};

const TICK: Duration = Duration::from_millis(250);
/// A longer wait means that the machine was suspended, which is downtime too.
const LONGEST_TICK_MS: u64 = 5_000;
const TICKS_PER_ROUND: u32 = 4;
/// How far back each round looks for the writes of other servers: several rounds, as a write is
/// stamped before it commits.
const LOOK_BACK_MS: u64 = 5_000;
const FORGIVEN_AT_ONCE: usize = 256;

/// Takes the time since a server last ran off every running clock.
pub(crate) async fn resume(app: &Arc<App>) -> Result<(), StoreError> {
    async fn forgive(app: Arc<App>, id: String, since: Timestamp) -> ApiResult<()> {
        let held = app.hold_as_stored(&id).await?;
        match held.interruption(since, now()) {
            Some(event) => held.commit(event).await.map(drop),
            None => Ok(()),
        }
    }
    let since = app.store.heartbeat().await?;
    for games in app.store.games_due(Timestamp::MAX).await?.chunks(FORGIVEN_AT_ONCE) {
        let tasks: JoinSet<_> =
            games.iter().map(|id| forgive(app.clone(), id.clone(), since)).collect();
        // A damaged game has logged why, and must not keep the others from being served.
        let mut errors = tasks.join_all().await.into_iter().filter_map(Result::err);
        if errors.any(|error| error.is_passing()) {
            return Err(StoreError::Failed("the clocks could not be restarted".to_owned()));
        }
    }
    Ok(())
}

pub(crate) async fn run(app: Arc<App>) {
    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    for tick in (0..TICKS_PER_ROUND).cycle() {
        let dozed_off = now();
        tokio::select! {
            _ = ticks.tick() => {}
            () = app.stopped() => return,
        }
        let slept = now().saturating_sub(dozed_off) > LONGEST_TICK_MS;
        let mut result = if slept { resume(&app).await } else { drop_flags(&app).await };
        if tick == 0 {
            result = result.and(round(&app).await);
        }
        if let Err(error) = result {
            tracing::error!(%error, "housekeeping failed");
        }
    }
}

async fn drop_flags(app: &Arc<App>) -> Result<(), StoreError> {
    let drop_flag = |id: String| {
        let app = app.clone();
        async move { app.hold(&id).await.map(drop) }
    };
    let tasks: JoinSet<_> = app.store.games_due(now()).await?.into_iter().map(drop_flag).collect();
    tasks.join_all().await;
    Ok(())
}

async fn round(app: &Arc<App>) -> Result<(), StoreError> {
    app.games.evict(now());
    app.limits.forget_idle_clients();
    for (id, seq) in app.store.games_changed(now().saturating_sub(LOOK_BACK_MS)).await? {
        app.games.heard_of(&id, seq);
    }
    for id in app.store.games_for_computers(engines::QUEUE_LENGTH).await? {
        app.visit(id);
    }
    app.store.commit(vec![Write::Heartbeat(now())]).await
}
