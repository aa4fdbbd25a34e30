//! What the server relies on in a store, tested on both.

use std::sync::Arc;

use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions};
use vorchess_table::Status;

use super::*;

/// Runs each test on a new database of each kind.
macro_rules! on_both_stores {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn sqlite() {
                let folder = tempfile::tempdir().unwrap();
                let file = super::Location::File(folder.path().join("games.db"));
                super::$test(super::Fixture::open(file).await).await;
            }

            #[tokio::test]
            #[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
            async fn postgres() {
                super::$test(super::Fixture::open(super::new_postgres().await).await).await;
            }
        }
    )*};
}

on_both_stores!(
    a_conflict_undoes_its_own_write_whole_and_spares_the_rest_of_its_group,
    a_tournament_is_replaced_only_by_its_next_version,
    writes_that_wait_together_share_a_commit,
    reads_that_wait_together_each_get_their_own_events,
    a_job_is_leased_once_until_the_lease_ends,
    the_job_for_a_games_end_outlasts_other_writes,
    only_a_time_without_servers_is_an_outage,
);

async fn new_postgres() -> Location {
    let cluster = std::env::var(xtask_postgres::SHARED_CLUSTER).expect("a cluster is given");
    let name = format!("test_{}", crate::secret::new_id());
    let options: PgConnectOptions = format!("{cluster}/postgres").parse().unwrap();
    let create = sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}")));
    create.execute(&mut options.connect().await.unwrap()).await.unwrap();
    Location::parse(Some(&format!("{cluster}/{name}"))).unwrap()
}

struct Fixture {
    store: Store,
    metrics: Arc<Metrics>,
}

impl Fixture {
    async fn open(location: Location) -> Fixture {
        let metrics = Arc::new(Metrics::new());
        let store = Store::open(&location, metrics.clone()).await.unwrap();
        store.resume().await.unwrap();
        Fixture { store, metrics }
    }
}

fn append(game: &str, seq: u32, body: &str) -> Append {
    Append {
        game: game.to_owned(),
        listing: Listing::default(),
        seq,
        events: vec![body.to_owned()],
        status: Status::Playing,
        at: 0,
        flag_at: None,
        computer_at: None,
        game_end_at: None,
        archive_at: None,
    }
}

fn event(game: &str, seq: u32, body: &str) -> Write {
    Write::Game(append(game, seq, body))
}

/// On a test's single thread, writes that are joined are all queued before the writer wakes.
async fn a_conflict_undoes_its_own_write_whole_and_spares_the_rest_of_its_group(
    Fixture { store, .. }: Fixture,
) {
    let untidy = "\"Zoë\" \\u0000 \\ ' 1";
    store.commit(vec![event("z", 1, untidy)]).await.unwrap();
    let results = tokio::join!(
        store.commit(vec![event("a", 1, "first")]),
        store.commit(vec![event("b", 1, "lost"), event("z", 1, "second")]),
        store.commit(vec![event("a", 1, "second")]),
        store.commit(vec![event("c", 1, "other")]),
    );
    use StoreError::Conflict;
    assert!(matches!(results, (Ok(()), Err(Conflict), Err(Conflict), Ok(()))), "{results:?}");
    for (game, log) in [("a", &["first"][..]), ("b", &[]), ("c", &["other"]), ("z", &[untidy])] {
        assert_eq!(store.read.events_after(game, 0).await.unwrap(), log);
        assert_eq!(store.read.listing(game).await.unwrap().is_none(), log.is_empty());
    }
}

async fn a_tournament_is_replaced_only_by_its_next_version(Fixture { store, .. }: Fixture) {
    let versions = [(1, true), (1, false), (2, true), (2, false), (4, false)];
    for (attempt, (seq, wins)) in versions.into_iter().enumerate() {
        let game = attempt.to_string();
        let version = Write::Tournament { id: "t".into(), seq, body: game.clone() };
        assert_eq!(store.commit(vec![event(&game, 1, ""), version]).await.is_ok(), wins);
        assert_eq!(store.read.listing(&game).await.unwrap().is_some(), wins);
    }
    let next = Write::Tournament { id: "t".into(), seq: 3, body: String::new() };
    assert!(store.commit(vec![next, event("0", 1, "taken")]).await.is_err());
    assert_eq!(store.read.tournament("t").await.unwrap(), Some((2, "2".to_owned())));
    let (game, tournament) = (Subject::Game("0".into()), Subject::Tournament("t".into()));
    let asked = [game.clone(), Subject::Game("1".into()), tournament.clone()];
    let news = [News { subject: game, seq: 1 }, News { subject: tournament, seq: 2 }];
    assert_eq!(store.read.news_of(&asked).await.unwrap(), news);
}

