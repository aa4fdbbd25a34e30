//! Large tournaments.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::StreamExt;
use futures_util::future::try_join_all;
use serde_json::{Value, json};

use super::rig::{Rig, Site, Visitor, timed};
use crate::players::{Socket, connect, text};
use crate::report::Report;

const FOLLOWERS: usize = 300;
const FIELD: usize = 1_000;
const ROUNDS: u32 = 9;
/// The results that are sent to followers, at the end of the last round.
const MEASURED: usize = 10;

struct Event<'a> {
    site: &'a Site,
    path: String,
    organiser: String,
    players: Vec<String>,
}

impl<'a> Event<'a> {
    fn new(site: &'a Site, request: &Value, players: usize) -> Result<Event<'a>> {
        let (path, organiser) = site.visitor(1).create("tournaments", request)?;
        let join = |number| {
            let request = json!({"name": format!("Player number {number}")});
            text(&site.visitor(1).post(&format!("{path}/join"), &request)?["token"])
        };
        let players = (0..players).map(join).collect::<Result<_>>()?;
        Ok(Event { site, path, organiser, players })
    }

    fn organiser(&self) -> Visitor<'_> {
        self.site.visitor(1).holding(&self.organiser)
    }

    /// Gives the view, as it came.
    fn organise(&self, action: &Value) -> Result<Vec<u8>> {
        let path = format!("{}/actions", self.path);
        self.organiser().fetch("POST", &path, action.to_string().as_bytes())
    }

    /// Starts a round, and gives a result for each of its tables.
    fn start_round(&self, round: u32) -> Result<Vec<Value>> {
        let view: Value = serde_json::from_slice(&self.organise(&json!({"type": "start-round"}))?)?;
        let tables =
            view["rounds"][round as usize - 1]["tables"].as_array().context("no tables")?;
        let mut luck = fastrand::Rng::with_seed(round.into());
        let results = tables.iter().map(|table| {
            let (table, winner) = (&table["table"], &table["seats"][luck.usize(..2)]["name"]);
            json!({"type": "set-result", "round": round, "table": table, "winner": winner, "reason": "checkmate"})
        });
        Ok(results.collect())
    }
}

/// The bytes of the next message on each socket.
async fn receive(sockets: &mut [Socket]) -> Result<usize> {
    let next = async |socket: &mut Socket| loop {
        let message = tokio::time::timeout(Duration::from_secs(30), socket.next()).await?;
        let message = message.context("a socket was closed")??;
        if message.is_text() {
            return anyhow::Ok(message.len());
        }
    };
    Ok(try_join_all(sockets.iter_mut().map(next)).await?.into_iter().sum())
}

pub(crate) fn followers(rig: &Rig, report: &mut Report) -> Result<()> {
    eprintln!("playing {ROUNDS} rounds with {FOLLOWERS} players");
    let site = rig.start()?;
    let event =
        Event::new(&site, &json!({"online": false, "rounds": ROUNDS, "seed": 1}), FOLLOWERS)?;
    let mut last = Vec::new();
    for round in 1..=ROUNDS {
        let mut results = event.start_round(round)?;
        if round == ROUNDS {
            last = results.split_off(results.len() - MEASURED);
        }
        results.iter().try_for_each(|result| event.organise(result).map(drop))?;
    }
    let (path, mut sockets) = (format!("/api/v1/{}/socket?brief=true", event.path), Vec::new());
    let mut whole = 0;
    for token in &event.players {
        let mut socket = [rig.runtime.block_on(connect(site.address, &path, token))?];
        whole += rig.runtime.block_on(receive(&mut socket))?;
        sockets.extend(socket);
    }
    let mut most = 0;
    for result in &last {
        event.organise(result)?;
        most = most.max(rig.runtime.block_on(receive(&mut sockets))?);
    }
    report.compare(
        format!("sent for a result in round {ROUNDS} to {FOLLOWERS} who follow with `brief=true`"),
        format!(
            "{:.1} MB at most, where the views are {:.0} MB",
            most as f64 / 1e6,
            whole as f64 / 1e6
        ),
        "target: 3 MB",
    );
    Ok(())
}

pub(crate) fn swiss(rig: &Rig, report: &mut Report) -> Result<()> {
    eprintln!("forfeiting {ROUNDS} rounds with {FIELD} players");
    let site = rig.start()?;
    let event =
        Event::new(&site, &json!({"no_show_ms": 1_000, "rounds": ROUNDS, "seed": 1}), FIELD)?;
    let (mut slowest, mut resident) = (0.0_f64, Vec::new());
    for _ in 0..ROUNDS {
        event.organise(&json!({"type": "start-round"}))?;
        for looks in 0.. {
            let (view, seconds) = timed(|| site.visitor(2).fetch("GET", &event.path, b""))?;
            slowest = slowest.max(seconds);
            if serde_json::from_slice::<Value>(&view)?["stage"] != "playing" {
                break;
            }
            ensure!(looks < 1_000, "the round does not end");
            std::thread::sleep(Duration::from_millis(20));
        }
        resident.push(format!("{:.0}", site.resident_megabytes()?));
    }
    report.compare(
        format!("memory after each round of a Swiss of {FIELD}"),
        format!("{} MB; {:.0} MB at the peak", resident.join(", "), site.peak_megabytes()?),
        "target: given back",
    );
    let what =
        format!("its slowest view, while and after {} games are forfeited at once", FIELD / 2);
    report.compare(what, format!("{slowest:.3} s"), "target: 0.2 s");
    Ok(())
}
