//! Just enough of an HTTP and WebSocket client.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};
use ureq::http::{HeaderMap, Request};

use crate::server::PATIENCE;

#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) url: String,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
}

impl Reply {
    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.text);
        if self.status == 204 { Value::Null } else { serde_json::from_str(&self.text).unwrap() }
    }

    /// Such as `409 stale: the game has moved on`.
    #[track_caller]
    pub(crate) fn assert_refused(self, beginning: &str) {
        let error = &serde_json::from_str::<Value>(&self.text).unwrap()["error"];
        assert!(error.is_object(), "expected {beginning}, got {}", self.status);
        let refusal =
            format!("{} {}: {}", self.status, text(&error["code"]), text(&error["message"]));
        assert!(refusal.starts_with(beginning), "expected {beginning}, got {refusal}");
    }
}

#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string")).to_owned()
}

/// A game with its two seats taken.
pub(crate) struct Game {
    pub(crate) id: String,
    pub(crate) path: String,
    pub(crate) white: String,
    pub(crate) black: String,
}

impl Client {
    pub(crate) fn new(url: &str) -> Client {
        let config = ureq::Agent::config_builder().proxy(None).max_redirects(0);
        let config = config.http_status_as_error(false).timeout_global(Some(PATIENCE));
        Client { url: url.trim_end_matches('/').to_owned(), agent: config.build().into() }
    }

    pub(crate) fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Reply, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let (head, mut body) = match method {
            "GET" => self.agent.run(request.body(())?),
            _ => self.agent.run(request.body(body)?),
        }?
        .into_parts();
        Ok(Reply {
            status: head.status.as_u16(),
            headers: head.headers,
            text: body.read_to_string()?,
        })
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "").unwrap()
    }

    pub(crate) fn get_as(&self, token: &str, path: &str) -> Reply {
        self.send("GET", path, &[("authorization", &format!("Bearer {token}"))], "").unwrap()
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, &[], &body.to_string()).unwrap()
    }

    pub(crate) fn post_as(&self, token: &str, path: &str, body: Value) -> Reply {
        self.send_as(token, "POST", path, body)
    }

    pub(crate) fn send_as(&self, token: &str, method: &str, path: &str, body: Value) -> Reply {
        let authorization = [("authorization", &*format!("Bearer {token}"))];
        self.send(method, path, &authorization, &body.to_string()).unwrap()
    }

    /// The path of a new game, and the token for the seats that the request took.
    pub(crate) fn create(&self, request: Value) -> (String, String) {
        let created = self.post("/api/v1/games", request).ok();
        let token = created["token"].as_str().unwrap_or_default().to_owned();
        (format!("/api/v1/games/{}", text(&created["id"])), token)
    }

    pub(crate) fn game(&self, request: Value) -> Game {
        let (path, _) = self.create(request);
        let join =
            |name| text(&self.post(&format!("{path}/join"), json!({"name": name})).ok()["token"]);
        let (white, black) = (join("Ann"), join("Bo"));
        Game { id: path.rsplit('/').next().unwrap().to_owned(), path, white, black }
    }

    pub(crate) fn make_move(&self, token: &str, path: &str, text: &str) -> Reply {
        self.post_as(token, &format!("{path}/moves"), json!({"move": text}))
    }

    pub(crate) fn act(&self, token: &str, path: &str, action: Value) -> Reply {
        self.post_as(token, &format!("{path}/actions"), action)
    }

    /// Plays from a position with White to move, and gives the last view.
    pub(crate) fn play(&self, game: &Game, moves: &str) -> Value {
        let turns = moves.split(' ').zip([&game.white, &game.black].into_iter().cycle());
        turns.fold(Value::Null, |_, (text, token)| self.make_move(token, &game.path, text).ok())
    }

    pub(crate) fn metric(&self, name: &str) -> f64 {
        let metrics = self.get("/metrics").text;
        let line = metrics.lines().find_map(|line| line.strip_prefix(&format!("vorchess_{name} ")));
        line.unwrap_or_else(|| panic!("no {name} in {metrics}")).parse().unwrap()
    }

    /// Connects as a browser does, or gives the status of the refusal.
    pub(crate) fn try_socket(&self, path: &str, token: &str, origin: &str) -> Result<Socket, u16> {
        let address = self.url.trim_start_matches("http://");
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = ClientRequestBuilder::new(format!("ws://{address}{path}").parse().unwrap())
            .with_header("Origin", origin)
            .with_sub_protocol("vorchess")
            .with_sub_protocol(format!("token.{token}"));
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub(crate) fn socket(&self, path: &str, token: &str) -> Socket {
        self.try_socket(&format!("{path}/socket"), token, &self.url).unwrap()
    }
}

#[derive(Debug)]
pub(crate) struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub(crate) fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    pub(crate) fn send_raw(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    /// The next message, or `{"closed": code}`.
    pub(crate) fn next(&mut self) -> Value {
        loop {
            match self.0.read().unwrap() {
                Message::Text(text) => return serde_json::from_str(&text).unwrap(),
                Message::Close(frame) => return json!({"closed": u16::from(frame.unwrap().code)}),
                _ => {}
            }
        }
    }

    /// Waits for the server's ping. The pong goes out with whatever is done next.
    pub(crate) fn await_ping(&mut self) {
        while !self.0.read().unwrap().is_ping() {}
    }

    pub(crate) fn flush(&mut self) {
        self.0.flush().unwrap();
    }

    pub(crate) fn ask(&mut self, message: impl ToString) -> Value {
        self.send(message);
        self.next()
    }

    pub(crate) fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.next()).find(wanted).unwrap()
    }
}
