//! Making large answers off the threads that serve players, and a budget for those on their way.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::{Serialize, Serializer};

use super::error::{ApiError, ApiResult};
use crate::client::Client;
use crate::fault::Fault;
use crate::metrics::Metrics;
use crate::work::background::{self, Caller};
use crate::work::{Counted, Lane, Room, Tally, Ticket, Turn, Urgency};

/// An answer of up to so many bytes is made at once, and is outside the budget.
pub(super) const SMALL: usize = 64 * 1024;
/// While an address has this many bytes unread, no large answer is begun for it.
const SHARE: usize = 32 << 20;
/// While all have this many unread, a large answer is refused.
const BUDGET: usize = 128 << 20;
const LONGEST_WAIT_FOR_READER: Duration = Duration::from_secs(10);
/// About how fast an answer is made.
const BYTES_A_MS: usize = 32 * 1024;
/// At most so many bytes of an answer come of each byte of a document, unless that is packed.
const DOCUMENT_GROWTH: usize = 64;

pub(crate) struct Answers {
    unread: Tally<Client>,
    /// Games and tournaments must not wait for somebody's import.
    views: Lane,
    documents: Lane,
    metrics: Arc<Metrics>,
}

/// JSON that is ready to be sent.
pub(super) struct JsonText(pub(super) Bytes);

/// Bytes that count against the budget for as long as they exist.
struct Unread {
    bytes: Bytes,
    _counted: Counted<Client>,
}

impl Answers {
    pub(crate) fn new(threads: usize, metrics: Arc<Metrics>) -> Answers {
        Answers {
            unread: Tally::default(),
            views: Lane::new(threads, Room { for_one_client: 2048, for_all: 8192 }),
            documents: Lane::new(threads, Room { for_one_client: 32, for_all: 64 }),
            metrics,
        }
    }

    /// Makes an answer of about `size` bytes about a game or a tournament.
    pub(super) async fn view<T: Send + 'static>(
        &self,
        client: Client,
        urgency: Urgency,
        size: usize,
        make: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        if size <= SMALL {
            return make();
        }
        let turn = self.turn(&self.views, client, urgency, size).await?;
        tokio::task::spawn_blocking(move || (make(), turn).0).await.map_err(Fault::internal)?
    }

    /// Works on a client's document of `length` bytes.
    pub(super) async fn document<T: Send + 'static>(
        &self,
        client: Client,
        length: usize,
        work: impl FnOnce(&Caller) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        let size = length * DOCUMENT_GROWTH;
        let turn = self.turn(&self.documents, client, Urgency::Awaited, size).await?;
        background::run(&self.metrics, move |caller| (work(caller), turn).0).await?
    }

    /// An address that is behind with its reading waits outside the lane, where it holds up nobody.
    async fn turn(
        &self,
        lane: &Lane,
        client: Client,
        urgency: Urgency,
        size: usize,
    ) -> ApiResult<Turn> {
        let cost = Duration::from_millis((size / BYTES_A_MS) as u64);
        let share = if size <= SMALL { usize::MAX } else { SHARE };
        loop {
            let read =
                tokio::time::timeout(LONGEST_WAIT_FOR_READER, self.unread.below(client, share));
            read.await.map_err(|_| ApiError::busy("this address has too many answers unread"))?;
            let turn = lane.enter(Ticket::new(client, cost, move || urgency)).await?;
            if self.unread.of(client) < share {
                return Ok(turn);
            }
        }
    }

    /// Counts an answer against the budget until it has been sent, or its connection has ended.
    pub(super) fn count(&self, client: Client, bytes: Bytes) -> ApiResult<Bytes> {
        if bytes.len() <= SMALL {
            return Ok(bytes);
        }
        // Not every large answer is foreseen, so an address is stopped here too.
        let admit = |own, all| match own < 2 * SHARE && all < BUDGET {
            true => Ok(()),
            false => Err(ApiError::busy("too many large answers are on their way; try again")),
        };
        let counted = self.unread.add(client, bytes.len(), admit)?;
        Ok(Bytes::from_owner(Unread { bytes, _counted: counted }))
    }

    pub(super) fn unread_bytes(&self) -> usize {
        self.unread.total()
    }
}

impl AsRef<[u8]> for Unread {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl JsonText {
    pub(super) fn of(value: &impl Serialize) -> ApiResult<JsonText> {
        JsonText::written(serde_json::to_vec(value))
    }

    pub(super) fn written(text: serde_json::Result<Vec<u8>>) -> ApiResult<JsonText> {
        Ok(JsonText::new(text.map_err(Fault::internal)?))
    }

    /// An array, of which each item is dropped once it is written.
    pub(super) fn list(items: impl Iterator<Item = impl Serialize>) -> ApiResult<JsonText> {
        let mut writer = serde_json::Serializer::new(Vec::new());
        writer.collect_seq(items).map_err(Fault::internal)?;
        Ok(JsonText::new(writer.into_inner()))
    }

    fn new(mut text: Vec<u8>) -> JsonText {
        if text.len() > SMALL {
            // The budget counts the length.
            text.shrink_to_fit();
        }
        JsonText(text.into())
    }
}

impl IntoResponse for JsonText {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

#[tokio::test]
async fn unread_answers_hold_up_their_own_address_and_stay_within_the_budget() {
    use futures_util::FutureExt;

    let answers = Answers::new(1, Arc::new(Metrics::new()));
    let [first, second, third] = [1, 2, 3].map(|last| Client::new([127, 0, 0, last].into()));
    let large = Bytes::from(vec![0; SHARE]);
    let count = |client| answers.count(client, large.clone()).ok();
    let turn =
        |client, size| Box::pin(answers.turn(&answers.views, client, Urgency::Awaited, size));

    let unread = [count(first).unwrap(), count(first).unwrap()];
    let mut held_up = turn(first, SMALL + 1);
    assert!(count(first).is_none() && (&mut held_up).now_or_never().is_none());
    assert!(turn(first, SMALL).now_or_never().is_some());
    assert!(turn(second, SMALL + 1).now_or_never().is_some());

    let _also_unread = [count(second).unwrap(), count(second).unwrap()];
    assert!(count(third).is_none() && answers.count(third, large.slice(..SMALL)).is_ok());
    drop(unread);
    assert!(held_up.await.is_ok() && count(third).is_some());
}
