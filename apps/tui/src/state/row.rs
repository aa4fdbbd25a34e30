//! A line of a list.

use vorchess_client::{Link, Server, Wish};
use vorchess_core::Variant;
use vorchess_notation::pgn::NodeId;
use vorchess_study::Theme;

use crate::task::Entry;

/// What choosing a row does.
#[derive(Clone)]
pub(crate) enum Choice {
    Nothing,
    Heading,
    /// Reviews this PGN.
    Game(String),
    /// Tells why the game cannot be read.
    Broken(String),
    Lesson(Variant, String),
    Theme(Variant, Theme),
    Drill(String),
    /// Goes there in the review below.
    Node(NodeId),
    /// Seeks the same as somebody else, who may be a bot.
    Seek {
        server: Server,
        wish: Wish,
        is_bots: bool,
    },
    Join(Link),
    Watch(Link),
}

pub(crate) struct Row {
    pub(crate) title: String,
    /// In a second column.
    pub(crate) details: String,
    /// Shown in full while the row is the current one.
    pub(crate) about: String,
    pub(super) choice: Choice,
}

impl Row {
    pub(super) fn new(title: impl Into<String>, details: impl Into<String>, choice: Choice) -> Row {
        Row { title: title.into(), details: details.into(), about: String::new(), choice }
    }

    pub(super) fn heading(title: impl Into<String>) -> Row {
        Row::new(title, "", Choice::Heading)
    }

    /// Each part that has any rows, under its heading.
    pub(super) fn sections(
        parts: impl IntoIterator<Item = (impl Into<String>, Vec<Row>)>,
    ) -> Vec<Row> {
        let filled = parts.into_iter().filter(|(_, rows)| !rows.is_empty());
        filled.flat_map(|(title, rows)| [Row::heading(title)].into_iter().chain(rows)).collect()
    }

    pub(super) fn about(self, about: impl Into<String>) -> Row {
        Row { about: about.into(), ..self }
    }

    pub(super) fn of_entry(number: usize, entry: Entry) -> Row {
        let title = format!("{number:>5}  {}", entry.title);
        Row::new(title, entry.details, entry.pgn.map_or(Choice::Broken(entry.title), Choice::Game))
    }

    pub(crate) fn is_heading(&self) -> bool {
        matches!(self.choice, Choice::Heading)
    }

    /// Whether it has every word of the `search`, in any letter case.
    pub(super) fn fits(&self, search: &str) -> bool {
        if search.trim().is_empty() {
            return true;
        }
        let text = format!("{} {}", self.title, self.details).to_lowercase();
        !self.is_heading() && search.to_lowercase().split_whitespace().all(|it| text.contains(it))
    }
}
