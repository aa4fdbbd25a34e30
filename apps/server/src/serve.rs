//! Starting and stopping.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

use crate::app::App;
use crate::engines::EnginePool;
use crate::http::Limits;
use crate::metrics::Metrics;
use crate::store::{Listener, Location, Store, StoreResult};
use crate::{Error, Settings, address, housekeeping, http, log, peers};

/// How long requests in progress get to finish at shutdown.
const GRACE: Duration = Duration::from_secs(5);

/// Serves until Ctrl-C or SIGTERM. The first line on standard output gives the address.
pub fn run(settings: Settings) -> Result<(), Error> {
    let database = Location::parse(settings.database.as_deref())?;
    database.restrict_trust()?;
    log::start(&settings);
    // Each socket takes a descriptor, and a process often starts with room for a thousand.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let result = runtime.block_on(serve(settings, database));
    // A search still running has nobody to answer to.
    runtime.shutdown_background();
    result
}

async fn serve(settings: Settings, mut database: Location) -> Result<(), Error> {
    let stop = stop_signal()?;
    // The port comes first, so that a server started twice by mistake touches no data.
    let listener = TcpListener::bind(settings.listen).await;
    let listener = listener.map_err(|cause| Error::Listen { address: settings.listen, cause })?;
    let bound = listener.local_addr()?;

    database.probe().await?;
    let unusable = |why| database.unusable(why);
    let metrics = Arc::new(Metrics::new());
    let app = Arc::new(App {
        store: Store::open(&database, metrics.clone()).await.map_err(unusable)?,
        share_url: address::share_url(settings.public_url.as_deref(), bound),
        games: Default::default(),
        tournaments: Default::default(),
        engines: EnginePool::new(settings.engine_threads),
        thinking: Default::default(),
        limits: Limits::new(!settings.no_rate_limit),
        stopping: Default::default(),
        metrics,
        settings,
    });
    go_on_duty(&app, &database).await.map_err(unusable)?;
    let housekeeper = tokio::spawn(housekeeping::run(app.clone()));

    let url = address::local_url(bound);
    // Nobody need be reading.
    let _ = address::announce(&url, app.share_url.as_deref());
    tracing::info!(address = %bound, %database, "serving");
    if app.settings.open
        && let Err(error) = open::that_detached(&url)
    {
        tracing::warn!(%error, "cannot start a browser: open {url} yourself");
    }

    let server = tokio::spawn(http::serve(app.clone(), listener));
    stop.await;
    tracing::info!("stopping");
    app.stopping.send_replace(true);
    let drained = async {
        let _ = tokio::join!(server, housekeeper);
        while app.metrics.sockets.get() > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let _ = tokio::time::timeout(GRACE, drained).await;
    let _ = tokio::time::timeout(GRACE, app.store.close()).await;
    Ok(())
}

/// Joins the servers that are running, or else takes up the games where the last one left them.
async fn go_on_duty(app: &Arc<App>, database: &Location) -> StoreResult<()> {
    let Location::Postgres(address) = database else { return app.store.resume().await };
    let listener = Listener::connect(&address.options, &app.store).await?;
    app.store.beat().await?;
    tokio::spawn(peers::follow(app.clone(), address.options.clone(), listener));
    Ok(())
}

/// Listens from now on, though the future is awaited later.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
