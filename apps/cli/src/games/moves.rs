//! `moves`: the legal moves, for people or for programs.

use miette::Result;
use serde_json::{Map, Value, json};
use vorchess_core::{Game, Move, Outcome, Position, Variant};
use vorchess_notation::{fen, long, san};

use super::GameArgs;
use super::board::status;
use crate::output::{self, outln};
use crate::ruleset::with_house;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Give the position, the outcome and every move with the position after it, as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let game = self.game.game()?;
        if self.json {
            return output::json(&with_house(describe(&game), game.start().ruleset()));
        }
        outln!("{}", status(&game));
        list(game.position(), game.position().legal_moves());
        Ok(())
    }
}

/// Prints moves in short form, under the piece or portal that makes them.
pub(super) fn list(position: &Position, mut moves: Vec<Move>) {
    const PER_LINE: usize = 10;
    moves.sort();
    for group in moves.chunk_by(|a, b| a.from == b.from) {
        let from = group[0].from;
        let mover = position.piece_at(from).map_or("portal", |piece| piece.role.name());
        let mut heading = format!("{mover} {from}");
        for line in group.chunks(PER_LINE) {
            let names: Vec<String> = line.iter().map(|&mv| san::write(position, mv)).collect();
            outln!("{heading:>9}  {}", names.join(" "));
            heading.clear();
        }
    }
}

fn describe(game: &Game) -> Value {
    let position = game.position();
    let mut moves = position.legal_moves();
    moves.sort();
    let entry = |mv: Move| {
        let after = fen::write(&position.after(mv).ok()?);
        Some(json!({"long": long::write(mv), "san": san::write(position, mv), "fen": after}))
    };
    json!({
        "variant": game.variant().id(),
        "fen": fen::write(position),
        "turn": position.turn().id(),
        "check": position.is_check(),
        "outcome": game.outcome().map(|outcome| describe_outcome(game.variant(), outcome)),
        "moves": moves.into_iter().filter_map(entry).collect::<Vec<_>>(),
    })
}

fn describe_outcome(variant: Variant, outcome: Outcome) -> Value {
    let mut scores = Map::new();
    for &player in variant.players() {
        let points = variant.scoring().points(outcome, player);
        let is_whole = points.halves().is_multiple_of(2);
        let number = if is_whole { json!(points.halves() / 2) } else { json!(points.as_f64()) };
        scores.insert(player.id().to_owned(), number);
    }
    json!({"winner": outcome.winner.map(|winner| winner.id()), "reason": outcome.reason.id(), "points": scores})
}
