//! A line being typed.

use std::path::{Path, PathBuf};

use vorchess_core::{Move, Position};
use vorchess_notation::{long, parse_move, san};

use super::command::Place;
use crate::error::Error;

const LONGEST_TEXT: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A move, or a command of this screen.
    Move(Place),
    File,
    Link,
    Search,
    Comment,
    SaveAs,
    Export,
    Import,
    Server,
    Name,
    /// The name under which to enter a tournament.
    Entrant,
    Account,
    /// Of the account with this name.
    Password(String),
}

impl Purpose {
    /// How the names end of the files that it is about.
    fn file_ending(&self) -> Option<&'static str> {
        match self {
            Purpose::File | Purpose::SaveAs => Some(".pgn"),
            Purpose::Export | Purpose::Import => Some(".json"),
            _ => None,
        }
    }
}

pub(crate) struct Prompt {
    pub(crate) purpose: Purpose,
    pub(crate) text: String,
    /// What the typed text could become.
    pub(crate) completions: Vec<String>,
    /// The completion that Tab has put in its place.
    pub(crate) chosen: Option<usize>,
}

impl Prompt {
    pub(super) fn filled(purpose: Purpose, text: &str) -> Prompt {
        let mut prompt =
            Prompt { purpose, text: text.to_owned(), completions: Vec::new(), chosen: None };
        prompt.edit(None, |_| {});
        prompt
    }

    /// Refuses a `text` of which some would be lost.
    pub(super) fn to_edit(purpose: Purpose, text: &str) -> Result<Prompt, Error> {
        if text.chars().count() > LONGEST_TEXT {
            return Err(Error::new(format!("only {LONGEST_TEXT} characters can be edited here.")));
        }
        Ok(Prompt::filled(purpose, text))
    }

    pub(super) fn for_move(position: Option<&Position>, place: Place) -> Prompt {
        let mut prompt = Prompt::filled(Purpose::Move(place), "");
        prompt.edit(position, |_| {});
        prompt
    }

    pub(super) fn edit(&mut self, position: Option<&Position>, change: impl FnOnce(&mut String)) {
        change(&mut self.text);
        if self.purpose == Purpose::Comment {
            self.text = self.text.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
        }
        self.text = self.text.chars().filter(|c| !c.is_control()).take(LONGEST_TEXT).collect();
        self.chosen = None;
        self.completions = match (&self.purpose, self.purpose.file_ending()) {
            (&Purpose::Move(place), _) => moves_and_commands(self.text.trim(), position, place),
            (_, Some(ending)) => files(&self.text, ending),
            (_, None) => Vec::new(),
        };
    }

    pub(super) fn complete(&mut self, steps: isize) {
        let count = self.completions.len() as isize;
        if count > 0 {
            let next = self.chosen.map_or(steps.min(0), |at| at as isize + steps).rem_euclid(count);
            self.text.clone_from(&self.completions[next as usize]);
            self.chosen = Some(next as usize);
        }
        // The only folder that fits is entered.
        if count == 1 && self.purpose.file_ending().is_some() {
            self.edit(None, |_| {});
        }
    }

    /// The move that the text means so far.
    pub(super) fn meaning(&self, position: &Position) -> Option<Move> {
        parse_move(position, &self.text).ok().filter(|_| matches!(self.purpose, Purpose::Move(_)))
    }
}

fn moves_and_commands(typed: &str, position: Option<&Position>, place: Place) -> Vec<String> {
    let lower = typed.to_lowercase();
    let mut found = Vec::new();
    if let Some(position) = position {
        for mv in position.legal_moves() {
            let short = san::write(position, mv);
            if short.to_lowercase().starts_with(&lower) || long::write(mv).starts_with(&lower) {
                found.push(short);
            }
        }
    }
    found.sort_by_key(|short| (!short.starts_with(typed), short.clone()));
    let words = place.commands().map(|entry| entry.word);
    found.extend(words.filter(|word| word.starts_with(&lower)).map(str::to_owned));
    found
}

/// A typed path, without the quotes of a dropped file and with `~` for the home folder.
pub(super) fn path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => typed.into(),
    }
}

/// The folders, and the files with this `ending`, whose paths begin with `typed`.
fn files(typed: &str, ending: &str) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |i| i + 1));
    let entries = Path::new(".").join(path(folder)).read_dir().into_iter().flatten().flatten();
    let mut found: Vec<String> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let is_hidden = name.starts_with('.') && start.is_empty();
            let end = if entry.path().is_dir() { "/" } else { "" };
            let is_wanted =
                end == "/" || name.to_lowercase().trim_end_matches(".gz").ends_with(ending);
            (name.starts_with(start) && is_wanted && !is_hidden)
                .then(|| format!("{folder}{name}{end}"))
        })
        .collect();
    found.sort();
    found
}
