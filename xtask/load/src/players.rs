//! Pairs of players, each on a WebSocket of their own.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt, TryStreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};

use crate::node::Node;
use crate::report::Delays;
use crate::script::Script;

const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub(crate) type Socket = WebSocketStream<TcpStream>;

pub(crate) async fn connect(address: SocketAddr, path: &str, token: &str) -> Result<Socket> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let request = ClientRequestBuilder::new(format!("ws://{address}{path}").parse()?)
        .with_header("Authorization", format!("Bearer {token}"));
    let config = WebSocketConfig::default().read_buffer_size(16 * 1024);
    Ok(tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await?.0)
}

/// A game on the server, and how far its script has been played.
#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) id: String,
    /// White's, then Black's.
    pub(crate) tokens: [String; 2],
    pub(crate) script: Arc<Script>,
    pub(crate) ply: usize,
}

pub(crate) fn text(value: &Value) -> Result<String> {
    Ok(value.as_str().with_context(|| format!("{value} is not a string"))?.to_owned())
}

impl Game {
    /// With an hour on each clock, so that every move also moves a deadline.
    pub(crate) fn create(node: &Node, script: &Arc<Script>) -> Result<Game> {
        let clock = json!({"initial_ms": 3_600_000, "increment_ms": 2_000});
        let request = json!({"fen": script.fens[0], "clock": clock, "seats": [{"color": "white"}]});
        let created = node.post("", "", &request)?;
        let id = text(&created["id"])?;
        let joined = node.post(&format!("/{id}/join"), "", &json!({"name": "Bo"}))?;
        let tokens = [text(&created["token"])?, text(&joined["token"])?];
        Ok(Game { id, tokens, script: script.clone(), ply: 0 })
    }

    /// Plays on over HTTP.
    pub(crate) fn advance(&mut self, node: &Node, plies: usize) -> Result<()> {
        for _ in 0..plies {
            let request = json!({"move": self.script.moves[self.ply]});
            node.post(
                &format!("/{}/moves?brief=true", self.id),
                &self.tokens[self.ply % 2],
                &request,
            )?;
            self.ply += 1;
        }
        Ok(())
    }

    pub(crate) fn resign(&self, node: &Node) -> Result<()> {
        let path = format!("/{}/actions?brief=true", self.id);
        node.post(&path, &self.tokens[0], &json!({"type": "resign"})).map(drop)
    }
}

pub(crate) struct Pair {
    pub(crate) game: Game,
    sockets: [Socket; 2],
    /// The size of the last view.
    pub(crate) view_bytes: usize,
}

/// Opens both sockets of every game: on different servers, if there are several.
pub(crate) async fn seat(nodes: &[Node], games: Vec<Game>, brief: bool) -> Result<Vec<Pair>> {
    let seat = |(index, game): (usize, Game)| async move {
        let path = format!("/api/v1/games/{}/socket?brief={brief}", game.id);
        let open = async |side: usize| {
            let address = nodes[(index + side) % nodes.len()].address;
            let mut socket = connect(address, &path, &game.tokens[side]).await?;
            see(&mut socket, &game.script.fens[game.ply]).await.map(|_| socket)
        };
        let sockets = [open(0).await?, open(1).await?];
        Ok(Pair { game, sockets, view_bytes: 0 })
    };
    let games = futures_util::stream::iter(games.into_iter().enumerate());
    games.map(seat).buffered(32).try_collect().await
}

/// Waits for the next view, which must show `fen`, and gives its size.
async fn see(socket: &mut Socket, fen: &str) -> Result<usize> {
    loop {
        let message = timeout(LONGEST_WAIT, socket.next()).await.context("no view came")?;
        match message.context("a socket was closed")?? {
            Message::Text(view) => {
                // Parsing it all would take the CPU from the server. The first FEN is the game's.
                let shown = view.split_once(r#""fen":""#).map(|(_, rest)| rest);
                ensure!(shown.is_some_and(|rest| rest.starts_with(fen)), "not {fen}: {view:.400}");
                return Ok(view.len());
            }
            Message::Close(frame) => bail!("a socket was closed: {frame:?}"),
            _ => {}
        }
    }
}

impl Pair {
    /// Gives the time from sending the move to the opponent's seeing it.
    async fn make_move(&mut self) -> Result<Duration> {
        let Game { script, ply, .. } = &mut self.game;
        let (mover, opponent) = (*ply % 2, (*ply + 1) % 2);
        let message = format!(r#"{{"type":"move","move":"{}"}}"#, script.moves[*ply]);
        *ply += 1;
        let sent = Instant::now();
        self.sockets[mover].send(Message::text(message)).await?;
        self.view_bytes = see(&mut self.sockets[opponent], &script.fens[*ply]).await?;
        let delay = sent.elapsed();
        see(&mut self.sockets[mover], &script.fens[*ply]).await?;
        Ok(delay)
    }
}

/// What a spell of play came to.
#[derive(Default)]
pub(crate) struct Spell {
    pub(crate) delays: Delays,
    length: Duration,
}

impl Spell {
    pub(crate) fn moves_per_second(&self) -> f64 {
        self.delays.count() as f64 / self.length.as_secs_f64()
    }

    pub(crate) fn extend(&mut self, other: Spell) {
        self.delays.extend(other.delays);
        self.length += other.length;
    }
}

/// Each game makes `moves` moves, one every `period`, from a moment of its own drawn by lot. A move
/// that is overdue is made at once, so a server that falls behind shows in the moves a second.
pub(crate) async fn play(pairs: &mut Vec<Pair>, moves: u32, period: Duration) -> Result<Spell> {
    let (mut games, mut luck) = (JoinSet::new(), fastrand::Rng::with_seed(1));
    let began = Instant::now() + Duration::from_millis(50);
    for mut pair in pairs.drain(..) {
        let first = began + period.mul_f64(luck.f64());
        games.spawn(async move {
            let mut delays = Vec::new();
            for number in 0..moves {
                ensure!(
                    began.elapsed() < period * moves + 2 * LONGEST_WAIT,
                    "play fell far behind"
                );
                sleep_until(first + period * number).await;
                delays.push(pair.make_move().await?);
            }
            anyhow::Ok((pair, delays))
        });
    }
    let mut delays = Vec::new();
    while let Some(played) = games.join_next().await {
        let (pair, its_delays) = played??;
        pairs.push(pair);
        delays.extend(its_delays);
    }
    let length = began.elapsed().max(period * moves);
    Ok(Spell { delays: delays.into_iter().collect(), length })
}