async fn writes_that_wait_together_share_a_commit(Fixture { store, metrics }: Fixture) {
    let write = |game| store.commit(vec![event(game, 1, "")]);
    tokio::try_join!(write("a"), write("b"), write("c")).unwrap();
    assert!(metrics.encode().unwrap().contains("vorchess_commit_writes_count 1\n"));
}

async fn reads_that_wait_together_each_get_their_own_events(Fixture { store, .. }: Fixture) {
    for write in [event("a", 1, "a1"), event("b", 1, "b1"), event("a", 2, "a2")] {
        store.commit(vec![write]).await.unwrap();
    }
    let asked = [("b", 0), ("a", 2), ("a", 0), ("none", 0), ("a", 1)];
    let logs = asked.map(|(game, seq)| store.read.events_after(game, seq));
    let logs = futures_util::future::try_join_all(logs).await.unwrap();
    assert_eq!(logs, [&["b1"][..], &[], &["a1", "a2"], &[], &["a2"]]);
}

async fn claim(store: &Store, kind: JobKind, now: Timestamp, limit: usize) -> String {
    let mut claimed = store.leases.claim(kind, now, limit).await.unwrap();
    claimed.sort();
    claimed.into_iter().map(|(id, _)| id).collect()
}

async fn a_job_is_leased_once_until_the_lease_ends(Fixture { store, .. }: Fixture) {
    let due = |game, at| Write::Game(Append { computer_at: Some(at), ..append(game, 1, "") });
    store.commit(vec![due("a", 20), due("b", 10), due("c", 30), event("d", 1, "")]).await.unwrap();
    let computers = |now, limit| claim(&store, JobKind::Computer, now, limit);
    assert_eq!(claim(&store, JobKind::Flag, 99, 9).await, "");
    assert_eq!(computers(9, 9).await, "");
    assert_eq!(computers(30, 1).await, "b");
    let (first, second) = tokio::join!(computers(30, 9), computers(30, 9));
    assert_eq!(first + &second, "ac");
    assert_eq!(computers(29 + LEASE_MS, 9).await, "");

    // One is done, one is still being worked on, and the holder of the third has died.
    store.commit(vec![event("a", 2, "")]).await.unwrap();
    store.leases.renew_computers(&["a".into(), "b".into()], 10 * LEASE_MS).await.unwrap();
    assert_eq!(computers(30 + LEASE_MS, 9).await, "c");
    assert_eq!(computers(10 * LEASE_MS, 9).await, "bc");
}

async fn the_job_for_a_games_end_outlasts_other_writes(Fixture { store, .. }: Fixture) {
    let job = |at| Write::GameEndJobs { games: vec!["a".into()], at };
    for write in [event("a", 1, ""), job(Some(10)), event("a", 2, "")] {
        store.commit(vec![write]).await.unwrap();
    }
    assert_eq!(store.leases.claim(JobKind::GameEnd, 10, 9).await.unwrap(), [("a".to_owned(), 2)]);
    store.commit(vec![job(None)]).await.unwrap();
    assert_eq!(claim(&store, JobKind::GameEnd, 10 * LEASE_MS, 9).await, "");
}

async fn only_a_time_without_servers_is_an_outage(Fixture { store, .. }: Fixture) {
    let running = Append { flag_at: Some(Timestamp::MAX), ..append("a", 1, "") };
    store.commit(vec![Write::Game(running)]).await.unwrap();
    let before_beat = store.now();
    store.uptime.beat().await.unwrap();
    let after_beat = store.now();
    tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    store.resume().await.unwrap();

    let outage = store.uptime.outage_after(after_beat).unwrap();
    assert!((before_beat - 5..after_beat + 5).contains(&outage.since), "{outage:?}");
    assert!(outage.until >= outage.since + 45, "{outage:?}");
    assert_eq!(store.uptime.outage_after(outage.until), None);
}
