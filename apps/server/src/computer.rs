//! Computer seats.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use vorchess_core::Game;
use vorchess_engine::{Engine, Host, Level, TimeBudget};
use vorchess_table::{Action, ComputerTask};

use crate::app::{App, now};
use crate::error::{ApiError, ApiResult};
use crate::games::{Held, LiveGame};
use crate::secret;

/// Engines are shared, so however much time a seat has, it takes no more than this.
const LONGEST_THOUGHT: Duration = Duration::from_secs(2);

/// Sets a task to serve the game's computer seats, if they have work and none is serving them.
pub(crate) fn wake(app: &Arc<App>, held: &Held) {
    let wanted = held.computer_task(now()).is_some() && !app.is_stopping();
    if !wanted || app.engines.require_room().is_err() {
        return;
    }
    if held.game.thinking.swap(true, Ordering::AcqRel) {
        return;
    }
    app.engines.begin_task();
    let (app, game) = (app.clone(), held.game.clone());
    tokio::spawn(async move {
        let result = serve(&app, &game).await;
        app.engines.end_task();
        game.thinking.store(false, Ordering::Release);
        // After a fault of the server's, housekeeping tries again at its slower pace.
        if !result.is_err_and(|error| error.status.is_server_error()) {
            app.visit(game.id.clone());
        }
    });
}

async fn serve(app: &Arc<App>, game: &LiveGame) -> ApiResult<()> {
    let asked = Instant::now();
    let thread = app.engines.thread().await?;
    let held = app.hold(&game.id).await?;
    let Some(task) = held.computer_task(now()) else { return Ok(()) };
    let (played, changes, pool) = (held.game().clone(), game.subscribe(), app.clone());
    drop(held);
    let search = tokio::task::spawn_blocking(move || {
        let mut host = Thought { began: Instant::now(), changes };
        pool.engines.with_engine(|engine| decide(engine, &played, &task, &mut host))
    });
    let action = search.await.map_err(ApiError::internal)?;
    let action = action.ok_or_else(|| ApiError::internal("the engine found no move"))?;
    drop(thread);

    let affordable_ms = task.time_left_ms.map_or(u32::MAX, |left| left / 60);
    let pause = Duration::from_millis(app.settings.computer_pause_ms.min(affordable_ms).into());
    tokio::time::sleep(pause.saturating_sub(asked.elapsed())).await;
    let held = app.hold(&game.id).await?;
    // Any change cuts a search short, also one that would not make its move stale.
    if held.seq() == task.seq {
        held.act(&[task.player], &action).await?;
    }
    Ok(())
}

struct Thought {
    began: Instant,
    changes: watch::Receiver<u32>,
}

impl Host for Thought {
    fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.elapsed() > LONGEST_THOUGHT || self.changes.has_changed().unwrap_or(true)
    }
}

fn decide(
    engine: &mut Engine,
    game: &Game,
    task: &ComputerTask,
    host: &mut Thought,
) -> Option<Action> {
    if task.draw_offered {
        return Some(task.answer_draw(engine.accepts_draw(game, task.player, host)));
    }
    let time = task.time_left_ms.map(|left| TimeBudget::Clock {
        remaining: Duration::from_millis(left.into()),
        increment: Duration::from_millis(task.increment_ms.into()),
        moves_to_go: None,
    });
    let level = Level::new(task.level)?;
    engine.choose(game, level, secret::luck().into(), time, host).map(|mv| task.play(mv))
}
