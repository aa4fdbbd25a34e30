//! The state's end of a connection to a server: which seat is the user's, and how things stand.

use vorchess_client::{Link, Presence, Remote};
use vorchess_core::Move;
use vorchess_table::{Action, Timestamp, View};

use super::shared::Shared;
use crate::task::{Job, Joining, Reply, Ticket};

pub(super) struct Connection {
    pub(super) link: Link,
    pub(super) ticket: Ticket,
    remote: Remote,
    seating: Seating,
    pub(super) trouble: Option<Trouble>,
    /// A move that the server has not yet confirmed.
    pub(super) sending: Option<Sending>,
    /// The players who have left, and when that was told.
    pub(super) absent: (Vec<Presence>, Timestamp),
    /// The first copy of that move may yet arrive, and then the second's refusal is no news.
    has_sent_again: bool,
}

/// What the first view has to settle.
enum Seating {
    Settled,
    /// The seat was taken from this computer before, but perhaps by somebody else.
    Remembered {
        others: Vec<String>,
    },
    /// The link names the seat.
    Linked,
    /// A free seat was asked for. It is not taken under house rules that the user has not seen.
    Asked {
        knows_house_rules: bool,
    },
    /// The user watches, until they have answered whether to play under the house rules.
    Considering,
}

pub(crate) enum Trouble {
    Stalled,
    Interrupted(String),
    Failed(String),
    Unreadable,
}

pub(super) struct Sending {
    pub(super) mv: Move,
    pub(super) san: String,
    /// Of the view in which it was made.
    pub(super) seq: u32,
}

impl Connection {
    pub(super) fn watch(mut link: Link, shared: &mut Shared) -> Connection {
        link.token = None;
        Connection::open(link, Seating::Settled, shared)
    }

    pub(super) fn join(link: Link, shared: &mut Shared) -> Connection {
        if shared.preferences.server.is_none() {
            shared.change_preferences(|chosen| chosen.server = Some(link.server.to_string()));
        }
        if link.token.is_some() {
            return Connection::open(link, Seating::Linked, shared);
        }
        let known = shared.store.seats(&link.public());
        Connection::try_seats(link, known, shared)
    }

    /// Tries the last of the `known` tokens, or asks for a free seat when there is none left.
    fn try_seats(mut link: Link, mut known: Vec<String>, shared: &mut Shared) -> Connection {
        link.token = known.pop();
        let seating = match link.token {
            Some(_) => Seating::Remembered { others: known },
            None => Seating::Asked { knows_house_rules: false },
        };
        Connection::open(link, seating, shared)
    }

    fn open(link: Link, seating: Seating, shared: &mut Shared) -> Connection {
        let (remote, signals) = Remote::pair();
        let joining = match seating {
            Seating::Asked { knows_house_rules } => {
                let (name, account) =
                    (shared.preferences.name.clone(), shared.account_token(&link.server));
                Some(Joining { name, account, knows_house_rules })
            }
            _ => None,
        };
        let job = Job::Connect { link: link.clone(), joining, signals };
        let ticket = shared.tasks.start(job);
        let connection = Connection {
            link,
            ticket,
            remote,
            seating,
            absent: (Vec::new(), 0),
            trouble: None,
            sending: None,
            has_sent_again: false,
        };
        if !matches!(connection.seating, Seating::Remembered { .. }) {
            connection.keep_seat(shared);
        }
        connection
    }

    pub(super) fn shows_house_rules(&self) -> bool {
        matches!(self.seating, Seating::Considering)
    }

    /// Takes a seat under the house rules, or goes on watching.
    pub(super) fn answer_house_rules(&mut self, accept: bool, shared: &mut Shared) {
        self.seating = Seating::Settled;
        if accept {
            let seating = Seating::Asked { knows_house_rules: true };
            *self = Connection::open(self.link.clone(), seating, shared);
        }
    }

    /// Remembers a seat, so that the public link leads back to it.
    fn keep_seat(&self, shared: &mut Shared) {
        // An account finds its seats by itself, and its token ends with its session.
        let account = shared.account_token(&self.link.server);
        if let Some(token) = self.link.token.as_ref().filter(|&it| Some(it) != account.as_ref()) {
            let kept = shared.store.keep_seat(&self.link.public(), token);
            shared.report(kept);
        }
    }

    pub(super) fn send(&mut self, action: Action, shared: &mut Shared) {
        self.has_sent_again = false;
        match self.trouble {
            Some(_) => shared.tell("there is no connection, so nothing was sent."),
            None => self.remote.send(&action),
        }
    }

    /// Gives the view to show, if the reply has one.
    pub(super) fn receive(&mut self, reply: Reply, shared: &mut Shared) -> Option<View> {
        match reply {
            Reply::Seated(token) => {
                self.link.token = Some(token);
                self.keep_seat(shared);
            }
            Reply::View(view) => return self.take_view(*view, shared),
            Reply::Refused(why) => {
                self.sending = None;
                if !self.has_sent_again {
                    shared.tell(why);
                }
            }
            Reply::Company(mut seats) => {
                seats.retain(|seat| !seat.present);
                self.absent = (seats, shared.now);
            }
            Reply::HouseRulesFirst => self.seating = Seating::Considering,
            Reply::Stalled => self.trouble = Some(Trouble::Stalled),
            Reply::Recovered => _ = self.trouble.take_if(|it| matches!(it, Trouble::Stalled)),
            Reply::Interrupted(why) => self.trouble = Some(Trouble::Interrupted(why)),
            Reply::Failed(why) => (self.trouble, self.sending) = (Some(Trouble::Failed(why)), None),
            _ => {}
        }
        None
    }

    fn take_view(&mut self, view: View, shared: &mut Shared) -> Option<View> {
        if !self.settle_seat(&view, shared) {
            return None;
        }
        let is_new_connection = matches!(self.trouble.take(), Some(Trouble::Interrupted(_)));
        self.sending.take_if(|sent| sent.seq != view.seq);
        if let Some(sent) = self.sending.as_ref().filter(|_| is_new_connection) {
            // It names its `seq`, so it cannot be played twice.
            self.send(Action::play(sent.mv, sent.seq), shared);
            self.has_sent_again = true;
        }
        if let Some(link) = view.next_game.as_ref().and_then(|game| self.link.with_game(game)) {
            *self = Connection::open(link, Seating::Settled, shared);
        }
        Some(view)
    }

    /// Tells whether the user stays in the seat that `view` is for.
    fn settle_seat(&mut self, view: &View, shared: &mut Shared) -> bool {
        let own = view.seats.iter().find(|seat| view.you.contains(&seat.color));
        let sitter = own.and_then(|seat| seat.name.as_deref());
        let account = shared.account(&self.link.server).map(|account| &account.name);
        let is_users = sitter.is_some_and(|sitter| {
            let is_named = |name: &String| sitter.to_lowercase() == name.trim().to_lowercase();
            account.into_iter().chain([&shared.preferences.name]).any(is_named)
        });
        match (std::mem::replace(&mut self.seating, Seating::Settled), sitter) {
            (Seating::Remembered { others }, _) if !is_users && shared.is_named => {
                *self = Connection::try_seats(self.link.clone(), others, shared);
                return false;
            }
            (Seating::Remembered { .. } | Seating::Linked, Some(sitter)) => {
                if !is_users {
                    shared.tell(format!("you are playing as {sitter}."));
                }
                self.keep_seat(shared);
            }
            (Seating::Considering, _) => self.seating = Seating::Considering,
            (Seating::Asked { .. }, None) => shared.tell("no seat is free, so you are watching."),
            _ => {}
        }
        true
    }
}
