//! Games that are played without pause while something goes wrong.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::{Client, Reply, text};
use crate::server::eventually;

const PLAYERS: usize = 4;

/// A move that a server has said is stored.
struct Acknowledged {
    path: String,
    ply: usize,
    long: String,
}

#[derive(Default)]
pub(crate) struct Traffic {
    nodes: Mutex<Vec<Client>>,
    requests: AtomicUsize,
    acknowledged: Mutex<Vec<Acknowledged>>,
    is_over: AtomicBool,
}

impl Traffic {
    /// Plays for as long as `faults` runs.
    pub(crate) fn during(nodes: &[&Client], faults: impl FnOnce(&Traffic)) -> Traffic {
        struct End<'a>(&'a AtomicBool);
        impl Drop for End<'_> {
            fn drop(&mut self) {
                self.0.store(true, Ordering::Relaxed);
            }
        }
        let traffic = Traffic::default();
        traffic.direct_to(nodes);
        std::thread::scope(|scope| {
            let _end = End(&traffic.is_over);
            (0..PLAYERS).for_each(|_| drop(scope.spawn(|| traffic.play())));
            traffic.wait_for_moves();
            faults(&traffic);
        });
        traffic
    }

    /// Sends the requests to these servers in turn, as a load balancer would.
    pub(crate) fn direct_to(&self, nodes: &[&Client]) {
        *self.nodes.lock().unwrap() = nodes.iter().map(|&node| node.clone()).collect();
    }

    pub(crate) fn moves(&self) -> usize {
        self.acknowledged.lock().unwrap().len()
    }

    pub(crate) fn wait_for_moves(&self) {
        let goal = self.moves() + 20;
        eventually("play goes on", || self.moves() >= goal);
    }

    /// Checks that `server` has each of the first `count` acknowledged moves.
    pub(crate) fn assert_kept(&self, count: usize, server: &Client) {
        let mut views = std::collections::HashMap::new();
        for Acknowledged { path, ply, long } in &self.acknowledged.lock().unwrap()[..count] {
            let view = views.entry(path).or_insert_with(|| server.get(path).ok());
            assert_eq!(view["plies"][ply]["move"]["long"], **long, "ply {ply} of {path}");
        }
    }

    /// Nothing if the server is down or says that it cannot serve.
    fn request(&self, method: &str, path: &str, token: &str, body: Value) -> Option<Reply> {
        let nodes = self.nodes.lock().unwrap().clone();
        let node = &nodes[self.requests.fetch_add(1, Ordering::Relaxed) % nodes.len()];
        let authorization = [("authorization", &*format!("Bearer {token}"))];
        match node.send(method, path, &authorization, &body.to_string()) {
            Ok(reply) if reply.status != 503 => return Some(reply),
            _ => std::thread::sleep(Duration::from_millis(20)),
        }
        None
    }

    fn play(&self) {
        while !self.is_over.load(Ordering::Relaxed) {
            let new = json!({"seats": [{}, {}], "clock": {"days": 1}});
            if let Some(created) = self.request("POST", "/api/v1/games", "", new).map(Reply::ok) {
                let path = format!("/api/v1/games/{}", text(&created["id"]));
                self.play_game(&path, &text(&created["token"]));
            }
        }
    }

    /// Asks until there is an answer, and says whether it had to ask again.
    fn insist(&self, method: &str, path: &str, token: &str, body: Value) -> Option<(Reply, bool)> {
        let attempts = (0..).take_while(|_| !self.is_over.load(Ordering::Relaxed));
        attempts
            .into_iter()
            .find_map(|n| Some((self.request(method, path, token, body.clone())?, n > 0)))
    }

    fn play_game(&self, path: &str, token: &str) -> Option<()> {
        let look =
            || Some(self.insist("GET", &format!("{path}?brief=true"), token, json!({}))?.0.ok());
        let mut view = look()?;
        loop {
            let legal = view["legal_moves"].as_array().filter(|legal| !legal.is_empty())?;
            let ply = view["ply"].as_u64().unwrap() as usize;
            let long = text(&legal[ply * 7 % legal.len()]);
            let body = json!({"move": long, "seq": view["seq"]});
            view = match self.insist("POST", &format!("{path}/moves?brief=true"), token, body)? {
                // The move was stored, and only the answer was lost.
                (reply, true) if reply.status == 409 => look()?,
                (reply, _) => reply.ok(),
            };
            assert_eq!(view["ply"], ply + 1);
            let path = path.to_owned();
            self.acknowledged.lock().unwrap().push(Acknowledged { path, ply, long });
        }
    }
}
