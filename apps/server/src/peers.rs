//! Keeping up with the other servers on a database.
//!
//! News, a new listener and a slow poll all do the same: they raise the `seq` that a game or a
//! tournament is known to have reached, and whoever waits for it then reads on from their own.

use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;

use crate::app::App;
use crate::housekeeping::repeat;
use crate::store::{Listener, News, StoreResult};

const POLL: Duration = Duration::from_secs(5);
const RECONNECT: Duration = Duration::from_millis(250);

/// Runs until the server stops.
pub(crate) async fn follow(app: Arc<App>, database: PgConnectOptions, listener: Listener) {
    tokio::select! {
        () = repeat(&app, POLL, "look for the other servers' changes", || poll(&app)) => {}
        () = listen(&app, &database, listener) => {}
    }
}

async fn listen(app: &App, database: &PgConnectOptions, mut listener: Listener) {
    loop {
        match listener.next().await {
            Ok(news) => news.into_iter().for_each(|news| hear(app, news)),
            Err(error) => {
                tracing::warn!(%error, "stopped hearing from the other servers");
                drop(listener);
                listener = reconnect(app, database).await;
                tracing::info!("hearing from the other servers again");
                // If this fails, the slow poll makes up for it.
                let _ = poll(app).await;
            }
        }
    }
}

async fn reconnect(app: &App, database: &PgConnectOptions) -> Listener {
    loop {
        tokio::time::sleep(RECONNECT).await;
        if let Ok(listener) = Listener::connect(database, &app.store).await {
            return listener;
        }
    }
}

fn hear(app: &App, news: News) {
    match news {
        News::Game(id, seq) => app.games.heard_of(&id, seq),
        News::Tournament(id, seq) => app.tournaments.heard_of(&id, seq),
    }
}

async fn poll(app: &App) -> StoreResult<()> {
    let news = app.store.news_of(&app.games.watched(), &app.tournaments.followed()).await?;
    news.into_iter().for_each(|news| hear(app, news));
    Ok(())
}
