//! `endgame probe`: the exact value of a position and of each of its moves.

use miette::{Result, bail, miette};
use serde_json::{Value as Json, json};
use vorchess_core::{Game, Move, Ply, Position, Variant};
use vorchess_endgame::{Ending, Verdict};
use vorchess_notation::{fen, long, san};

use super::{Threads, build};
use crate::output::{self, outln};
use crate::position::PositionArgs;
use crate::tablebase;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Moves to play first, long or short; `-` reads them from standard input
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Give the value, every move with its value, and the best line as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        // Tables know a position, not how often it has occurred.
        let position = self.position.game(&self.moves)?.position().clone();
        let (ending, folder) = (ending_of(&position)?, tablebase::folder()?);
        if ending.men() > Ending::INSTANT_MEN {
            build::complete(&folder, &[ending], self.threads.count())?;
        }
        let tablebase = folder.tablebase();
        let gone = || miette!("a table of {ending} went missing while it was being read");
        let verdict = tablebase.verdict(&position).ok_or_else(gone)?;
        let moves = tablebase.moves(&Game::from_position(position.clone())).ok_or_else(gone)?;
        let line = tablebase.best_line(&position);
        if self.json {
            let describe = |&(mv, verdict): &(Move, Verdict)| {
                with_verdict(
                    json!({"long": long::write(mv), "san": san::write(&position, mv)}),
                    verdict,
                )
            };
            let mut answer = with_verdict(
                json!({"fen": fen::write(&position), "ending": ending.to_string()}),
                verdict,
            );
            answer["moves"] = moves.iter().map(describe).collect();
            answer["line"] = line.into_iter().map(long::write).collect();
            return output::json(&answer);
        }
        match position.outcome() {
            Some(outcome) => outln!("{outcome}"),
            None => outln!("{} to move: {}", position.turn(), verdict.in_words(position.turn())),
        }
        for (mv, verdict) in moves {
            outln!("  {:<8}{}", san::write(&position, mv), verdict.in_words(position.turn()));
        }
        if !line.is_empty() {
            outln!("Best play: {}", san::line(&position, line.into_iter().map(Ply::Move)));
        }
        Ok(())
    }
}

fn ending_of(position: &Position) -> Result<Ending> {
    if position.variant() != Variant::VorChess {
        bail!(
            "only the endings of VorChess for two are solved, and this is {}",
            position.variant().name()
        );
    }
    Ending::of(position).ok_or_else(|| {
        let (men, most) = (position.pieces().count(), Ending::MOST_MEN);
        miette!("this position has {men} men, and endings of up to {most} are solved")
    })
}

fn with_verdict(mut object: Json, verdict: Verdict) -> Json {
    object["result"] = verdict.value.id().into();
    object["plies"] = verdict.value.plies().into();
    object["too_late"] = verdict.too_late.into();
    object
}
