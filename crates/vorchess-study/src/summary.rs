//! What a review has to teach: each move's reason, each player's accuracy, and the turning points.

use serde::{Deserialize, Serialize};
use vorchess_notation::{long, san};
use vorchess_protocol::Color;

use crate::data::has_puzzles;
use crate::{Chances, Fact, Judged, Slip, Theme, puzzles};

const MOST_TURNING_POINTS: usize = 3;
/// A player with this share of the game, in thousandths, is winning; and with the rest, losing.
const WINNING: u32 = 750;

/// What a review makes of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MoveReview {
    /// Its place in the main line, from 1, which is also its node.
    pub ply: u32,
    /// Whose it is.
    pub color: Color,
    /// Such as `e4`.
    pub san: String,
    /// The mover's share of the game with the best move, in thousandths.
    pub before: u32,
    /// And with this one.
    pub after: u32,
    /// How bad it is, if it is bad. Only then are there the fields below.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slip: Option<Slip>,
    /// What is wrong with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The best move, such as `d4`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better: Option<String>,
    /// The same in long form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better_long: Option<String>,
    /// What is good about that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better_reason: Option<String>,
    /// The kind of puzzle that would have helped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theme: Option<Theme>,
}

impl Judged<'_> {
    /// The judgement with its reasons.
    pub fn review(&self) -> MoveReview {
        let (position, opinion) = (self.before(), &self.opinion);
        let share = |score| (1000.0 * Chances::of_score(position, score).share()).round() as u32;
        let (before, after) = (share(opinion.best.score), share(opinion.played.score));
        let better = opinion.slip().map(|_| opinion.best.moves[0]);
        // Where the line shows nothing simple, the engine's verdict is all that can be said.
        let verdict = || {
            let (mover, before, after) = (position.turn(), before / 10, after / 10);
            format!("The engine sees {mover}'s chances fall from {before}% to {after}%.")
        };
        let variant = position.variant();
        let can_be_practised = |theme: &Theme| match puzzles(variant) {
            Ok(all) => all.iter().any(|puzzle| puzzle.themes.contains(theme)),
            Err(_) => has_puzzles(variant),
        };
        MoveReview {
            ply: self.ply as u32,
            color: Color(position.turn()),
            san: san::write(position, opinion.played.moves[0]),
            before: before.max(after),
            after,
            slip: opinion.slip(),
            reason: better.map(|_| opinion.fault.as_ref().map_or_else(verdict, Fact::to_string)),
            better: better.map(|mv| san::write(position, mv)),
            better_long: better.map(long::write),
            better_reason: opinion.merit.as_ref().map(Fact::to_string),
            theme: (opinion.fault.iter().chain(&opinion.merit))
                .filter_map(Fact::theme)
                .find(can_be_practised),
        }
    }
}

impl MoveReview {
    fn cost(&self) -> u32 {
        self.before.saturating_sub(self.after)
    }

    /// From 0 to 1. It halves with each eighth of the game that the move gives away.
    fn accuracy(&self) -> f64 {
        0.5_f64.powf(f64::from(self.cost()) / 125.0)
    }

    /// The sentence for a slip that changes who is winning.
    fn turning_point(&self) -> Option<TurningPoint> {
        let standing =
            |share: u32| i32::from(share >= WINNING) - i32::from(share <= 1000 - WINNING);
        let MoveReview { color: Color(player), san, .. } = self;
        let text = match (self.slip?, standing(self.before), standing(self.after)) {
            (Slip::Inaccuracy, ..) => return None,
            (_, 1, -1) => format!("{player} was winning, and after {san} was losing."),
            (_, 1, 0) => format!("{player} was winning, and let it slip with {san}."),
            (_, 0, -1) => format!("The game was open until {player} played {san}."),
            _ => return None,
        };
        Some(TurningPoint { ply: self.ply, text })
    }
}

/// What the moves reviewed add up to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewSummary {
    /// Each player who has moved, in the order of play.
    pub players: Vec<PlayerSummary>,
    /// The few moves that most changed who was winning, in the order of play.
    pub turning_points: Vec<TurningPoint>,
    /// For each player, the theme whose slips cost them most.
    pub practise: Vec<Practice>,
}

/// How well one player played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlayerSummary {
    /// The player.
    pub color: Color,
    /// From 0 to 100, which is for the engine's own moves throughout.
    pub accuracy: u32,
    /// Their moves marked `??`.
    pub blunders: u32,
    /// Those marked `?`.
    pub mistakes: u32,
    /// Those marked `?!`.
    pub inaccuracies: u32,
}

/// A move that changed who was winning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TurningPoint {
    /// Its place in the main line, from 1.
    pub ply: u32,
    /// What it changed.
    pub text: String,
}

/// Puzzles that would help one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Practice {
    /// The player.
    pub color: Color,
    /// The theme.
    pub theme: Theme,
    /// What people call it.
    pub title: String,
}

impl ReviewSummary {
    /// Adds up `moves`, which are in the order of play.
    pub fn of(moves: &[MoveReview]) -> ReviewSummary {
        let mut summary = ReviewSummary::default();
        for first in moves {
            if summary.players.iter().all(|known| known.color != first.color) {
                let own: Vec<_> = moves.iter().filter(|it| it.color == first.color).collect();
                summary.players.push(player_summary(first.color, &own));
                summary.practise.extend(practice(first.color, &own));
            }
        }
        let mut turns: Vec<_> = moves.iter().filter(|it| it.turning_point().is_some()).collect();
        while turns.len() > MOST_TURNING_POINTS {
            // The last is the one that stood, so it stays.
            let least = (0..turns.len() - 1).min_by_key(|&place| turns[place].cost());
            turns.remove(least.unwrap_or(0));
        }
        summary.turning_points = turns.iter().filter_map(|it| it.turning_point()).collect();
        summary
    }
}

fn player_summary(color: Color, moves: &[&MoveReview]) -> PlayerSummary {
    // Once a game is decided no move costs anything, so those moves count for little.
    let weight = |it: &MoveReview| if it.before < 50 || it.after > 950 { 0.1 } else { 1.0 };
    let sum =
        |of: fn(f64) -> f64| moves.iter().map(|it| weight(it) * of(it.accuracy())).sum::<f64>();
    // Half is the harmonic mean, so that many easy moves do not hide a blunder.
    let (mean, harmonic) =
        (sum(|it| it) / sum(|_| 1.0), sum(|_| 1.0) / sum(|it| 1.0 / it.max(0.1)));
    let count = |slip| moves.iter().filter(|it| it.slip == Some(slip)).count() as u32;
    PlayerSummary {
        color,
        accuracy: (50.0 * (mean + harmonic)).round() as u32,
        blunders: count(Slip::Blunder),
        mistakes: count(Slip::Mistake),
        inaccuracies: count(Slip::Inaccuracy),
    }
}

fn practice(color: Color, moves: &[&MoveReview]) -> Option<Practice> {
    let cost = |theme| -> u64 {
        moves.iter().filter(|it| it.theme == Some(theme)).map(|it| u64::from(it.cost())).sum()
    };
    let theme = Theme::all().filter(|&theme| cost(theme) > 0).max_by_key(|&theme| cost(theme))?;
    Some(Practice { color, theme, title: theme.title().to_owned() })
}
