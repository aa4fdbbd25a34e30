//! The engine as an opponent of some level.

use vorchess_core::{Game, Move, Position, Role, Scoring};

use crate::engine::{run, small_endings};
use crate::search::{Handicap, Histories, Job};
use crate::stakes::Stakes;
use crate::transposition::TranspositionTable;
use crate::{Engine, Host, Level, Limits, Report, Score, TimeBudget, solved};

/// The same whatever the user has set, so that a weak level always plays the same move.
const WEAK_LEVEL_HASH_KILOBYTES: usize = 512;
/// Enough to mate with a rook in time.
const FINISHING_NODES: u64 = 25_000;
/// Against a king with at most pawns, such a lead is a won game.
const WON: i32 = 400;

impl Engine {
    /// The move of a player of `level`, who plays for the variant's usual points. `None` if there
    /// is no legal move.
    ///
    /// Level 8 thinks for `time` by the clock of `host`, or for a second, or with neither for a few
    /// seconds. The other levels take a few hundredths of a second at most, and their move depends
    /// only on `game` and `seed` unless `time` runs out.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        time: Option<TimeBudget>,
        host: &mut dyn Host,
    ) -> Option<Move> {
        self.choose_under(game.variant().scoring(), game, level, seed, time, host)
    }

    /// [`Engine::choose`] in an event with `scoring`.
    pub fn choose_under(
        &mut self,
        scoring: Scoring,
        game: &Game,
        level: Level,
        seed: u64,
        time: Option<TimeBudget>,
        host: &mut dyn Host,
    ) -> Option<Move> {
        let limits = level.limits(time, self.threads).playing_for(scoring);
        let seed = seed ^ game.position().hash().wrapping_add(game.plies().len() as u64);
        let report = match level.handicap(seed) {
            Some(handicap) => self
                .finish_off(game, level, &limits, host)
                .or_else(|| self.search_afresh(game, &limits, Some(handicap), host)),
            None => self.search(game, &limits, host),
        };
        Some(report?.best_move())
    }

    /// The whole engine's play in an ending that is won, which a weak level would drag out.
    fn finish_off(
        &self,
        game: &Game,
        level: Level,
        limits: &Limits,
        host: &mut dyn Host,
    ) -> Option<Report> {
        if !level.finishes_won_games() || !opponents_are_disarmed(game.position()) {
            return None;
        }
        let limits = &limits.clone().nodes(FINISHING_NODES);
        solved::report(small_endings(), game, limits)
            .or_else(|| self.search_afresh(game, limits, None, host))
            .filter(|it| matches!(it.lines[0].score, Score::Win(_) | Score::Centipawns(WON..)))
    }

    fn search_afresh(
        &self,
        game: &Game,
        limits: &Limits,
        handicap: Option<Handicap>,
        host: &mut dyn Host,
    ) -> Option<Report> {
        let job = Job {
            game,
            limits,
            table: &TranspositionTable::new(WEAK_LEVEL_HASH_KILOBYTES),
            tablebase: None,
            weights: self.weights.as_ref(),
            techniques: self.techniques,
            stakes: Stakes::new(game.position(), limits.scoring),
            handicap,
            is_helper: false,
        };
        run(&job, &mut [Histories::new()], host)
    }
}

/// Whether the mover's opponents have only kings and pawns.
fn opponents_are_disarmed(position: &Position) -> bool {
    position.pieces().all(|(_, piece)| {
        piece.owner == position.turn()
            || !position.is_in(piece.owner)
            || matches!(piece.role, Role::King | Role::Pawn)
    })
}
