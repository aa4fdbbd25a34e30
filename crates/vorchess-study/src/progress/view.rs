//! What is shown of someone's progress.

use serde::Serialize;
use vorchess_core::Variant;
use vorchess_engine::Level;
use vorchess_protocol::VariantId;

use super::{Attempt, GameResult, PlayedGame, Progress, day_of};
use crate::Theme;

/// Someone's progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ProgressView {
    /// What to store.
    pub progress: Progress,
    /// The days in a row, up to today or yesterday, on which a puzzle was solved.
    pub days: u32,
    /// The ids of the drills that are done.
    pub drills: Vec<String>,
    /// One for each game.
    pub variants: Vec<VariantProgress>,
}

/// Someone's progress in one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct VariantProgress {
    /// The game.
    pub variant: VariantId,
    /// The levels that they have played, the lowest first.
    pub levels: Vec<LevelResults>,
    /// The level to play next.
    pub suggested_level: u8,
    /// Their puzzle rating.
    pub rating: u32,
    /// What it was after each new puzzle.
    pub ratings: Vec<u32>,
    /// The puzzles solved at the first try.
    pub solved: u32,
    /// The different puzzles tried.
    pub tried: u32,
    /// The new puzzles solved since the last that was failed.
    pub streak: u32,
    /// The longest such run.
    pub best_streak: u32,
    /// The failed puzzles that are due to be tried again.
    pub due: u32,
    /// The themes tried, the weakest first.
    pub themes: Vec<ThemeResults>,
}

/// How the games against one level have ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LevelResults {
    /// From 1 to 8.
    pub level: u8,
    /// The person's.
    pub wins: u32,
    /// Nobody's.
    pub draws: u32,
    /// The computer's wins.
    pub losses: u32,
}

/// How the first tries at one theme have ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ThemeResults {
    /// Its id.
    pub theme: Theme,
    /// What people call it.
    pub title: String,
    /// The puzzles solved.
    pub solved: u32,
    /// The puzzles tried.
    pub tried: u32,
}

impl Progress {
    /// All that follows from it at the local time `now`.
    pub fn view(&self, now: u32) -> ProgressView {
        ProgressView {
            progress: self.clone(),
            days: self.days_in_a_row(day_of(now)),
            drills: self.drills.clone(),
            variants: Variant::ALL.into_iter().map(|it| self.in_variant(it, now)).collect(),
        }
    }

    fn days_in_a_row(&self, today: u32) -> u32 {
        let solved = self.puzzles.iter().rev().filter(|it| it.solved);
        let mut days: Vec<u32> = solved.map(|it| day_of(it.at)).collect();
        days.dedup();
        match days.first() {
            Some(&last) if last + 1 >= today => {
                days.iter().zip(0..).take_while(|&(day, ago)| day + ago == last).count() as u32
            }
            _ => 0,
        }
    }

    fn in_variant(&self, variant: Variant, now: u32) -> VariantProgress {
        let games: Vec<_> = self.games.iter().filter(|it| it.variant.0 == variant).collect();
        let standing = self.standing(variant);
        let tries = &standing.first_tries;
        let runs = || tries.split(|it| !it.solved).map(|run| run.len() as u32);
        VariantProgress {
            variant: VariantId(variant),
            levels: (1..=Level::STRONGEST.number()).filter_map(|it| results(&games, it)).collect(),
            suggested_level: suggested_level(&games),
            rating: standing.rating(),
            solved: runs().sum(),
            tried: tries.len() as u32,
            streak: runs().next_back().unwrap_or(0),
            best_streak: runs().max().unwrap_or(0),
            due: standing.due(now) as u32,
            themes: themes(tries),
            ratings: standing.ratings,
        }
    }
}

fn results(games: &[&PlayedGame], level: u8) -> Option<LevelResults> {
    let count =
        |result| games.iter().filter(|it| (it.level, it.result) == (level, result)).count() as u32;
    let [wins, draws, losses] = [GameResult::Win, GameResult::Draw, GameResult::Loss].map(count);
    (wins + draws + losses > 0).then_some(LevelResults { level, wins, draws, losses })
}

/// The level last played; one higher after two wins running there, and one lower after two losses.
fn suggested_level(games: &[&PlayedGame]) -> u8 {
    let level = match games {
        [] => 0,
        [.., before, last] if (before.level, before.result) == (last.level, last.result) => {
            match last.result {
                GameResult::Win => last.level.saturating_add(1),
                GameResult::Draw => last.level,
                GameResult::Loss => last.level.saturating_sub(1),
            }
        }
        [.., last] => last.level,
    };
    level.clamp(Level::WEAKEST.number(), Level::STRONGEST.number())
}

fn themes(tries: &[Attempt]) -> Vec<ThemeResults> {
    let results = |theme: Theme| {
        let tried = tries.iter().filter(|it| it.themes.contains(&theme));
        let solved = tried.clone().filter(|it| it.solved).count() as u32;
        ThemeResults { theme, title: theme.title().to_owned(), solved, tried: tried.count() as u32 }
    };
    let mut themes: Vec<_> = Theme::all().map(results).filter(|it| it.tried > 0).collect();
    // With a success and a failure added, one slip does not outrank a habit.
    themes.sort_by_key(|it| 1000 * (it.solved + 1) / (it.tried + 2));
    themes
}
