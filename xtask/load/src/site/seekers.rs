//! Many people who all ask for a game at the same moment.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::Args;
use crate::database::Database;
use crate::node::Node;
use crate::players::text;
use crate::report::{Delays, Report};

const PACES_MS: [u32; 4] = [60_000, 180_000, 300_000, 600_000];

pub(crate) async fn measure(args: &Args, cluster: Option<&str>, report: &mut Report) -> Result<()> {
    let count = args.seekers as usize / 2 * 2;
    eprintln!("sending {count} seekers at once");
    let database = Database::create(cluster, "seekers").await?;
    let nodes: Vec<_> = (0..args.nodes).map(|_| Node::start(&database)).collect::<Result<_>>()?;
    let mut streams = Vec::new();
    for number in 0..count {
        streams.push(TcpStream::connect(nodes[number % nodes.len()].address).await?);
    }
    let began = Instant::now();
    let seek = async |(number, stream)| anyhow::Ok((seek(number, stream).await?, began.elapsed()));
    let answers = try_join_all(streams.into_iter().enumerate().map(seek)).await?;

    let seats: HashSet<_> = answers.iter().map(|(seat, _)| seat).collect();
    let games: HashSet<_> = seats.iter().map(|(game, _)| game).collect();
    ensure!((seats.len(), games.len()) == (count, count / 2), "a seat is shared, or is empty");
    let delays: Delays = answers.iter().map(|&(_, delay)| delay).collect();
    let [median, last] = [50, 100].map(|percent| delays.percentile(percent) / 1e3);
    report.compare(
        format!("{count} seekers who arrive at once, at {} paces", PACES_MS.len()),
        format!("half are seated in {median:.2} s, and all in {last:.2} s"),
        "target: 2 s",
    );
    Ok(())
}

/// The game and the colour that a seeker is given.
async fn seek(number: usize, mut stream: TcpStream) -> Result<(String, String)> {
    let clock = json!({"initial_ms": PACES_MS[number / 2 % PACES_MS.len()]});
    let body = json!({"clock": clock, "name": format!("Guest {number}")}).to_string();
    let head = "POST /api/v1/seeks HTTP/1.1\r\nHost: localhost\r\nConnection: close";
    let request = format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    stream.write_all(request.as_bytes()).await?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await?;
    ensure!(answer.starts_with("HTTP/1.1 200"), "a seeker has no seat: {answer:.600}");
    let seat: Value = serde_json::from_str(answer.split_once("\r\n\r\n").context("no body")?.1)?;
    Ok((text(&seat["id"])?, text(&seat["color"])?))
}
