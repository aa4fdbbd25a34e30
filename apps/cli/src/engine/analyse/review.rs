//! Going through a game move by move, and writing what the engine thinks into its record.

use miette::{IntoDiagnostic, Result};
use serde_json::{Map, Value, json};
use vorchess_core::{Game, Ply, Position};
use vorchess_engine::Engine;
use vorchess_notation::pgn::{NodeId, Record};
use vorchess_notation::{long, san};
use vorchess_study::Opinion;

use super::verdict::line_json;
use crate::engine::search::{Effort, progress_bar, stopwatch};
use crate::output::{self, outln};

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
            && let Some(opinion) =
                Opinion::of(mv, &game, engine, &effort.limits(None), &stopwatch())
        {
            opinion.annotate(&mut record, node);
            moves.push(opinion_json(&opinion, number, game.position()));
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

fn opinion_json(opinion: &Opinion, ply: usize, before: &Position) -> Value {
    let mv = opinion.played.moves[0];
    json!({
        "ply": ply,
        "player": before.turn().id(),
        "san": san::write(before, mv),
        "long": long::write(mv),
        "depth": opinion.depth,
        "judgement": opinion.slip().map(|slip| slip.to_string().to_lowercase()),
        "played": line_json(before, &opinion.played),
        "best": line_json(before, &opinion.best),
    })
}
