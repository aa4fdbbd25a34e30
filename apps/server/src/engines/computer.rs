//! Computer seats.

use std::sync::Arc;
use std::time::{Duration, Instant};

use vorchess_engine::{Engine, Host, Level};
use vorchess_study::computer_action;
use vorchess_table::{Action, ComputerTask, Table, Timestamp};

use super::error::Error;
use super::pool::{EnginePool, LONGEST_SEARCH};
use crate::client::Client;
use crate::fault::Fault;
use crate::games::{self, Games, Held, LiveGame};
use crate::hub::Hub;
use crate::jobs::{Job, Jobs};
use crate::secret;
use crate::store::{JobKind, Subject};
use crate::work::{Counted, Tally, Ticket, Urgency};

/// Turns of one urgency that one address may have waiting here. Its others wait in the database.
const SHARE: usize = 128;
/// Turns that may wait here in all. Half of the room is kept for games with a person in them.
const ROOM: usize = 4096;
/// More than any level below the strongest takes for a move.
const WEAK_SEARCH: Duration = Duration::from_millis(50);

pub(crate) struct Computers {
    pool: Arc<EnginePool>,
    games: Arc<Games>,
    hub: Arc<Hub>,
    jobs: Arc<Jobs>,
    /// The least time for a move, while the clock allows.
    pause_ms: u32,
    turns: Tally<(Client, Urgency)>,
}

fn has_person_playing(table: &Table, now: Timestamp) -> bool {
    table
        .seat_views(now)
        .iter()
        .any(|seat| seat.level.is_none() && !seat.out && seat.left.is_none())
}

fn admit(urgency: Urgency, own: usize, all: usize) -> Result<(), Error> {
    if own >= SHARE {
        return Err(Error::OverShare);
    }
    let room = if urgency == Urgency::Awaited { ROOM } else { ROOM / 2 };
    if all < room { Ok(()) } else { Err(Error::TooManyGames) }
}

impl Computers {
    pub(crate) fn new(
        pool: Arc<EnginePool>,
        games: Arc<Games>,
        hub: Arc<Hub>,
        jobs: Arc<Jobs>,
        pause_ms: u32,
    ) -> Computers {
        Computers { pool, games, hub, jobs, pause_ms, turns: Tally::default() }
    }

    /// How many seats are thinking or queued.
    pub(crate) fn busy(&self) -> usize {
        self.turns.total()
    }

    /// Refuses a new game with a computer in it, if its turns would have to wait in the database.
    pub(crate) fn require_room(&self, client: Client, table: &Table) -> Result<(), Error> {
        let now = self.games.now();
        if table.seat_views(now).iter().all(|seat| seat.level.is_none()) {
            return Ok(());
        }
        let urgency =
            if has_person_playing(table, now) { Urgency::Awaited } else { Urgency::Unwatched };
        admit(urgency, self.turns.of((client, urgency)), self.turns.total())
    }

    /// Plays for the computers until the server stops.
    pub(crate) async fn run(self: Arc<Computers>) {
        let begin = |job: Job| {
            let computers = self.clone();
            // After a fault, which is logged, the job comes round again.
            tokio::spawn(async move { computers.take_turn(job).await });
        };
        let worker = |jobs: Vec<Job>| async { jobs.into_iter().for_each(begin) };
        self.jobs.work(JobKind::Computer, worker).await;
    }

    /// Any change to the game ends the turn, and writes a job of its own if there is need.
    async fn take_turn(&self, job: Job) -> Result<(), games::Error> {
        let game = self.games.find(&job.game).await?;
        game.set_sponsor(job.client);
        game.topic.advance(job.seq);
        let Some((task, table)) = self.task(&game, job.seq).await? else { return Ok(()) };
        let urgency = self.urgency(&game, &table);
        drop(table);
        let Some(_renewal) = self.jobs.renew_computer(&job) else { return Ok(()) };
        let Ok(place) = self.place(game.sponsor(), urgency()) else { return Ok(()) };
        let action = tokio::select! {
            () = game.topic.passed(job.seq) => None,
            action = self.think(&game, task, urgency) => action?,
        };
        drop(place);
        let Some(action) = action else { return Ok(()) };
        let play = |table: &Table, now| {
            (table.seq() == job.seq).then(|| table.decide(&[task.player], &action, now)).transpose()
        };
        Held::as_heard(&game).await?.change(play).await.map(drop)
    }

    /// What a seat has to do, if the game is still at `seq`.
    async fn task(
        &self,
        game: &Arc<LiveGame>,
        seq: u32,
    ) -> Result<Option<(ComputerTask, Arc<Table>)>, games::Error> {
        let table = game.read_as_heard().await?;
        let task = table.computer_task(self.games.now()).filter(|task| task.seq == seq);
        Ok(task.map(|task| (task, table)))
    }

    /// Whoever follows a tournament is waiting for all of its games.
    fn urgency(&self, game: &LiveGame, table: &Table) -> impl Fn() -> Urgency + Send + use<> {
        let is_awaited = has_person_playing(table, self.games.now());
        let tournament = game.listing.tournament.clone().map(Subject::Tournament);
        let topics = [Some(game.topic.clone()), tournament.map(|it| self.hub.topic(it))];
        move || match topics.iter().flatten().any(|topic| topic.is_followed()) {
            _ if is_awaited => Urgency::Awaited,
            true => Urgency::Watched,
            false => Urgency::Unwatched,
        }
    }

    fn place(&self, client: Client, urgency: Urgency) -> Result<Counted<(Client, Urgency)>, Error> {
        self.turns.add((client, urgency), 1, |own, all| admit(urgency, own, all))
    }

    async fn think(
        &self,
        game: &Arc<LiveGame>,
        asked: ComputerTask,
        urgency: impl Fn() -> Urgency + Send + 'static,
    ) -> Result<Option<Action>, games::Error> {
        let began = Instant::now();
        let is_weak = asked.level < Level::STRONGEST.number();
        let is_quick = is_weak && !asked.draw_offered && urgency() == Urgency::Awaited;
        let cost = if is_weak { WEAK_SEARCH } else { LONGEST_SEARCH };
        let turn = self.pool.turn(Ticket::new(game.sponsor(), cost, urgency), is_quick).await?;
        // Its clock has run meanwhile.
        let Some((task, table)) = self.task(game, asked.seq).await? else { return Ok(None) };
        let search = move |engine: &mut Engine, host: &mut dyn Host| {
            computer_action(engine, table.game(), &task, secret::luck().into(), host)
        };
        let action = self.pool.search(turn, LONGEST_SEARCH, search).await?;
        let action = action.ok_or_else(|| Fault::internal("the engine found no move"))?;
        let pause = Duration::from_millis(task.pause_ms(self.pause_ms).into());
        tokio::time::sleep(pause.saturating_sub(began.elapsed())).await;
        Ok(Some(action))
    }
}
