//! Judging one move, and writing the judgement into a record.

use std::fmt;
use std::mem::discriminant;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Move, Ply, Position, Variant};
use vorchess_endgame::Value;
use vorchess_engine::{Engine, Host, Limits, Line, Score};
use vorchess_notation::pgn::{Nag, NodeId, Notes, Record};
use vorchess_notation::san;

use crate::{Chances, Evaluation, Fact, fault, merit, remarks};

/// How much of a better line is shown.
const VARIATION_PLIES: usize = 8;

/// A degree of error. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Slip {
    /// `??`
    Blunder,
    /// `?`
    Mistake,
    /// `?!`
    Inaccuracy,
}

impl Slip {
    /// Each with the least fall in the expected share of the game that earns it.
    const COSTS: [(Slip, f64); 3] =
        [(Slip::Blunder, 0.15), (Slip::Mistake, 0.10), (Slip::Inaccuracy, 0.05)];

    pub(crate) fn nag(self) -> Nag {
        [Nag::BLUNDER, Nag::MISTAKE, Nag::DUBIOUS][self as usize]
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Blunder", "Mistake", "Inaccuracy"][*self as usize])
    }
}

/// The engine's opinion of one move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opinion {
    /// The line that begins with the move.
    pub played: Line,
    /// The best line.
    pub best: Line,
    /// How deep both were searched.
    pub depth: u32,
    /// What is wrong with the move, if it is a slip and its line shows why.
    pub fault: Option<Fact>,
    /// What is good about the best move, likewise.
    pub merit: Option<Fact>,
    /// The share of the game that the move gives away.
    cost: f64,
}

impl Opinion {
    /// Both moves are searched from the same position, for the same player and as deep, so that
    /// their scores can be compared, among three players too. Each search has all of `limits`.
    pub fn of(
        mv: Move,
        game: &Game,
        engine: &mut Engine,
        limits: &Limits,
        host: &dyn Host,
    ) -> Option<Opinion> {
        let mut report = engine.search(game, limits, &mut Lap::begin(host))?;
        let (best, depth) = (report.lines.swap_remove(0), report.depth);
        let played = if best.moves[0] == mv {
            best.clone()
        } else {
            let limits = limits.clone().depth(depth).root_moves(vec![mv]);
            engine.search(game, &limits, &mut Lap::begin(host))?.lines.swap_remove(0)
        };
        let share = |line: &Line| Chances::of_score(game.position(), line.score).share();
        let cost = share(&best) - share(&played);
        let mut opinion = Opinion { cost, played, best, depth, fault: None, merit: None };
        if opinion.slip().is_some() {
            opinion.fault = fault(game, &opinion.played, &opinion.best);
            opinion.merit = merit(game, &opinion.best.moves, opinion.best.score);
        }
        Some(opinion)
    }

    /// How bad the move is, if it is bad.
    pub fn slip(&self) -> Option<Slip> {
        Slip::COSTS.into_iter().find_map(|(slip, least)| (self.cost >= least).then_some(slip))
    }

    /// The win or the draw that the endgame tables prove the move to have given up.
    pub fn thrown_away(&self) -> Option<Value> {
        let (best, played) = (self.best.verdict?.in_play(), self.played.verdict?.in_play());
        (discriminant(&best) != discriminant(&played)).then_some(best)
    }

    /// Notes the move's value at its `node`, and after a slip its glyph and the better line.
    ///
    /// The remarks and the glyph of an earlier review are replaced. No variation is removed.
    pub fn annotate(&self, record: &mut Record, node: NodeId) {
        let Some(parent) = record.parent(node) else { return };
        let before = record.position(parent).clone();
        self.note_value(record.notes_mut(node), &before);
        self.note_slip(record, node);
    }

    fn note_value(&self, notes: &mut Notes, before: &Position) {
        // A record gives the value after the move, when a win is one move nearer.
        let after = match self.played.score {
            Score::Win(..=1) => None,
            Score::Win(moves) => Some(Evaluation::new(before, Score::Win(moves - 1))),
            score => Some(Evaluation::new(before, score)),
        };
        if before.variant() != Variant::VorChess3 {
            (notes.eval, notes.depth) =
                (after.map(|evaluation| evaluation.eval), after.map(|_| self.depth));
        } else {
            // `[%eval]` is White's, and that cannot be told from another player's score.
            remarks::remove_value(notes, before.turn());
            after.into_iter().for_each(|evaluation| remarks::add_value(notes, evaluation));
        }
    }

    pub(crate) fn note_slip(&self, record: &mut Record, node: NodeId) {
        remarks::remove_slip(record.notes_mut(node));
        let (Some(slip), Some(parent)) = (self.slip(), record.parent(node)) else { return };
        let (before, better) = (record.position(parent), self.best.moves[0]);
        let (text, evaluation) =
            (san::write(before, better), Evaluation::new(before, self.best.score));
        remarks::add_slip(record.notes_mut(node), slip, &text, evaluation);
        if let Some(fault) = &self.fault {
            remarks::add_reason(record.notes_mut(node), fault);
        }
        if let Some(result) = self.thrown_away() {
            remarks::add_thrown_away(record.notes_mut(node), result);
        }
        if record.children(parent).all(|known| record.ply(known) != Some(Ply::Move(better))) {
            let mut line = self.best.moves.iter().take(VARIATION_PLIES);
            line.try_fold(parent, |at, &mv| record.add(at, Ply::Move(mv)).ok());
        }
    }
}

/// A host's clock, started again for one of several searches.
struct Lap<'a> {
    host: &'a dyn Host,
    began: Duration,
}

impl Lap<'_> {
    fn begin(host: &dyn Host) -> Lap<'_> {
        Lap { host, began: host.elapsed() }
    }
}

impl Host for Lap<'_> {
    fn elapsed(&self) -> Duration {
        self.host.elapsed().saturating_sub(self.began)
    }

    fn should_stop(&self) -> bool {
        self.host.should_stop()
    }
}
