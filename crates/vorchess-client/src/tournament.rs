//! Following a tournament, and entering it.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use vorchess_protocol::{Score, VariantId};

use crate::game::Token;
use crate::link::TournamentLink;
use crate::socket::{News, Signals, Socket};
use crate::trouble::Trouble;

/// What a follower needs of a tournament's view.
#[derive(Clone, Debug, Deserialize)]
pub struct Tournament {
    /// Its name.
    pub title: String,
    /// Its game.
    pub variant: VariantId,
    /// How far it has got.
    pub stage: Stage,
    /// How many rounds it will have, once that is known.
    pub total_rounds: Option<u32>,
    /// The name under which the follower has entered.
    pub you: Option<String>,
    /// The id of the game that the follower has to play now.
    pub your_game: Option<String>,
    /// The rounds that have been paired.
    pub rounds: Vec<Round>,
    /// The leader first.
    pub standings: Vec<Standing>,
}

/// How far a tournament has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// No round has been paired.
    Gathering,
    /// Every round has been played.
    Finished,
    /// Anything between.
    #[serde(other)]
    Playing,
}

/// One round.
#[derive(Clone, Debug, Deserialize)]
pub struct Round {
    /// From 1.
    pub round: u32,
    /// Its tables.
    pub tables: Vec<Pairing>,
    /// Who sits out.
    pub byes: Vec<String>,
}

/// One table of a round.
#[derive(Clone, Debug, Deserialize)]
pub struct Pairing {
    /// From 1.
    pub table: u32,
    /// Who plays there.
    pub seats: Vec<PairedSeat>,
    /// The id of its game, if that is played on the server.
    pub game: Option<String>,
}

/// A player at a table.
#[derive(Clone, Debug, Deserialize)]
pub struct PairedSeat {
    /// Their name.
    pub name: String,
    /// What they scored, once there is a result.
    pub points: Option<Score>,
}

/// A line of the standings.
#[derive(Clone, Debug, Deserialize)]
pub struct Standing {
    /// From 1; equals share one.
    pub rank: u32,
    /// The player.
    pub name: String,
    /// Their points.
    pub points: Score,
}

impl TournamentLink {
    /// Enters a player, and gives the token that holds their seats.
    pub fn enter(&self, name: &str, secret: &str) -> Result<String, Trouble> {
        let body = json!({ "name": name, "secret": secret });
        self.server.post(&self.route("/join"), None, &body).map(|Token { token }| token)
    }

    /// Tells the tournament at once and after each change, for as long as the connection lasts.
    pub fn follow(
        &self,
        token: Option<&str>,
        signals: &Signals,
        mut tell: impl FnMut(Tournament),
    ) -> Result<(), Trouble> {
        let mut view = Value::Null;
        let socket = Socket::open(&self.server, &self.route("/socket?brief=true"), token)?;
        socket.converse(signals, |news: News<Value>| {
            let News::Message(mut message) = news else { return };
            match message["type"].as_str() {
                Some("tournament") => view = by_player(message),
                Some("changes") => apply(&mut view, message["changes"].take()),
                _ => return,
            }
            if let Ok(mut tournament) = Tournament::deserialize(&view) {
                tournament.standings.sort_by_key(|standing| standing.rank);
                tell(tournament);
            }
        })
    }
}

/// The view with its standings in the order of its players, as changes expect them.
fn by_player(mut view: Value) -> Value {
    let players = view["players"].as_array().cloned().unwrap_or_default();
    if let Some(standings) = view["standings"].as_array_mut() {
        standings
            .sort_by_cached_key(|line| players.iter().position(|it| it["name"] == line["name"]));
    }
    view
}

/// An object in the place of an object or an array holds only the members that differ.
fn apply(known: &mut Value, change: Value) {
    match (known, change) {
        (Value::Object(known), Value::Object(members)) => {
            for (name, change) in members {
                apply(known.entry(name).or_insert(Value::Null), change);
            }
        }
        (Value::Array(known), Value::Object(members)) => apply_by_index(known, members),
        (known, change) => *known = change,
    }
}

fn apply_by_index(known: &mut Vec<Value>, members: Map<String, Value>) {
    if let Some(length) = members.get("length").and_then(Value::as_u64) {
        // An array cannot grow by more than the members that are sent.
        known.resize((length as usize).min(known.len() + members.len()), Value::Null);
    }
    for (index, change) in members {
        if let Some(item) = index.parse().ok().and_then(|index: usize| known.get_mut(index)) {
            apply(item, change);
        }
    }
}

#[test]
fn changes_apply_to_the_standings_in_the_order_of_the_players() {
    let line = |name, rank| json!({ "name": name, "rank": rank });
    let mut view = by_player(json!({
        "players": [{"name": "Ann"}, {"name": "Bo"}],
        "standings": [line("Bo", 1), line("Ann", 2)],
        "rounds": [1, 2],
    }));
    let standings = json!({"0": {"rank": 1}, "2": line("Cy", 3), "length": 3});
    apply(&mut view, json!({"standings": standings, "rounds": {"length": 1}, "you": "Cy"}));
    assert_eq!(view["standings"], json!([line("Ann", 1), line("Bo", 1), line("Cy", 3)]));
    assert_eq!((&view["rounds"], &view["you"]), (&json!([1]), &json!("Cy")));
}
