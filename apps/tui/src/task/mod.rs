//! Slow work, which the state asks for and the host does on other threads.

mod problem;

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use vorchess_client::{Account, Link, ListedGame, Lobby, Presence, Seeking, Server, Signals};
use vorchess_client::{Tournament, TournamentLink};
use vorchess_core::{Game, Move};
use vorchess_endgame::Tablebase;
use vorchess_engine::Report;
use vorchess_notation::pgn::{PgnError, Record};
use vorchess_saves::AskedRules;
use vorchess_study::{HintView, MoveReview, Opinion, Shares};
use vorchess_table::{Action, ComputerTask, NewGame, View};

pub(crate) use problem::{Judgement, Problem};

pub(crate) enum Job {
    /// Move or answer a draw offer for a computer seat.
    Computer {
        game: Game,
        task: ComputerTask,
        seed: u64,
    },
    Hint(Game),
    /// Find the best lines, deeper and deeper.
    Analyse(Game),
    /// Judge every move of the main line quickly.
    Survey(Box<Record>),
    /// Say how a problem stands after the solver's moves.
    Judge(Problem, Vec<Move>),
    Read(Box<dyn Read + Send>, AskedRules),
    /// Stay connected to a game, first taking a seat if the user is `joining`.
    Connect {
        link: Link,
        joining: Option<Joining>,
        signals: Signals,
    },
    /// Wait in a server's lobby for opponents.
    Seek {
        server: Server,
        account: Option<String>,
        seeking: Seeking,
        signals: Signals,
    },
    /// Stay connected to a tournament, first entering it if a name is given.
    Follow {
        link: TournamentLink,
        token: Option<String>,
        entering: Option<String>,
        signals: Signals,
    },
    List(Listing),
    Ask(Request),
}

pub(crate) struct Joining {
    pub(crate) name: String,
    /// The token of the user's account on that server.
    pub(crate) account: Option<String>,
    pub(crate) knows_house_rules: bool,
}

/// Which of a server's games are wanted.
#[derive(Clone)]
pub(crate) enum Listing {
    Public(Server),
    /// Those of the seats taken from this computer, and those of the account.
    Own {
        server: Server,
        seats: Vec<Link>,
        account: Option<Account>,
    },
}

#[derive(Debug)]
pub(crate) enum Games {
    Public(Lobby),
    Own(Vec<ListedGame>),
}

/// What is asked of a server once.
pub(crate) enum Request {
    Create { server: Server, game: Box<NewGame>, account: Option<String> },
    Claim { link: Link, draw: bool },
    SignIn { server: Server, name: String, password: String },
    SignOut { server: Server, token: String },
}

#[derive(Debug)]
pub(crate) enum Reply {
    Act(Action),
    Hint(Box<HintView>),
    Lines(Report),
    /// What each player can expect after a move, and how good it was.
    Judged(Shares, Box<MoveReview>),
    /// The tables prove that this ply gave up a win or a draw.
    ThrownAway(usize, Box<Opinion>),
    Entry(Entry),
    /// The task has nothing more to say.
    Done,
    Judgement(Box<Judgement>),
    Games(Games),
    Tournament(Box<Tournament>),
    /// How many people are on the server.
    Online(u32),
    /// The user has this seat in a new game.
    Begun(Link),
    /// The user is now signed in, or out.
    SignedIn(Server, Option<Account>),
    Company(Vec<Presence>),
    /// A seat was taken, and this is its token.
    Seated(String),
    /// No seat was taken, because the game has house rules.
    HouseRulesFirst,
    View(Box<View>),
    Refused(String),
    /// The server is slow to answer, though the connection may still be good.
    Stalled,
    /// It has answered after all.
    Recovered,
    /// The connection is down for this reason, and is being tried again.
    Interrupted(String),
    /// There is no use in trying again.
    Failed(String),
}

/// A game of a file that is being read.
#[derive(Debug)]
pub(crate) struct Entry {
    /// The players, or why the game cannot be read.
    pub(crate) title: String,
    pub(crate) details: String,
    /// As text, which is far smaller than a record.
    pub(crate) pgn: Option<String>,
}

impl Entry {
    pub(crate) fn new(game: Result<Record, PgnError>) -> Entry {
        let record = match game {
            Ok(record) => record,
            Err(why) => return Entry { title: why.to_string(), details: String::new(), pgn: None },
        };
        let (variant, tags) = (record.variant(), record.tags());
        let names = variant.players().iter().map(|player| tags.get(player.id()).unwrap_or("?"));
        let known = |name| tags.get(name).filter(|value| !value.starts_with('?'));
        let rules = record.start().ruleset().to_string();
        let facts = [Some(record.result_text()), Some(&rules), known("Date")];
        Entry {
            title: Vec::from_iter(names).join(" - "),
            details: Vec::from_iter(facts.into_iter().chain([known("Event")]).flatten()).join("  "),
            pgn: Some(record.to_string()),
        }
    }
}

pub(crate) struct Task {
    pub(crate) id: u64,
    pub(crate) job: Job,
    pub(crate) tablebase: Arc<Tablebase>,
    pub(crate) cancelled: Arc<AtomicBool>,
}

/// The claim to a task's replies. Dropping it stops the task.
pub(crate) struct Ticket {
    pub(crate) id: u64,
    cancelled: Arc<AtomicBool>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

pub(crate) struct Tasks {
    tablebase: Arc<Tablebase>,
    issued: u64,
    /// For the host to take.
    pub(crate) waiting: Vec<Task>,
}

impl Tasks {
    pub(crate) fn new(tablebase: Tablebase) -> Tasks {
        Tasks { tablebase: tablebase.into(), issued: 0, waiting: Vec::new() }
    }

    pub(crate) fn start(&mut self, job: Job) -> Ticket {
        self.issued += 1;
        let ticket = Ticket { id: self.issued, cancelled: Arc::default() };
        let (tablebase, cancelled) = (self.tablebase.clone(), ticket.cancelled.clone());
        self.waiting.push(Task { id: ticket.id, job, tablebase, cancelled });
        ticket
    }
}
