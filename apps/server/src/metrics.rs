use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) requests: Family<[(&'static str, String); 2], Counter>,
    pub(crate) games_created: Counter,
    pub(crate) moves: Counter,
    pub(crate) games_in_memory: Gauge,
    pub(crate) sockets: Gauge,
    pub(crate) engine_tasks: Gauge,
    pub(crate) unread_bytes: Gauge,
    pub(crate) claims: Family<[(&'static str, &'static str); 1], Counter>,
    pub(crate) conflicts: Counter,
    pub(crate) failed_commits: Counter,
    pub(crate) commit_seconds: Histogram,
    pub(crate) commit_writes: Histogram,
}

impl Metrics {
    pub(crate) fn new() -> Metrics {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let histogram = |first| Histogram::new(exponential_buckets(first, 2.0, 12));
        let mut registry = Registry::with_prefix("vorchess");
        let r = &mut registry;
        Metrics {
            requests: add(r, "http_requests", "Requests by route and status", Family::default()),
            games_created: add(r, "games_created", "Games created", Counter::default()),
            moves: add(r, "moves", "Moves stored", Counter::default()),
            games_in_memory: add(r, "games_in_memory", "Games in memory", Gauge::default()),
            sockets: add(r, "sockets", "Open WebSockets", Gauge::default()),
            engine_tasks: add(r, "engine_tasks", "Computers thinking or queued", Gauge::default()),
            unread_bytes: add(r, "unread_bytes", "Large answers on their way", Gauge::default()),
            claims: add(r, "claims", "Jobs claimed from the database", Family::default()),
            conflicts: add(r, "conflicts", "Writes that lost a race", Counter::default()),
            failed_commits: add(r, "failed_commits", "Commits that failed", Counter::default()),
            commit_seconds: add(r, "commit_seconds", "Time for a commit", histogram(0.0005)),
            commit_writes: add(r, "commit_writes", "Writes in a commit", histogram(1.0)),
            registry,
        }
    }

    pub(crate) fn encode(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)?;
        Ok(text)
    }
}
