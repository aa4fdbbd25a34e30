//! Games on this device. The page stores their logs and hands one in with every request, so two
//! tabs cannot disagree about a game.

use serde::{Deserialize, Serialize};
use vorchess_engine::has_network;
use vorchess_protocol::{Color, Problem};
use vorchess_study::{book, computer_action, uses_book};
use vorchess_table::{Action, ClientMessage, Event, NewGame, ServerMessage};
use vorchess_table::{Status, Summary, Table, Timestamp, Viewer};

use crate::host::{luck, with_engine};
use crate::networks::{Thought, look_up, think};
use crate::page::invalid;

#[derive(Deserialize)]
pub(crate) struct Opening {
    game: NewGame,
    now: Timestamp,
}

impl Opening {
    pub(crate) fn log(self) -> Result<Vec<Event>, Problem> {
        let (table, log) = self.game.open(luck(), "", self.now)?;
        match table.status() {
            Status::Waiting => Err(invalid("without a server, nobody else can take a seat")),
            _ => Ok(log),
        }
    }
}

#[derive(Deserialize)]
pub(crate) struct Stored {
    log: Vec<Event>,
    now: Timestamp,
}

/// What a computer seat has decided.
#[derive(Deserialize, Serialize)]
pub(crate) struct ComputerTurn {
    seat: Color,
    action: Action,
}

impl Stored {
    fn table(&self) -> Result<Table, Problem> {
        Table::replay(&self.log).map_err(invalid)
    }

    pub(crate) fn summary(&self) -> Result<Summary, Problem> {
        // Clocks stand still while a game is closed.
        Ok(self.table()?.summary(self.log.last().map_or(self.now, Event::at)))
    }

    pub(crate) fn pgn(&self, date: &str) -> Result<String, Problem> {
        let mut record = self.table()?.record();
        record.tags_mut().set("Event", "Casual game");
        record.tags_mut().set("Date", date);
        Ok(record.to_string())
    }

    pub(crate) fn computer_turn(&self) -> Result<Thought<Option<ComputerTurn>>, Problem> {
        let table = self.table()?;
        let Some(task) = table.computer_task(self.now) else { return Ok(Thought::Answer(None)) };
        let variant = table.game().variant();
        // Where the book cannot be had, the computer plays without it.
        if has_network(variant)
            && uses_book(table.game(), &task)
            && let Ok(Thought::Waiting { missing_network }) = look_up(book(variant))
        {
            return Ok(Thought::Waiting { missing_network });
        }
        think(variant, || {
            let action = with_engine(|engine, host| {
                computer_action(engine, table.game(), &task, luck().into(), host)
            });
            Ok(action.map(|action| ComputerTurn { seat: Color(task.player), action }))
        })
    }
}

/// A look at a game, with whatever has happened since the last.
#[derive(Deserialize)]
pub(crate) struct Visit {
    stored: Stored,
    /// The `seq` of the last view shown.
    since: u32,
    /// An id for the rematch, should one be agreed.
    spare_id: String,
    /// When the game was last open, if it is being opened again.
    closed_at: Option<Timestamp>,
    message: Option<ClientMessage>,
    computer: Option<ComputerTurn>,
}

#[derive(Serialize)]
pub(crate) struct Visited {
    log: Vec<Event>,
    /// The log of the game that now has the spare id.
    rematch: Option<Vec<Event>>,
    /// What a server would send.
    messages: Vec<ServerMessage>,
    /// When a flag falls.
    deadline: Option<Timestamp>,
    /// If a computer seat has work, how long it can afford to seem to think.
    computer_pause_ms: Option<u32>,
}

/// A computer's move comes no sooner than this, so that the eye can follow the game.
const PAUSE_MS: u32 = 400;

impl Visit {
    pub(crate) fn answer(self) -> Result<Visited, Problem> {
        let (mut table, now) = (self.stored.table()?, self.stored.now);
        let mut log = self.stored.log;
        let mut commit = |table: &mut Table, event: Event| {
            table.apply(&event).map_err(invalid).map(|()| log.push(event))
        };
        if let Some(pause) = self.closed_at.and_then(|since| table.interruption(since, now)) {
            commit(&mut table, pause)?;
        }
        while let Some(flag) = table.expire(now) {
            commit(&mut table, flag)?;
        }
        // A computer's action that is refused has come too late, which is nobody's concern.
        let late = self.computer.and_then(|it| table.decide(&[it.seat.0], &it.action, now).ok());
        late.into_iter().try_for_each(|event| commit(&mut table, event))?;
        let answer = match &self.message {
            Some(ClientMessage::Query(query)) => Some(table.answer(query)),
            Some(ClientMessage::Action(action)) => {
                match table.decide(&table.human_seats(), action, now) {
                    Ok(event) => commit(&mut table, event).map(|()| None)?,
                    Err(refusal) => Some(ServerMessage::Error { error: refusal.into() }),
                }
            }
            None => None,
        };
        let rematch = table.rematch(now).map(|(_, log)| log);
        if rematch.is_some() {
            let link = table.continued_in(&self.spare_id, now);
            commit(&mut table, link)?;
        }

        let mut viewer = Viewer::new(&table.human_seats());
        viewer.since = self.since;
        let view = (table.seq() != self.since).then(|| table.view(&viewer, now).into());
        Ok(Visited {
            log,
            rematch,
            messages: view.map(ServerMessage::View).into_iter().chain(answer).collect(),
            deadline: table.deadline(),
            computer_pause_ms: (table.computer_task(now)).map(|task| task.pause_ms(PAUSE_MS)),
        })
    }
}
