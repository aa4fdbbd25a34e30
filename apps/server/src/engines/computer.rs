//! Computer seats.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use vorchess_engine::Host;
use vorchess_study::computer_action;
use vorchess_table::Table;

use super::{QUEUE_LENGTH, background};
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::games::{Held, LiveGame};
use crate::secret;

/// Engines are shared, so however much time a seat has, it takes no more than this.
const LONGEST_THOUGHT: Duration = Duration::from_secs(2);

/// The games whose computer seats a task is serving, and whose leases this server must renew.
#[derive(Default)]
pub(crate) struct Thinking(Mutex<HashSet<String>>);

impl Thinking {
    fn set(&self) -> MutexGuard<'_, HashSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn games(&self) -> Vec<String> {
        self.set().iter().cloned().collect()
    }
}

impl App {
    /// How many more games may wait here for an engine.
    pub(crate) fn room_for_computers(&self) -> usize {
        if self.is_stopping() { 0 } else { QUEUE_LENGTH.saturating_sub(self.engines.tasks()) }
    }
}

/// Sets a task to serve the computer seats of a game that this server has the lease on, unless one
/// is serving them. With no room for it, the lease runs out and any server may claim it.
pub(crate) fn wake(app: &Arc<App>, held: &Held) {
    let wanted = held.computer_task(app.now()).is_some() && app.room_for_computers() > 0;
    if !wanted || !app.thinking.set().insert(held.game.id.clone()) {
        return;
    }
    app.engines.begin_task();
    let (app, game, seq) = (app.clone(), held.game.clone(), held.seq());
    tokio::spawn(async move {
        let result = serve(&app, &game, seq).await;
        app.engines.end_task();
        app.thinking.set().remove(&game.id);
        // The next turn may be a computer's too. After a fault, it waits for the lease to run out.
        if !result.is_err_and(|error| error.status.is_server_error()) {
            let _ = Held::as_heard(&app, &game).await;
        }
    });
}

async fn serve(app: &Arc<App>, game: &Arc<LiveGame>, seq: u32) -> ApiResult<()> {
    let asked = Instant::now();
    let thread = app.engines.thread_for_game().await?;
    let held = Held::as_heard(app, game).await?;
    let task = held.computer_task(app.now()).filter(|task| task.seq == seq);
    let Some(task) = task else { return Ok(()) };
    let (played, changes, pool) = (held.game().clone(), game.subscribe(), app.clone());
    drop(held);
    let search = background::run(app, move || {
        let mut host = Thought { began: Instant::now(), changes, seq };
        pool.engines.with_engine(|engine| {
            computer_action(engine, &played, &task, secret::luck().into(), &mut host)
        })
    });
    let action = search.await?;
    let action = action.ok_or_else(|| ApiError::internal("the engine found no move"))?;
    drop(thread);

    let pause = Duration::from_millis(task.pause_ms(app.settings.computer_pause_ms).into());
    tokio::time::sleep(pause.saturating_sub(asked.elapsed())).await;
    // Any change cuts a search short, also one that would not make its move stale.
    let play = |table: &Table, now| {
        (table.seq() == seq).then(|| table.decide(&[task.player], &action, now)).transpose()
    };
    Held::as_heard(app, game).await?.change(play).await.map(drop)
}

struct Thought {
    began: Instant,
    changes: watch::Receiver<u32>,
    seq: u32,
}

impl Host for Thought {
    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    fn should_stop(&self) -> bool {
        background::let_others_run();
        self.elapsed() > LONGEST_THOUGHT || *self.changes.borrow() > self.seq
    }
}
