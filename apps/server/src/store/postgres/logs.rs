//! The task that reads the ends of logs. Among several servers nearly every move is read by
//! another, so the reads that queue up during one query share the next.

use sqlx::PgPool;
use tokio::sync::{mpsc, oneshot};

use crate::store::connection::in_time;
use crate::store::error::{StoreError, StoreResult};

const QUEUE_LENGTH: usize = 16_384;
const LARGEST_GROUP: usize = 512;

struct Request {
    game: String,
    after: u32,
    done: oneshot::Sender<StoreResult<Vec<String>>>,
}

pub(in crate::store) struct LogReader(mpsc::Sender<Request>);

impl LogReader {
    pub(in crate::store) fn start(pool: PgPool) -> LogReader {
        let (queue, requests) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(run(pool, requests));
        LogReader(queue)
    }

    /// The query begins after the call, so it sees all that was committed before.
    pub(in crate::store) async fn read(&self, game: &str, after: u32) -> StoreResult<Vec<String>> {
        let (done, result) = oneshot::channel();
        let request = Request { game: game.to_owned(), after, done };
        self.0.try_send(request).map_err(|_| StoreError::Busy)?;
        result.await.map_err(|_| StoreError::failed("the reader has stopped"))?
    }
}

async fn run(pool: PgPool, mut requests: mpsc::Receiver<Request>) {
    let mut group = Vec::new();
    while requests.recv_many(&mut group, LARGEST_GROUP).await > 0 {
        match read(&pool, &group).await {
            Ok(logs) => group.drain(..).zip(logs).for_each(|(to, log)| drop(to.done.send(Ok(log)))),
            Err(error) => group.drain(..).for_each(|to| drop(to.done.send(Err(error.clone())))),
        }
    }
}

async fn read(pool: &PgPool, group: &[Request]) -> StoreResult<Vec<Vec<String>>> {
    let sql = "
        SELECT ARRAY(SELECT body FROM events WHERE game = asked.id AND seq > asked.known ORDER BY seq)
        FROM unnest($1, $2) WITH ORDINALITY AS asked (id, known, place) ORDER BY place";
    let games: Vec<&str> = group.iter().map(|request| &*request.game).collect();
    let known: Vec<i64> = group.iter().map(|request| request.after.into()).collect();
    let mut connection = pool.acquire().await?;
    let logs = in_time(sqlx::query_scalar(sql).bind(games).bind(known).fetch_all(&mut *connection));
    logs.await.inspect_err(|_| connection.close_on_drop())
}
