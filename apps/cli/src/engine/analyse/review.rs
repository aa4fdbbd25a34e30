//! Going through a game move by move, and writing what the engine thinks into its record.

use miette::{IntoDiagnostic, Result};
use serde_json::{Map, Value, json};
use vorchess_core::{Game, Move, Ply, Position, Variant};
use vorchess_engine::{Engine, Line, Score};
use vorchess_notation::pgn::{Nag, NodeId, Record};
use vorchess_notation::{long, san};

use super::verdict::{Verdict, line_json};
use crate::engine::search::{Effort, progress_bar, stopwatch};
use crate::output::{self, outln};

/// How much of a better line is shown.
const VARIATION_PLIES: usize = 8;

/// A degree of error.
struct Slip {
    name: &'static str,
    nag: Nag,
    /// The least fall in the expected share of the game that earns the name.
    cost: f64,
}

const SLIPS: [Slip; 3] = [
    Slip { name: "Blunder", nag: Nag::BLUNDER, cost: 0.15 },
    Slip { name: "Mistake", nag: Nag::MISTAKE, cost: 0.10 },
    Slip { name: "Inaccuracy", nag: Nag::DUBIOUS, cost: 0.05 },
];

/// The engine's opinion of one move.
struct Opinion {
    played: Line,
    best: Line,
    depth: u32,
}

/// Reviews the main line, and prints the game as PGN or as a line of JSON.
pub(super) fn print(
    mut record: Record,
    engine: &mut Engine,
    effort: Effort,
    json: bool,
) -> Result<()> {
    let nodes: Vec<NodeId> = record.main_line().collect();
    let bar = progress_bar(nodes.len() as u64, "moves");
    let mut game = Game::from_position(record.start().clone());
    let mut moves = Vec::new();
    engine.clear();
    for (number, node) in (1..).zip(nodes) {
        let Some(ply) = record.ply(node) else { continue };
        if let Ply::Move(mv) = ply
            && let Some(opinion) = Opinion::of(mv, &game, engine, effort)
        {
            opinion.annotate(&mut record, node, game.position())?;
            moves.push(opinion.json(number, game.position()));
        }
        game.replay(ply).into_diagnostic()?;
        bar.inc(1);
    }
    bar.finish_and_clear();

    if record.tags().get("Annotator").is_none() {
        record.tags_mut().set("Annotator", "vorchess");
    }
    if !json {
        outln!("{record}");
        return Ok(());
    }
    let tags = record.tags().iter().map(|(name, value)| (name.to_owned(), value.into()));
    output::json(&json!({
        "variant": record.variant().id(),
        "tags": tags.collect::<Map<_, _>>(),
        "moves": moves,
        "pgn": record.to_string(),
    }))
}

impl Opinion {
    /// Both moves are searched from the same position, for the same player and as deep, so that
    /// their scores can be compared, among three players too.
    fn of(mv: Move, game: &Game, engine: &mut Engine, effort: Effort) -> Option<Opinion> {
        let mut report = engine.search(game, &effort.limits(None), &mut stopwatch())?;
        let (best, depth) = (report.lines.swap_remove(0), report.depth);
        let played = if best.moves[0] == mv {
            best.clone()
        } else {
            let limits = effort.limits(None).depth(depth).root_moves(vec![mv]);
            engine.search(game, &limits, &mut stopwatch())?.lines.swap_remove(0)
        };
        Some(Opinion { played, best, depth })
    }

    fn slip(&self) -> Option<&'static Slip> {
        let cost = expectation(self.best.score) - expectation(self.played.score);
        SLIPS.iter().find(|slip| cost >= slip.cost)
    }

    fn annotate(&self, record: &mut Record, node: NodeId, before: &Position) -> Result<()> {
        let mut remarks = Vec::new();
        let notes = record.notes_mut(node);
        // A record gives the value after the move, when a win is one move nearer.
        let after = match self.played.score {
            Score::Win(..=1) => None,
            Score::Win(moves) => Some(Verdict::new(before, Score::Win(moves - 1))),
            score => Some(Verdict::new(before, score)),
        };
        if before.variant() == Variant::VorChess3 {
            // `[%eval]` is White's, and that cannot be told from another player's score.
            remarks.extend(after.map(|verdict| format!("{} {verdict}.", verdict.viewpoint)));
        } else {
            (notes.eval, notes.depth) =
                (after.map(|verdict| verdict.eval), after.map(|_| self.depth));
        }

        let slip = self.slip();
        if let Some(slip) = slip {
            // A person's own judgement of the move is left to stand.
            if !notes.nags.iter().any(|nag| (Nag::GOOD..=Nag::DUBIOUS).contains(nag)) {
                notes.nags.push(slip.nag);
            }
            let (better, verdict) = (self.best.moves[0], Verdict::new(before, self.best.score));
            remarks.push(format!(
                "{}: {} was better ({verdict}).",
                slip.name,
                san::write(before, better)
            ));
        }
        for remark in remarks {
            if !notes.comment.contains(&remark) {
                notes.comment = format!("{} {remark}", notes.comment).trim_start().to_owned();
            }
        }

        if let Some(mut at) = record.parent(node).filter(|_| slip.is_some()) {
            for &mv in self.best.moves.iter().take(VARIATION_PLIES) {
                at = record.add(at, Ply::Move(mv)).into_diagnostic()?;
            }
        }
        Ok(())
    }

    fn json(&self, ply: usize, before: &Position) -> Value {
        let mv = self.played.moves[0];
        json!({
            "ply": ply,
            "player": before.turn().id(),
            "san": san::write(before, mv),
            "long": long::write(mv),
            "depth": self.depth,
            "judgement": self.slip().map(|slip| slip.name.to_lowercase()),
            "played": line_json(before, &self.played),
            "best": line_json(before, &self.best),
        })
    }
}

/// The share of the game that a score promises, so that a pawn matters less when all is decided.
fn expectation(score: Score) -> f64 {
    match score {
        Score::Win(_) => 1.0,
        Score::Loss(_) => 0.0,
        Score::Centipawns(lead) => 1.0 / (1.0 + (-f64::from(lead) / 270.0).exp()),
    }
}
