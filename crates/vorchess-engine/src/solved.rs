//! The answer of the endgame tables at the root, where no search is needed.

use vorchess_core::{Game, Move};
use vorchess_endgame::{Tablebase, Value, Verdict};

use crate::{Limits, Line, Report, Score};

/// The best lines of a position whose tables are at hand.
pub(crate) fn report(tablebase: &Tablebase, game: &Game, limits: &Limits) -> Option<Report> {
    let mut moves = tablebase.moves(game)?;
    let nodes = moves.len() as u64;
    let is_asked_for = |(mv, _): &(Move, Verdict)| limits.root_moves.contains(mv);
    if moves.iter().any(is_asked_for) {
        moves.retain(is_asked_for);
    }
    moves.truncate(limits.lines.max(1));
    let lines: Vec<Line> =
        moves.into_iter().map(|(mv, verdict)| line(tablebase, game, mv, verdict)).collect();
    let depth = lines.first()?.moves.len() as u32;
    Some(Report { depth, selective_depth: depth, nodes, hash_permille: 0, lines })
}

fn line(tablebase: &Tablebase, game: &Game, first: Move, verdict: Verdict) -> Line {
    let score = match verdict.in_play() {
        Value::Win(_) => Score::Win(verdict.moves().into()),
        Value::Draw => Score::Centipawns(0),
        Value::Loss(_) => Score::Loss(verdict.moves().into()),
    };
    let mut moves = vec![first];
    if verdict.in_play() != Value::Draw {
        moves
            .extend(game.position().after(first).iter().flat_map(|next| tablebase.best_line(next)));
    }
    Line { score, moves, verdict: Some(verdict) }
}
