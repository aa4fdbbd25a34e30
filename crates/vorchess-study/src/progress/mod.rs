//! What one person has played and solved. It is a log from which all else is worked out, so two of
//! them merge without loss, and an event that is recorded twice counts once.

mod standing;
mod view;

use serde::{Deserialize, Serialize};
pub use view::{LevelResults, ProgressView, ThemeResults, VariantProgress};
use vorchess_engine::Level;
use vorchess_protocol::VariantId;

use crate::{Error, PuzzleInfo, Theme};

const VERSION: u32 = 1;
/// Past so many games, or so many attempts, the oldest are forgotten.
const MOST_ENTRIES: usize = 10_000;
const LONGEST_ID: usize = 64;

pub(crate) fn day_of(seconds: u32) -> u32 {
    seconds / (24 * 60 * 60)
}

/// The stored form of someone's progress, which is also the file that they export.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Progress {
    /// 1.
    #[cfg_attr(feature = "openapi", schema(value_type = u32))]
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    version: Version,
    /// Games against the computer, the oldest first.
    games: Vec<PlayedGame>,
    /// Tries at puzzles, the oldest first.
    puzzles: Vec<Attempt>,
    /// The ids of the drills that are done.
    drills: Vec<String>,
}

/// Reads only as [`VERSION`], so that what a later release has stored is never taken for less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> u32 {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = Error;

    fn try_from(version: u32) -> Result<Version, Error> {
        (version == VERSION).then_some(Version).ok_or(Error::ProgressVersion(version))
    }
}

/// A finished game against the computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlayedGame {
    at: u32,
    id: String,
    variant: VariantId,
    level: u8,
    result: GameResult,
}

/// How a game ended for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum GameResult {
    /// They won.
    Win,
    /// Nobody did.
    Draw,
    /// The computer did.
    Loss,
}

/// A try at a puzzle, with what is needed of the puzzle, which a later release may not have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Attempt {
    at: u32,
    id: String,
    variant: VariantId,
    rating: u32,
    themes: Vec<Theme>,
    solved: bool,
}

/// Something to add to a person's progress.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ProgressEvent {
    /// A game against the computer has ended.
    Game {
        /// The game's own id. Each counts once.
        id: String,
        /// What was played.
        variant: VariantId,
        /// The computer's level.
        level: u8,
        /// How it ended.
        result: GameResult,
    },
    /// A puzzle was solved, or was missed or helped with for the first time.
    Puzzle {
        /// Which.
        puzzle: PuzzleInfo,
        /// Without a miss or help.
        solved: bool,
    },
    /// A drill was done.
    Drill {
        /// Which.
        id: String,
    },
    /// An exported file is to be merged in.
    Import {
        /// Its text.
        text: String,
    },
}

/// Someone's progress, to be shown, or to be added to and then shown.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ProgressRequest {
    /// What is stored; nothing at first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    /// Seconds since 1970 by the local clock, so that days turn at the person's midnight.
    pub now: u32,
    /// What to add.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<ProgressEvent>,
}

impl ProgressRequest {
    /// The progress after the event.
    pub fn answer(&self) -> Result<ProgressView, Error> {
        let mut progress = self.progress.clone().unwrap_or_default();
        self.event.iter().try_for_each(|event| progress.record(event, self.now))?;
        Ok(progress.view(self.now))
    }
}

impl Progress {
    /// Reads what was stored or exported.
    pub fn read(text: &str) -> Result<Progress, Error> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        // The version comes first, since another's fields may mean something else.
        if let Ok(Head { version }) = serde_json::from_str(text) {
            Version::try_from(version)?;
        }
        serde_json::from_str(text).map_err(Error::NotProgress)
    }

    /// Adds `event`, or refuses it and changes nothing.
    pub fn record(&mut self, event: &ProgressEvent, now: u32) -> Result<(), Error> {
        let mut more = Progress::default();
        match event.clone() {
            ProgressEvent::Game { id, variant, level, result } => {
                more.games.push(PlayedGame { at: now, id, variant, level, result });
            }
            ProgressEvent::Puzzle {
                puzzle: PuzzleInfo { id, variant, rating, themes, .. },
                solved,
            } => {
                more.puzzles.push(Attempt { at: now, id, variant, rating, themes, solved });
            }
            ProgressEvent::Drill { id } => more.drills.push(id),
            ProgressEvent::Import { text } => more = Progress::read(&text)?,
        }
        more.check()?;
        merge(&mut self.games, more.games, |it| (0, &it.id), |it| it.at);
        merge(&mut self.puzzles, more.puzzles, |it| (it.at, &it.id), |it| it.at);
        merge(&mut self.drills, more.drills, |it| (0, it), |_| 0);
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        if let Some(game) = self.games.iter().find(|game| Level::new(game.level).is_none()) {
            return Err(Error::NoSuchLevel(game.level));
        }
        let ids = self.games.iter().map(|it| &it.id).chain(self.puzzles.iter().map(|it| &it.id));
        match ids.chain(&self.drills).any(|id| id.len() > LONGEST_ID) {
            true => Err(Error::LongId(LONGEST_ID)),
            false => Ok(()),
        }
    }
}

/// Adds those of `more` whose `key` is new, and puts all in the order of their `time`.
fn merge<T>(log: &mut Vec<T>, more: Vec<T>, key: fn(&T) -> (u32, &str), time: fn(&T) -> u32) {
    let owned = |entry: &T| (key(entry).0, key(entry).1.to_owned());
    let mut known: std::collections::BTreeSet<_> = log.iter().map(owned).collect();
    log.extend(more.into_iter().filter(|entry| known.insert(owned(entry))));
    log.sort_by_key(time);
    log.drain(..log.len().saturating_sub(MOST_ENTRIES));
}
