//! Putting the parts together, starting and stopping.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use crate::accounts::Accounts;
use crate::archive::Archive;
use crate::company::Companies;
use crate::engines::{self, Computers, EnginePool};
use crate::error::Error;
use crate::fault::Fault;
use crate::games::Games;
use crate::http::{self, Answers, App, Limits};
use crate::hub::{Hub, Peers, Publisher};
use crate::jobs::Jobs;
use crate::lobby::{Board, Challenges, Seeks};
use crate::metrics::Metrics;
use crate::presence::Presence;
use crate::settings::Settings;
use crate::shutdown::Shutdown;
use crate::store::{Location, Store, StoreResult};
use crate::tournaments::Tournaments;
use crate::{address, log};

/// How long requests in progress get to finish at shutdown.
const GRACE: Duration = Duration::from_secs(5);
const BEAT: Duration = Duration::from_secs(1);
const HOUR: Duration = Duration::from_secs(3_600);
const MOST_THREADS: usize = 128;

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
    let listener = http::listen(settings.listen);
    let listener = listener.map_err(|cause| Error::Listen { address: settings.listen, cause })?;
    let bound = listener.local_addr()?;

    database.probe().await?;
    let started = start(settings, &database, bound).await;
    let (app, mut tasks) = started.map_err(|why| database.unusable(why))?;

    let url = address::local_url(bound);
    // Nobody need be reading.
    let _ = address::announce(&url, app.share_url.as_deref());
    tracing::info!(address = %bound, %database, "serving");
    if app.settings.open
        && let Err(error) = open::that_detached(&url)
    {
        tracing::warn!(%error, "cannot start a browser: open {url} yourself");
    }

    tasks.spawn(http::serve(app.clone(), listener));
    stop.await;
    tracing::info!("stopping");
    app.shutdown.begin();
    let drained = async {
        while tasks.join_next().await.is_some() {}
        while app.metrics.sockets.get() > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let _ = tokio::time::timeout(GRACE, drained).await;
    let _ = tokio::time::timeout(GRACE, app.store.close()).await;
    Ok(())
}

/// Makes each part from those below it, and sets going the tasks that run until the server stops.
async fn start(
    settings: Settings,
    database: &Location,
    bound: SocketAddr,
) -> StoreResult<(Arc<App>, JoinSet<()>)> {
    let (metrics, shutdown) = (Arc::new(Metrics::new()), Shutdown::default());
    let store = Arc::new(Store::open(database, metrics.clone()).await?);
    let hub = Arc::new(Hub::default());
    if let Location::Postgres(address) = database {
        let database = address.options.clone();
        Peers { hub: hub.clone(), store: store.clone(), database }.join(shutdown.clone()).await?;
    } else {
        store.resume().await?;
    }
    let jobs = Arc::new(Jobs::new(store.clone(), metrics.clone(), shutdown.clone()));
    let games = Arc::new(Games::new(store.clone(), hub.clone(), jobs.clone(), metrics.clone()));
    let tournaments = Tournaments::new(store.clone(), hub.clone(), jobs.clone(), games.clone());

    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads =
        settings.engine_threads.map_or(cores - 1, NonZeroUsize::get).clamp(1, MOST_THREADS);
    let endgames = settings.endgames.clone().or_else(|| database.folder());
    let tablebase = engines::tablebase(endgames.as_deref().filter(|_| !settings.no_endgames));
    let engines = Arc::new(EnginePool::new(threads, tablebase, metrics.clone()));
    let pause_ms = settings.computer_pause_ms;
    let computers =
        Computers::new(engines.clone(), games.clone(), hub.clone(), jobs.clone(), pause_ms);

    let publisher = Publisher { store: store.clone(), hub: hub.clone() };
    let accounts =
        Arc::new(Accounts::new(publisher.clone(), metrics.clone(), !settings.no_rate_limit));
    let presence = Arc::new(Presence::new(publisher.clone()));
    let seeks = Seeks::new(&presence.node, publisher.clone(), accounts.clone(), games.clone());
    let companies = Companies::new(
        publisher.clone(),
        accounts.clone(),
        games.clone(),
        presence.clone(),
        !settings.no_chat,
    );

    let app = Arc::new(App {
        archive: Arc::new(Archive::new(publisher.clone(), games.clone(), jobs.clone())),
        board: Arc::new(Board::new(publisher.clone(), presence.clone())),
        challenges: Challenges {
            publisher: publisher.clone(),
            accounts: accounts.clone(),
            games: games.clone(),
        },
        seeks: Arc::new(seeks),
        share_url: address::share_url(settings.public_url.as_deref(), bound),
        limits: Limits::new(!settings.no_rate_limit, metrics.sockets.clone()),
        answers: Answers::new(threads, metrics.clone()),
        tournaments: Arc::new(tournaments),
        computers: Arc::new(computers),
        settings,
        store,
        publisher,
        accounts,
        presence,
        companies,
        games,
        engines,
        metrics,
        shutdown,
    });
    let mut tasks = JoinSet::new();
    tasks.spawn(app.games.clone().run());
    tasks.spawn(app.tournaments.clone().run());
    tasks.spawn(app.computers.clone().run());
    tasks.spawn(app.archive.clone().run());
    tasks.spawn(app.presence.clone().run(app.shutdown.clone()));
    tasks.spawn(app.board.clone().run(app.shutdown.clone()));
    tokio::spawn(app.seeks.clone().run());
    tasks.spawn(async move { jobs.keep_leases().await });
    tasks.spawn(keep_house(app.clone(), hub));
    Ok((app, tasks))
}

async fn keep_house(app: Arc<App>, hub: Arc<Hub>) {
    let forget = || async {
        app.games.forget_idle();
        app.tournaments.forget_idle();
        app.companies.forget_idle();
        app.limits.forget_idle_clients();
        hub.forget_unused();
        Ok::<(), Infallible>(())
    };
    let prune = || async {
        app.challenges.forget_lapsed().await?;
        if let Some(days) = app.settings.prune_after {
            let games = app.archive.prune(days.get()).await?;
            tracing::info!(games, "pruned abandoned games");
        }
        Ok::<(), Fault>(())
    };
    tokio::join!(
        app.shutdown.repeat(HOUR, "clear away what is old", prune),
        app.shutdown.repeat(BEAT, "record that the server is up", || app.store.uptime.beat()),
        app.shutdown.repeat(BEAT, "forget what is idle", forget),
    );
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

/// Closing its window is how most people on Windows stop the server.
#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
