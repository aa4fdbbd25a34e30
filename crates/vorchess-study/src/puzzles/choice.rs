//! Which puzzle comes next.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use vorchess_core::Variant;
use vorchess_protocol::VariantId;

use super::{Puzzle, PuzzleInfo};
use crate::progress::day_of;
use crate::{Error, Progress, Theme, puzzles};

/// The next puzzle is one of so many that are nearest to the solver's rating.
const NEAREST: usize = 20;

/// A request for the themes of a game's puzzles.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ThemesRequest {
    /// The game.
    pub variant: VariantId,
}

/// A theme that can be practised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ThemeView {
    /// Its id.
    pub theme: Theme,
    /// What people call it.
    pub title: String,
    /// What it means.
    pub text: String,
    /// How many puzzles have it.
    pub puzzles: u32,
}

impl ThemesRequest {
    /// Every theme that has a puzzle.
    pub fn answer(&self) -> Result<Vec<ThemeView>, Error> {
        let all = puzzles(self.variant.0)?;
        let view = |theme: Theme| ThemeView {
            theme,
            title: theme.title().to_owned(),
            text: theme.text().to_owned(),
            puzzles: all.iter().filter(|it| it.themes.contains(&theme)).count() as u32,
        };
        Ok(Theme::all().map(view).filter(|view| view.puzzles > 0).collect())
    }
}

/// A request for a puzzle that suits someone.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NextPuzzleRequest {
    /// The game.
    pub variant: VariantId,
    /// Seconds since 1970 by the local clock, so that days turn at the solver's midnight.
    pub now: u32,
    /// What they have done so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    /// Only a puzzle with this theme.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theme: Option<Theme>,
    /// The puzzle of the day, which is the same for everybody.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub daily: bool,
    /// Chooses among those that suit; `now` by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    /// The id of a puzzle to pass over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skip: Option<String>,
}

impl NextPuzzleRequest {
    /// A failed puzzle that is due again, or else a new one near the solver's rating.
    pub fn answer(&self) -> Result<PuzzleInfo, Error> {
        let variant = self.variant.0;
        if self.daily {
            return Ok(daily(pool(variant, None)?, day_of(self.now)).info());
        }
        let mut pool = pool(variant, self.theme)?;
        if pool.len() > 1 {
            pool.retain(|puzzle| Some(&puzzle.id) != self.skip.as_ref());
        }
        let standing = self.progress.as_ref().unwrap_or(&Progress::default()).standing(variant);
        if let Some(due) = pool.iter().find(|puzzle| standing.is_due(&puzzle.id, self.now)) {
            return Ok(PuzzleInfo { again: true, ..due.info() });
        }
        // Once all have been seen, those seen longest ago come round again.
        let mut random = Rng::with_seed(self.seed.unwrap_or(self.now).into());
        random.shuffle(&mut pool);
        let rating = standing.rating();
        pool.sort_by_cached_key(|it| (standing.last_tried(&it.id), it.rating.abs_diff(rating)));
        let fresh = pool.iter().take(NEAREST).filter(|it| standing.last_tried(&it.id).is_none());
        Ok(pool[random.usize(..fresh.count().max(1))].info())
    }
}

/// The puzzles to choose from, the easiest first. There is at least one.
pub(super) fn pool(variant: Variant, theme: Option<Theme>) -> Result<Vec<&'static Puzzle>, Error> {
    let mut pool: Vec<&Puzzle> = puzzles(variant)?.iter().collect();
    pool.first().ok_or(Error::NoPuzzles(variant))?;
    if let Some(theme) = theme {
        pool.retain(|puzzle| puzzle.themes.contains(&theme));
        pool.first().ok_or(Error::NoPuzzlesOnTheme(variant, theme))?;
    }
    Ok(pool)
}

/// Goes through those of several moves in a fixed order, so that none comes twice before all have.
fn daily(mut pool: Vec<&Puzzle>, day: u32) -> &Puzzle {
    pool.sort_by_cached_key(|puzzle| (puzzle.moves.len() == 1, puzzle.id.clone()));
    let longer = pool.iter().filter(|puzzle| puzzle.moves.len() > 1).count();
    pool[day as usize % longer.max(1)]
}
