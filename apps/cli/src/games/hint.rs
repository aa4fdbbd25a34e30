//! `hint`: a good move with its reason, and what the opponents threaten.

use miette::{Result, miette};
use serde_json::json;
use vorchess_study::{HintView, hint, threats};

use super::GameArgs;
use super::board::status;
use crate::engine::stopwatch;
use crate::output::{self, outln};
use crate::tablebase;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Stop after so many steps: 1 gives the idea, 2 also the piece, and 3 the move
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "json")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=3))]
    steps: u8,
    /// Give the move, the reason, the earlier steps and the threats as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let game = self.game.game()?;
        tablebase::prepare(game.position());
        let hint = hint(&game, &mut tablebase::engine(), &mut stopwatch())
            .ok_or_else(|| miette!("the game is over: {}", status(&game)))?;
        let threats = threats(game.position(), game.position().turn());
        if self.json {
            return output::json(&json!({
                "move": hint.mv.long,
                "san": hint.mv.san,
                "why": hint.why,
                "idea": hint.idea,
                "piece": hint.piece,
                "threats": threats.threats.iter().map(|it| &it.long).collect::<Vec<_>>(),
                "hanging": threats.hanging.iter().map(|it| it.space).collect::<Vec<_>>(),
            }));
        }
        outln!("{}", status(&game));
        threats.threats.iter().for_each(|threat| outln!("{}", threat.text));
        steps(&hint).iter().take(self.steps.into()).for_each(|step| outln!("{step}"));
        Ok(())
    }
}

pub(super) fn steps(hint: &HintView) -> [String; 3] {
    [
        format!("Idea: {}", hint.idea),
        format!("Piece: {}", hint.piece),
        format!("Move: {}. {}", hint.mv.san, hint.why),
    ]
}
