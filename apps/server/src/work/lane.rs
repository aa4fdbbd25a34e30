//! A fair queue for a few threads.
//!
//! The most urgent work goes first. Among equals it is that whose client would have had the least
//! time lately, this work included: so each address has its share, and cheap work passes dear.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::client::Client;
use crate::fault::Fault;

/// The time that a client has had counts half after so long.
const HALF_LIFE: Duration = Duration::from_secs(10);

/// The most urgent is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Urgency {
    /// A person waits for it.
    Awaited,
    /// Somebody looks on.
    Watched,
    Unwatched,
}

/// Work that wants a turn.
pub(crate) struct Ticket {
    client: Client,
    /// About how long it will take.
    cost: Duration,
    /// Asked whenever a turn is given out, since watchers come and go.
    urgency: Box<dyn Fn() -> Urgency + Send>,
}

impl Ticket {
    pub(crate) fn new(
        client: Client,
        cost: Duration,
        urgency: impl Fn() -> Urgency + Send + 'static,
    ) -> Ticket {
        Ticket { client, cost, urgency: Box::new(urgency) }
    }

    pub(crate) fn awaited(client: Client, cost: Duration) -> Ticket {
        Ticket::new(client, cost, || Urgency::Awaited)
    }
}

/// How many may wait.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub(crate) for_one_client: usize,
    pub(crate) for_all: usize,
}

impl Room {
    /// For work that is bounded before it comes.
    pub(crate) const UNLIMITED: Room = Room { for_one_client: usize::MAX, for_all: usize::MAX };
}

pub(crate) struct Lane {
    queue: Arc<Mutex<Queue>>,
    room: Room,
}

struct Queue {
    free_threads: usize,
    /// In order of arrival.
    waiting: Vec<(Ticket, oneshot::Sender<Turn>)>,
    used: HashMap<Client, Duration>,
    halved_at: Instant,
}

/// The right to keep one thread busy.
pub(crate) struct Turn {
    queue: Arc<Mutex<Queue>>,
    client: Client,
    began: Instant,
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lane {
    pub(crate) fn new(threads: usize, room: Room) -> Lane {
        let (waiting, used) = Default::default();
        let queue = Queue { free_threads: threads, waiting, used, halved_at: Instant::now() };
        Lane { queue: Arc::new(Mutex::new(queue)), room }
    }

    /// Waits for a turn. Dropping the future gives up the place.
    pub(crate) async fn enter(&self, ticket: Ticket) -> Result<Turn, Fault> {
        let (give, turn) = oneshot::channel();
        {
            let mut queue = lock(&self.queue);
            if queue.free_threads > 0 {
                queue.free_threads -= 1;
                return Ok(Turn::begin(&self.queue, ticket.client));
            }
            queue.forget_those_who_left();
            let own = queue.waiting.iter().filter(|(other, _)| other.client == ticket.client);
            if own.count() >= self.room.for_one_client || queue.waiting.len() >= self.room.for_all {
                return Err(Fault::Overloaded);
            }
            queue.waiting.push((ticket, give));
        }
        turn.await.map_err(Fault::internal)
    }
}

impl Queue {
    fn forget_those_who_left(&mut self) {
        self.waiting.retain(|(_, give)| !give.is_closed());
    }

    fn charge(&mut self, client: Client, time: Duration) {
        let halvings = self.halved_at.elapsed().as_secs() / HALF_LIFE.as_secs();
        if halvings > 0 {
            self.halved_at = Instant::now();
            self.used.values_mut().for_each(|used| *used /= 1 << halvings.min(31));
            self.used.retain(|_, used| used.as_millis() > 0);
        }
        *self.used.entry(client).or_default() += time;
    }

    fn take_next(&mut self) -> Option<(Ticket, oneshot::Sender<Turn>)> {
        self.forget_those_who_left();
        let next = (0..self.waiting.len()).min_by_key(|&place| {
            let Ticket { client, cost, urgency } = &self.waiting[place].0;
            (urgency(), self.used.get(client).copied().unwrap_or_default() + *cost)
        })?;
        Some(self.waiting.remove(next))
    }
}

impl Turn {
    fn begin(queue: &Arc<Mutex<Queue>>, client: Client) -> Turn {
        Turn { queue: queue.clone(), client, began: Instant::now() }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut queue = lock(&self.queue);
        queue.charge(self.client, self.began.elapsed());
        let Some((ticket, give)) = queue.take_next() else {
            queue.free_threads += 1;
            return;
        };
        drop(queue);
        // If that one has just left too, its turn is dropped and so passed on.
        drop(give.send(Turn::begin(&self.queue, ticket.client)));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use futures_util::FutureExt;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn client(last: u8) -> Client {
        Client::new([127, 0, 0, last].into())
    }

    /// The order in which `tickets` are served, if they all wait behind one turn.
    fn order(lane: &Lane, tickets: Vec<Ticket>, meanwhile: impl FnOnce()) -> Vec<usize> {
        let first = lane.enter(Ticket::awaited(client(0), SECOND)).now_or_never().unwrap();
        let mut waiting: Vec<_> =
            tickets.into_iter().map(|ticket| Box::pin(lane.enter(ticket).fuse())).collect();
        assert!(waiting.iter_mut().all(|one| one.now_or_never().is_none()));
        meanwhile();
        drop(first);
        let next = || waiting.iter_mut().position(|one| one.now_or_never().is_some());
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn people_come_first_then_cheap_work_and_the_unwatched_wait_until_watched() {
        static IS_WATCHED: AtomicBool = AtomicBool::new(false);
        let found = || match IS_WATCHED.load(Ordering::Relaxed) {
            true => Urgency::Watched,
            false => Urgency::Unwatched,
        };
        let tickets = vec![
            Ticket::new(client(1), Duration::ZERO, || Urgency::Unwatched),
            Ticket::new(client(1), SECOND, found),
            Ticket::awaited(client(1), 2 * SECOND),
            Ticket::awaited(client(1), 2 * SECOND),
            Ticket::awaited(client(1), SECOND),
        ];
        let watch = || IS_WATCHED.store(true, Ordering::Relaxed);
        assert_eq!(order(&Lane::new(1, Room::UNLIMITED), tickets, watch), [4, 2, 3, 1, 0]);
    }

    #[test]
    fn an_address_that_has_had_much_waits_for_one_that_has_not() {
        let lane = Lane::new(1, Room::UNLIMITED);
        lock(&lane.queue).charge(client(1), 3_600 * SECOND);
        let tickets = [(1, SECOND), (1, SECOND), (2, 2 * SECOND)];
        let tickets = tickets.map(|(last, cost)| Ticket::awaited(client(last), cost));
        assert_eq!(order(&lane, tickets.into(), || ()), [2, 0, 1]);
    }

    #[test]
    fn an_address_fills_only_its_own_room_and_whoever_leaves_frees_a_place() {
        let lane = Lane::new(1, Room { for_one_client: 1, for_all: 2 });
        let enter = |last| Box::pin(lane.enter(Ticket::awaited(client(last), SECOND)));
        let is_refused = |last| matches!(enter(last).now_or_never(), Some(Err(Fault::Overloaded)));
        let running = enter(1).now_or_never().unwrap();
        let (mut first, mut second) = (enter(1), enter(2));
        assert!((&mut first).now_or_never().is_none() && is_refused(1));
        assert!((&mut second).now_or_never().is_none() && is_refused(3));
        drop(first);
        assert!(!is_refused(3));
        drop(running);
        assert!(matches!(second.now_or_never(), Some(Ok(_))));
    }
}
