//! A list to choose from, which can be searched, and may be filled while it is shown.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use vorchess_client::{Link, TournamentLink};
use vorchess_saves::AskedRules;
use vorchess_table::Timestamp;

use super::row::{Choice, Row};
use super::shared::Shared;
use super::tournament::Following;
use super::{courses, lobby};
use crate::error::Error;
use crate::task::{Job, Listing, Reply, Ticket};

const REFRESH_MS: u64 = 10_000;

/// Where the rows come from.
pub(crate) enum Feed {
    Fixed,
    /// They are made again when the user comes back, to show what has been done.
    Study(fn(&Shared) -> Vec<Row>),
    /// With the ticket, until all is read.
    File(Option<Ticket>),
    Server(Box<Asking>),
    Tournament(Box<Following>),
}

/// A server's list, which is asked for again while it is shown.
pub(crate) struct Asking {
    listing: Listing,
    ticket: Option<Ticket>,
    pub(crate) answered_at: Option<Timestamp>,
}

/// What follows from a reply.
pub(super) enum Sequel {
    /// The file has one game, so there is nothing to choose.
    OnlyGame,
    /// The user's game in a tournament has begun.
    OwnGame(Link),
}

pub(crate) struct List {
    pub(crate) title: String,
    pub(crate) feed: Feed,
    /// What went wrong with the feed.
    pub(crate) trouble: Option<String>,
    rows: Vec<Row>,
    pub(crate) search: String,
    /// The rows that fit the search.
    fitting: Vec<usize>,
    /// Among those.
    pub(crate) current: usize,
}

impl List {
    pub(super) fn new(title: impl Into<String>, rows: Vec<Row>, feed: Feed) -> List {
        let (title, search, fitting) = (title.into(), String::new(), Vec::new());
        let mut list =
            List { title, feed, trouble: None, rows: Vec::new(), search, fitting, current: 0 };
        list.fill(rows);
        list
    }

    pub(super) fn of_file(
        path: &Path,
        asked: AskedRules,
        shared: &mut Shared,
    ) -> Result<List, Error> {
        let source: Box<dyn Read + Send> = if path == "-" {
            Box::new(io::stdin())
        } else if path.is_dir() {
            return Err(Error::cannot("read", path, "it is a folder"));
        } else {
            Box::new(File::open(path).map_err(|why| Error::cannot("read", path, why))?)
        };
        let ticket = shared.tasks.start(Job::Read(source, asked));
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(List::new(name, Vec::new(), Feed::File(Some(ticket))))
    }

    pub(super) fn of_study(title: &str, rows: fn(&Shared) -> Vec<Row>, shared: &Shared) -> List {
        List::new(title, rows(shared), Feed::Study(rows))
    }

    pub(super) fn of_lessons(shared: &Shared) -> List {
        let mut list = List::of_study("Lessons", courses::lessons, shared);
        let variant = shared.preferences.variant.0;
        let own = |row: &Row| matches!(row.choice, Choice::Lesson(it, _) if it == variant);
        list.current = list.rows.iter().position(own).unwrap_or(list.current);
        list
    }

    pub(super) fn of_server(title: &str, listing: Listing, shared: &mut Shared) -> List {
        let asking = Asking { listing, ticket: None, answered_at: None };
        let mut list = List::new(title, Vec::new(), Feed::Server(asking.into()));
        list.refresh(shared);
        list
    }

    pub(super) fn of_tournament(link: TournamentLink, shared: &mut Shared) -> List {
        List::new("Tournament", Vec::new(), Feed::Tournament(Following::new(link, shared).into()))
    }

    pub(super) fn refresh(&mut self, shared: &mut Shared) {
        match &mut self.feed {
            Feed::Study(rows) => {
                let rows = rows(shared);
                self.fill(rows);
            }
            Feed::Server(asking) => {
                asking.ticket = Some(shared.tasks.start(Job::List(asking.listing.clone())));
            }
            _ => {}
        }
    }

