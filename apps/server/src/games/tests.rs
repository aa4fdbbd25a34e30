use std::time::Duration;

use vorchess_core::{Player, Position, Variant};
use vorchess_table::{Action, Occupant, Table, Terms, TimeControl};

use super::*;
use crate::store::{Listing, Location};

const CLOCK_MS: u32 = 1_000;
const BOTH: [Player; 2] = [Player::White, Player::Black];

fn play(text: &str) -> Action {
    Action::Move { text: text.to_owned(), seq: None }
}

/// A game in which White's clock starts at the time given.
async fn running_game(folder: &tempfile::TempDir) -> (Arc<LiveGame>, Timestamp) {
    let (file, metrics) =
        (Location::File(folder.path().join("games.db")), Arc::new(Metrics::new()));
    let store = Arc::new(Store::open(&file, metrics.clone()).await.unwrap());
    store.resume().await.unwrap();
    let beating = store.clone();
    tokio::spawn(async move {
        while beating.uptime.beat().await.is_ok() {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    });
    let jobs = Arc::new(Jobs::new(store.clone(), metrics.clone(), Default::default()));
    let games = Games::new(store, Arc::default(), jobs, metrics);

    let clock = TimeControl::Increment { initial_ms: CLOCK_MS, increment_ms: 0 };
    let (terms, now) = (Terms::new(Position::new(Variant::Chess), clock), games.now());
    let seats = BOTH.map(|player| (player, Occupant::human("Ann").unwrap()));
    let (mut table, mut log) = Table::with_seats(terms, seats, now).unwrap();
    log.extend(["e4", "e5"].map(|text| table.act(&BOTH, &play(text), now).unwrap()));
    let opening = Opening { id: "a".to_owned(), listing: Listing::default(), table, log };
    games.create(vec![opening], Vec::new(), Client::UNKNOWN).await.unwrap();
    (games.find("a").await.unwrap(), now)
}

#[tokio::test]
async fn a_move_is_timed_when_it_arrives_and_its_wait_is_on_no_clock() {
    let folder = tempfile::tempdir().unwrap();
    let (game, started) = running_game(&folder).await;
    let _arrival = game.note_arrival(started + 100);
    tokio::time::sleep(Duration::from_millis(u64::from(CLOCK_MS) + 200)).await;

    // The reader came after the deadline, lets no flag fall, and still has its table afterwards.
    let read = game.read().await.unwrap();
    let held = Held::current(&game).await.unwrap();
    let table = held.act(Client::UNKNOWN, &BOTH, &play("d4"), 0).await.unwrap().release();
    assert_eq!([&read, &table].map(|it| it.game().plies().len()), [2, 3]);
    assert_eq!(table.time_left_ms(Player::White, started), Some(CLOCK_MS - 100));
    assert!(table.deadline() > Some(started + 2 * u64::from(CLOCK_MS)));
}
