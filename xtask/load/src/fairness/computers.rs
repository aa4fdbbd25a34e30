//! A person among computers that play each other.

use anyhow::{Result, ensure};
use serde_json::json;

use super::rig::{Rig, Visitor, timed};
use crate::players::connect;
use crate::report::Report;

const WATCHED: usize = 60;
const UNWATCHED: usize = 10;
const EVENTS: usize = 9;
const COMPUTERS: usize = 32;

pub(crate) fn reply(rig: &Rig, report: &mut Report) -> Result<()> {
    eprintln!("playing level 1 among {WATCHED} games of level 8");
    let site = rig.start()?;
    // All come from one address, so that its share is of no help.
    let visitor = site.visitor(1);
    let exhibition = || visitor.create("games", &json!({"seats": [{"level": 8}, {"level": 8}]}));
    let mut watchers = Vec::new();
    for _ in 0..WATCHED {
        let path = format!("/api/v1/{}/socket?brief=true", exhibition()?.0);
        watchers.push(rig.runtime.block_on(connect(site.address, &path, ""))?);
    }
    let unwatched: Vec<_> = (0..UNWATCHED).map(|_| exhibition()).collect::<Result<_>>()?;
    report.compare(
        format!("the slowest of 10 replies of level 1, among {WATCHED} watched games of level 8"),
        format!("{:.2} s, with the pause of 0.4 s", slowest_reply(visitor, 1, 10)?),
        "target: 1 s",
    );
    let plies = unwatched.iter().map(|(path, _)| Ok(visitor.get(path)?["ply"].as_u64()));
    let plies = plies.sum::<Result<Option<u64>>>()?.unwrap_or(0);
    report.compare(
        format!("moves meanwhile in {UNWATCHED} games that nobody watches"),
        plies,
        "target: 0",
    );
    Ok(())
}

pub(crate) fn shares(rig: &Rig, report: &mut Report) -> Result<()> {
    eprintln!("starting {EVENTS} events of {COMPUTERS} computers");
    let (site, mut followers) = (rig.start()?, Vec::new());
    for _ in 0..EVENTS {
        let (path, token) = site.visitor(1).create("tournaments", &json!({}))?;
        let socket = format!("/api/v1/{path}/socket?brief=true");
        followers.push(rig.runtime.block_on(connect(site.address, &socket, ""))?);
        let (organiser, actions) = (site.visitor(1).holding(&token), format!("{path}/actions"));
        for _ in 0..COMPUTERS {
            organiser.post(&actions, &json!({"type": "add-computer", "level": 8}))?;
        }
        organiser.post(&actions, &json!({"type": "start-round"}))?;
    }
    let other = site.visitor(2);
    let (weak, strong) = (slowest_reply(other, 1, 3)?, slowest_reply(other, 8, 2)?);

    let (path, _) = other.create("games", &json!({"seats": [{"level": 8}, {"level": 8}]}))?;
    let (_, watched) = timed(|| wait_for_ply(other, &path, 1))?;
    report.compare(
        format!(
            "another address, beside {EVENTS} followed events of {COMPUTERS} computers of level 8"
        ),
        format!(
            "no 503; level 1 replies in {weak:.2} s, level 8 in {strong:.1} s, \
             and level 8 against itself moves in {watched:.1} s"
        ),
        "target: its share",
    );
    Ok(())
}

/// The most seconds from a person's move to the computer's.
fn slowest_reply(visitor: Visitor, level: u8, moves: u64) -> Result<f64> {
    let (path, token) =
        visitor.create("games", &json!({"seats": [{"color": "white"}, {"level": level}]}))?;
    let (player, mut slowest) = (visitor.holding(&token), 0.0_f64);
    for number in 1..=moves {
        let request = json!({"move": player.get(&path)?["legal_moves"][0]});
        let (_, seconds) = timed(|| {
            player.post(&format!("{path}/moves?brief=true"), &request)?;
            wait_for_ply(player, &path, 2 * number)
        })?;
        slowest = slowest.max(seconds);
    }
    Ok(slowest)
}

fn wait_for_ply(visitor: Visitor, path: &str, ply: u64) -> Result<()> {
    let mut view = visitor.get(&format!("{path}?brief=true"))?;
    if view["ply"].as_u64() < Some(ply) {
        view = visitor.get(&format!("{path}?brief=true&wait=true&since={}", view["seq"]))?;
    }
    ensure!(view["ply"].as_u64() >= Some(ply), "the computer has not moved");
    Ok(())
}
