//! When the computer agrees to a draw, and when it resigns.

use vorchess_core::{Game, Player, Scoring};

use crate::{Engine, Host, Limits, Score};

const NODES: u64 = 40_000;
const LONG_GAME: u32 = 30;
/// So far behind, there are no winning chances left to play on for.
const NO_CHANCES: i32 = -400;
/// Resigning is weighed on every move, so it must be cheap.
const NODES_TO_RESIGN: u64 = 8_000;
const HOPELESS: i32 = -900;

impl Engine {
    /// [`Engine::accepts_draw_under`] the variant's usual scoring.
    pub fn accepts_draw(&mut self, game: &Game, player: Player, host: &mut dyn Host) -> bool {
        self.accepts_draw_under(game.variant().scoring(), game, player, host)
    }

    /// Whether `player` should take a draw. For half a point that is when clearly behind, or no
    /// better in a long game. For nothing, it is only when no win is left to play for.
    pub fn accepts_draw_under(
        &mut self,
        scoring: Scoring,
        game: &Game,
        player: Player,
        host: &mut dyn Host,
    ) -> bool {
        let content_with = match (game.position().players().len(), game.position().move_number()) {
            _ if scoring == Scoring::TwoOneZero => NO_CHANCES,
            // Among three, a score supposes that the other two combine.
            (3, _) => NO_CHANCES,
            (_, ..=LONG_GAME) => -150,
            _ => 30,
        };
        // A score is for the player to move, so the others move first.
        let mut game = game.clone();
        while game.position().is_in(player)
            && let Some(report) = self.search(&game, &Limits::default().nodes(NODES), host)
        {
            let line = &report.lines[0];
            match line.score {
                _ if game.position().turn() != player => {}
                Score::Centipawns(lead) => return lead <= content_with || line.verdict.is_some(),
                decided => return matches!(decided, Score::Loss(_)),
            }
            if game.play(report.best_move()).is_err() {
                break;
            }
        }
        game.outcome().is_none_or(|outcome| outcome.winner != Some(player))
    }

    /// Whether the player to move, with one opponent left, has nothing to hope for. A loss that is
    /// a move or two away does not count, since the winner will want to play it.
    pub fn is_hopeless(&mut self, game: &Game, host: &mut dyn Host) -> bool {
        game.position().players().len() == 2
            && self.search(game, &Limits::default().nodes(NODES_TO_RESIGN), host).is_some_and(
                |it| matches!(it.lines[0].score, Score::Loss(3..) | Score::Centipawns(..=HOPELESS)),
            )
    }
}