    /// When to [refresh](List::refresh) it.
    pub(super) fn stale_at(&self) -> Option<Timestamp> {
        let Feed::Server(asking) = &self.feed else { return None };
        asking.answered_at.filter(|_| asking.ticket.is_none()).map(|at| at + REFRESH_MS)
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        match &self.feed {
            Feed::File(Some(ticket)) => ticket.id == task,
            Feed::Server(asking) => asking.ticket.as_ref().is_some_and(|it| it.id == task),
            Feed::Tournament(following) => following.ticket.id == task,
            _ => false,
        }
    }

    pub(super) fn receive(&mut self, reply: Reply, shared: &mut Shared) -> Option<Sequel> {
        match (reply, &mut self.feed) {
            (Reply::Entry(entry), _) => self.push(Row::of_entry(self.rows.len() + 1, entry)),
            (Reply::Done, Feed::File(ticket)) => {
                *ticket = None;
                return (self.rows.len() == 1).then_some(Sequel::OnlyGame);
            }
            (Reply::Done, Feed::Server(asking)) => {
                (asking.ticket, asking.answered_at) = (None, Some(shared.now));
            }
            (Reply::Games(games), Feed::Server(asking)) => {
                let rows = lobby::rows(&asking.listing, games);
                self.trouble = None;
                self.fill(rows);
            }
            (Reply::Seated(token), Feed::Tournament(following)) => following.keep(token, shared),
            (Reply::Tournament(event), Feed::Tournament(following)) => {
                let (rows, begun) = following.take(*event);
                (self.title, self.trouble) = (following.title(), None);
                self.fill(rows);
                return begun.map(Sequel::OwnGame);
            }
            (Reply::Refused(why), _) => shared.tell(why),
            (Reply::Interrupted(why), _) => self.trouble = Some(format!("Reconnecting: {why}")),
            (Reply::Failed(why), _) => self.trouble = Some(format!("Not connected: {why}")),
            _ => {}
        }
        None
    }

    pub(crate) fn may_enter(&self) -> bool {
        matches!(&self.feed, Feed::Tournament(following) if following.may_enter())
    }

    fn push(&mut self, row: Row) {
        if row.fits(&self.search) {
            self.fitting.push(self.rows.len());
        }
        self.rows.push(row);
    }

    /// The cursor stays on its row, wherever that has gone.
    fn fill(&mut self, rows: Vec<Row>) {
        let (title, was_at) = (self.current_row().map(|row| row.title.clone()), self.current);
        self.rows = rows;
        self.sift();
        let same = self.shown().enumerate().filter(|(_, row)| Some(&row.title) == title.as_ref());
        let nearest = same.map(|(at, _)| at).min_by_key(|at| at.abs_diff(was_at));
        self.current = nearest.unwrap_or(self.current);
    }

    fn sift(&mut self) {
        self.fitting =
            (0..self.rows.len()).filter(|&at| self.rows[at].fits(&self.search)).collect();
        self.go(self.current, true);
    }

    pub(super) fn search_for(&mut self, words: &str) {
        if self.search != words {
            (self.search, self.current) = (words.to_owned(), 0);
            self.sift();
        }
    }

    /// How many rows there are, whatever the search.
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// Those that fit the search.
    pub(crate) fn shown(&self) -> impl ExactSizeIterator<Item = &Row> {
        self.fitting.iter().map(|&at| &self.rows[at])
    }

    pub(crate) fn current_row(&self) -> Option<&Row> {
        Some(&self.rows[*self.fitting.get(self.current)?])
    }

    /// Goes to the row at `index`, or past it if that is a heading.
    pub(super) fn go(&mut self, index: usize, is_downward: bool) {
        let index = index.min(self.fitting.len().saturating_sub(1));
        let is_plain = |&at: &usize| !self.rows[self.fitting[at]].is_heading();
        let below = (index..self.fitting.len()).find(is_plain);
        let above = (0..self.fitting.len().min(index + 1)).rfind(is_plain);
        self.current = if is_downward { below.or(above) } else { above.or(below) }.unwrap_or(0);
    }
}
