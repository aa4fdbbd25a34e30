//! When the computer agrees to a draw.

use vorchess_core::{Game, Player};

use crate::{Engine, Host, Limits, Score};

const NODES: u64 = 40_000;
const LONG_GAME: u32 = 30;

impl Engine {
    /// Whether `player` should take a draw: when clearly behind, or no better in a long game.
    pub fn accepts_draw(&mut self, game: &Game, player: Player, host: &mut dyn Host) -> bool {
        let content_with = match (game.position().players().len(), game.position().move_number()) {
            // Among three, a score supposes that the other two combine.
            (3, _) => -400,
            (_, ..=LONG_GAME) => -150,
            _ => 30,
        };
        // A score is for the player to move, so the others move first.
        let mut game = game.clone();
        while game.position().is_in(player)
            && let Some(report) = self.search(&game, &Limits::default().nodes(NODES), host)
        {
            match report.lines[0].score {
                _ if game.position().turn() != player => {}
                Score::Centipawns(lead) => return lead <= content_with,
                decided => return matches!(decided, Score::Loss(_)),
            }
            if game.play(report.best_move()).is_err() {
                break;
            }
        }
        game.outcome().is_none_or(|outcome| outcome.winner != Some(player))
    }
}
